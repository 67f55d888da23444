import { type CNames, cNumber, cTable, cTimeFromMs } from '../../code/c'
import { CLEAR_CERTAINTY, clearLogRatio, LEAST_EVIDENCE } from '../detection/answers'
import { changeCostsS, LEAST_STEP_S, LONGEST_STEP_S } from '../detection/steady-path'
import { cSamples } from './c-samples'
import { cSlots } from './c-slots'
import type { CWindow } from './c-window'
import { centresOf, type Plan } from './plan'
import { shapeOf, streamMembers } from './ram'

const ANSWERS = `/* Return values that are not a class. */
enum {
  $FILLING = -1, /* Less than a window has passed. */
  $OVERFLOW = -2, /* The program has set a capacity that is far too small for its rows. */
  $UNKNOWN = -3, /* A reading that the rule needs is missing. */
  $NONE_OF_THESE = -4 /* The window is unlike every example of a set of classes. */
};`

function cMoments({ inputs }: Plan, { code }: CNames): CWindow {
  const lines = inputs.map(({ source }, at) => code`  stream->inputs[${at}] = $finite(stream->said[${source}]);`)
  return { push: code`${lines.join('\n')}\n  return $judge(stream, time_s);` }
}

/** As `Slider` latches them. */
function cCommands({ inputs }: Plan, { code }: CNames): CWindow {
  const changes = inputs.flatMap(({ role, source }, at) =>
    role === 'actuator' ? code`stream->inputs[${at}] != $finite(stream->said[${source}])` : [],
  )
  const lines = inputs.map(
    ({ source }, at) =>
      code`  if (is_new || isnan(stream->inputs[${at}])) stream->inputs[${at}] = $finite(stream->said[${source}]);`,
  )
  return {
    reset: `  for (int at = 0; at < ${inputs.length}; at++) stream->inputs[at] = NAN;`,
    push: code`  /* A command is classified by the first readings after it is given. */
  const int is_new = ${changes.join(' || ')};
${lines.join('\n')}
  return $judge(stream, time_s);`,
  }
}

function structure({ concept }: Plan, { code, upper }: CNames): string {
  const members = streamMembers(shapeOf(concept)).map(({ type, name, sizes }) => {
    const lengths = sizes.map((size) => `[${size === 'capacity' ? `${upper}_CAPACITY` : size}]`)
    return `  ${type} ${name}${lengths.join('')};`
  })
  return code`/* All that the detector keeps in RAM. */\ntypedef struct {\n${members.join('\n')}\n} $stream;`
}

function evidence({ concept }: Plan, names: CNames): string {
  const head = names.code`/* The evidence against a class that is not the best, from 0 to 1. */
static inline double $cost(const double *sensors, int rival, int best, double margin) {`
  if (!concept.usual) {
    return `${head}
  (void)sensors, (void)rival, (void)best;
  return fmin(1, fmax(${cNumber(LEAST_EVIDENCE)}, fmin(margin, 1) / ${cNumber(CLEAR_CERTAINTY)}));
}`
  }
  return names.code`${cTable('centres', centresOf(concept), names)}

static inline double $half_square(const double *sensors, int answer) {
  double sum = 0;
  for (int at = 0; at < ${concept.sensors.length}; at++) {
    const double gap = sensors[at] - $read($centres[answer] + at);
    sum += gap * gap / 2;
  }
  return sum;
}

${head}
  (void)margin;
  return fmin(1, fmax(0, ($half_square(sensors, rival) - $half_square(sensors, best)) / ${cNumber(clearLogRatio(concept))}));
}`
}

/** As `answersOf` and `SteadyPath` do. */
function judging({ concept, inputs, otherwise }: Plan, names: CNames): string {
  const { code, classes, upper } = names
  return code`/* The seconds of clear evidence that a change of answer needs, as [from][to]. The last is none of the classes. */
${cTable('changes_s', changeCostsS(concept), names)}

/* Classifies the inputs. The last class is kept until another clearly leads. */
static inline int $judge($stream *stream, double time_s) {
  const int none = $CLASS_COUNT, is_strange = $sensors(stream->inputs, stream->sensors);
  double margin, *before = stream->totals[0], *totals = stream->totals[1];
  int best = $decide(stream->sensors, &margin), missing = 0;
  while (missing < ${inputs.length} && isnan(stream->inputs[missing])) missing++;
  if (isnan(margin) || missing == ${inputs.length}) {
    stream->judged_s = NAN;
    return $UNKNOWN;
  }
  if (is_strange) best = none;
  const int is_first = isnan(stream->judged_s);
  const double step_s = fmin(fmax(time_s - stream->judged_s, ${cNumber(LEAST_STEP_S)}), ${cNumber(LONGEST_STEP_S)});
  if (is_first) stream->leader = 0;
  for (int state = 0; state <= none; state++) {
    const double cost = state == best ? 0 : state == none || is_strange ? 1 : $cost(stream->sensors, state, best, margin);
    double total = is_first ? 0 : INFINITY;
    for (int from = 0; from <= none; from++) total = fmin(total, before[from] + $read($changes_s[from] + state));
    totals[state] = total + cost * step_s;
  }
  for (int state = 0; state <= none; state++) {
    if (totals[state] < totals[stream->leader]) stream->leader = state;
  }
  for (int state = 0; state <= none; state++) before[state] = totals[state] - totals[stream->leader];
  stream->judged_s = time_s;
  if (stream->leader == none) return ${otherwise === null ? `${upper}_NONE_OF_THESE` : classes[otherwise]};
  return stream->leader;
}`
}

/** What follows rows as `ConceptRunner` does: it holds cells, slides the window and steadies the answer. */
export function cStream(plan: Plan, names: CNames): string {
  const { sources, recipe } = plan
  const { code } = names
  const moments = recipe.isLatched ? cCommands : cMoments
  const window = { rows: moments, moments, intervals: cSlots, windows: cSamples }[recipe.from](plan, names)
  const holds = sources.map(
    ({ holdS }, at) => code`  $hold(stream, ${at}, $cell(row, ${at}), time_s, ${cNumber(holdS)});`,
  )
  const following = code`/* A missing value repeats the last one, if that is less than limit_s old. */
static inline void $hold($stream *stream, int source, double cell, double time_s, double limit_s) {
  if (isnan(cell) && time_s - stream->said_s[source] < limit_s) return;
  stream->said[source] = cell;
  stream->said_s[source] = time_s;
}

static inline void $reset($stream *stream) {
  memset(stream, 0, sizeof *stream);
  for (int at = 0; at < ${sources.length}; at++) stream->said[at] = NAN;
  stream->start_s = stream->judged_s = NAN;${window.reset ? `\n${window.reset}` : ''}
}

/* Takes the next row and returns the class at that moment. Times are seconds, and never decrease. */
static inline int $push($stream *stream, double time_s, const $row *row) {
  if (isnan(stream->start_s)) stream->start_s = time_s;
${holds.join('\n')}
${window.push}
}

static inline void $move_origin($stream *stream, double by_s) {
  for (int at = 0; at < ${sources.length}; at++) stream->said_s[at] -= by_s;
  stream->start_s -= by_s;
  stream->judged_s -= by_s;${window.moveOrigin ? `\n${window.moveOrigin}` : ''}
}

/* The same for a clock such as millis(). It stays exact at any uptime, and across the wrap. Use only one of the two. */
static inline int $push_ms($stream *stream, uint32_t now_ms, const $row *row) {
${cTimeFromMs('stream', 'isnan(stream->start_s)', names)}
  return $push(stream, time_s, row);
}`
  const judged = [structure, evidence, judging].map((part) => part(plan, names))
  return [names.named(ANSWERS), window.macros, ...judged, window.functions, following].filter(Boolean).join('\n\n')
}
