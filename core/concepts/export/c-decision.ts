import { C_ARITHMETIC, cExpression, type CNames, cNumber, cTable } from '../../code/c'
import { commentText } from '../../code/literals'
import type { Formula } from '../../signals/formula'
import { STRANGE_EXCESS } from '../detection/answers'
import type { Plan } from './plan'

function terms({ concept: { usual = [], sensors }, weights }: Plan, names: CNames): string {
  const { code } = names
  const rows = usual.map(({ low, high }, term) => [low, high, ...(weights?.[term] ?? [])])
  const weighing = code`for (int at = 0; at < ${sensors.length}; at++) sensors[at] += $read(kept + 2 + at) * value;`
  return code`/* For each term: its range in training, and its weight in each sum. */
${cTable('terms', rows, names)}

/* Adds a term to the sums, and gives the square of how far it lies outside its range in training. */
static inline double $add_term(double *sensors, int term, double value) {
  const double *kept = $terms[term], low = $read(kept), high = $read(kept + 1);
  const double excess = $divide($max(0, $max(low - value, value - high)), high - low);
  ${weights ? weighing : '(void)sensors;'}
  return excess * excess;
}

`
}

function sensors(plan: Plan, names: CNames): string {
  const { concept, inputs, weights } = plan
  const { usual = [] } = concept
  const { code } = names
  const expression = (formula: Formula): string => cExpression(formula, inputs, names)
  const lines = [
    ...(usual.length > 0 ? ['double excess = 0;'] : []),
    ...(weights ? [`for (int at = 0; at < ${concept.sensors.length}; at++) sensors[at] = 0;`] : []),
    ...usual.map(({ formula }, term) => code`excess += $add_term(sensors, ${term}, ${expression(formula)});`),
    ...concept.sensors.map(({ formula }, at) => {
      const value = weights
        ? code`$finite(sensors[${at}] + ${cNumber(weights[usual.length][at])})`
        : expression(formula)
      return `sensors[${at}] = ${value};`
    }),
    `return ${usual.length > 0 ? `excess > ${cNumber(usual.length * STRANGE_EXCESS ** 2)}` : 0};`,
  ]
  return code`${usual.length > 0 ? terms(plan, names) : ''}/*
 * Computes the rule's features (sensors), and returns whether the inputs are unlike any training example.
${inputs.map(({ name }, index) => ` * inputs[${index}]: ${commentText(name)} `.trimEnd()).join('\n')}
 */
static inline int $sensors(const double *inputs, double *sensors) {
${lines.map((line) => `  ${line}`).join('\n')}
}`
}

function regions({ concept, regions }: Plan, names: CNames): string {
  const rows = regions.map(({ classIndex, sides }) => [
    classIndex,
    ...sides.flatMap(({ low, high, orMissing }) => [low, high, Number(orMissing)]),
  ])
  return names.code`/* For each region: its class, and for each sensor low, high, and whether it may be missing. */
${cTable('regions', rows, names)}
/* Distances are divided by each sensor's spread in training. */
${cTable('scales', [concept.sensors.map(({ scale }) => scale || 1)], names)}

/* The position of the sensors relative to a region. "hinges" is set if a missing value could change the result. */
typedef struct {
  double squared_distance, depth;
  int answer;
  char covers, hinges;
} $placing;

static inline void $place(const double *sensors, int region, $placing *placing) {
  char is_outside = 0, lacks = 0, limits_missing = 0;
  placing->squared_distance = 0;
  placing->depth = INFINITY;
  for (int at = 0; at < ${concept.sensors.length}; at++) {
    const double *side = $regions[region] + 1 + 3 * at, low = $read(side), high = $read(side + 1);
    const double inside = fmin(sensors[at] - low, high - sensors[at]) / $read($scales[0] + at);
    double gap = low > high ? 1 : fmin(inside, 0);
    if (isnan(sensors[at])) {
      gap = 1 - $read(side + 2);
      if (gap > 0) lacks = 1;
      if (isfinite(low) || isfinite(high)) limits_missing = 1;
    }
    if (sensors[at] < low || sensors[at] > high) is_outside = 1;
    placing->squared_distance += gap * gap;
    placing->depth = fmin(placing->depth, inside);
  }
  placing->answer = (int)$read($regions[region]);
  placing->covers = !is_outside && !lacks;
  placing->hinges = !is_outside && limits_missing;
}`
}

function decide({ concept, regions, otherwise }: Plan, { code, classes }: CNames): string {
  const nearest = `*margin = (sqrt(rival) - sqrt(least)) / 2;
  for (int at = 0; at < ${concept.sensors.length}; at++) is_guess |= isnan(sensors[at]) != 0;`
  return code`/*
 * The first region that covers the sensors decides, or else ${otherwise === null ? 'the nearest' : 'the class that has no region'}.
 * The margin is how far they are from another answer, or NAN where the answer is a guess because a value is missing.
 */
static inline int $decide(const double *sensors, double *margin) {
  $placing placing;
  double least = INFINITY, rival = INFINITY, depth = INFINITY;
  int answer = 0, is_guess = 0, found = 0;
  for (; found < ${regions.length}; found++) {
    $place(sensors, found, &placing);
    if (found == 0 || placing.covers || placing.squared_distance < least) {
      least = placing.squared_distance;
      answer = placing.answer;
    }
    if (!placing.covers) continue;
    depth = placing.depth;
    is_guess = placing.hinges;
    break;
  }${otherwise === null ? '' : `\n  if (found == ${regions.length}) answer = -1;`}
  for (int region = 0; region < found; region++) {
    $place(sensors, region, &placing);
    if (placing.answer == answer) continue;
    rival = fmin(rival, placing.squared_distance);
    is_guess |= placing.hinges;
  }
  *margin = fmin(depth, sqrt(rival));
  if (found == ${regions.length}) {
    ${otherwise === null ? nearest.replace('\n', '\n  ') : `answer = ${classes[otherwise]};`}
  }
  *margin = is_guess ? NAN : fmax(0, *margin);
  return answer;
}`
}

/** From inputs to a class, as `predict` goes. */
export function cDecision(plan: Plan, names: CNames): string {
  return [names.named(C_ARITHMETIC), ...[sensors, regions, decide].map((part) => part(plan, names))].join('\n\n')
}
