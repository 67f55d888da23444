import { C_ARITHMETIC, C_FLASH, cExpression, type CNames, cNames, cNumber, cString, cTimeFromMs } from '../../code/c'
import { commentLines, commentText } from '../../code/literals'
import { asInLaws, type Behaviour, type Condition } from '../behaviour'
import { believedRange, LONGEST_MOVE_S, LONGEST_SILENCE_S, TIME_SLACK_S } from '../runner'
import { behaviourLines } from '../wording'

const SLACK = cNumber(TIME_SLACK_S)

type Named = { name: string; unit: string }[]

/** The lines of an `enum` that gives each channel its place. */
export function cPlaces(channels: Named, { fields, upper }: CNames): string {
  return channels
    .map(
      ({ name, unit }, place) =>
        `  ${upper}_${fields.get(name)!.toUpperCase()} = ${place}, /* ${commentText(unit ? `${name} (${unit})` : name)} */\n`,
    )
    .join('')
}

export function cInputPlace(inputs: Named, { code }: CNames): string {
  const lookups = inputs.map(({ name, unit }, place) => {
    const sameUnit = unit ? code` && !$COMPARE(unit, ${cString(unit)})` : ''
    return code`  if (!$COMPARE(channel, ${cString(name)})${sameUnit}) return ${place};\n`
  })
  return code`/* The index in readings of a channel with that unit, or -1. */
static inline int $input_place(const char *channel, const char *unit) {
  (void)channel, (void)unit;
${lookups.join('')}  return -1;
}`
}

function constants({ inputs, outputs, states, wheels }: Behaviour, names: CNames): string {
  const { code, classes } = names
  const isInCmPerS = wheels && outputs[wheels.left].unit === 'cm/s'
  return code`/* The indices of the readings, and of the outputs. */
enum {
${cPlaces(inputs, names)}  $input_count = ${inputs.length}
};
enum {
${cPlaces(outputs, names)}${isInCmPerS ? code`  $left_wheel = ${wheels.left},\n  $right_wheel = ${wheels.right},\n` : ''}  $output_count = ${outputs.length}
};
enum {
${states.map((_, place) => `  ${classes[place]} = ${place},`).join('\n')}
  $STOPPED = -1 /* A reading is missing, or far outside the demonstrated range. */
};

${cInputPlace(inputs, names)}`
}

function hearing({ inputs, outputs }: Behaviour, { code }: CNames): string {
  const starts = outputs.flatMap(({ rate }, place) =>
    rate ? `  run->reached[${place}] = ${cNumber(rate.start)};\n` : [],
  )
  const size = Math.max(1, inputs.length)
  return code`/* All that a run keeps in RAM. */
typedef struct {
  double heard[${size}], heard_s[${size}], start_s, since_s, last_s${starts.length > 0 ? `, reached[${outputs.length}]` : ''};
  uint32_t origin_ms;
  char is_strange[${size}];
  int state;
} $run;

static inline void $reset($run *run) {
  memset(run, 0, sizeof *run);
  for (int at = 0; at < ${size}; at++) run->heard_s[at] = -INFINITY;
  run->start_s = NAN;
  run->last_s = INFINITY;
${starts.join('')}  run->state = $STOPPED;
}

/* The reading to use, or NAN if there is none. */
static inline double $hear($run *run, int at, double time_s, double reading, double least, double greatest, int is_size, double hold_s, double when_silent) {
  if (reading >= least && reading <= greatest) {
    run->heard[at] = reading;
    run->heard_s[at] = time_s;
    run->is_strange[at] = 0;
  } else if (isfinite(reading) && !(reading < 0 && is_size)) {
    run->is_strange[at] = 1;
  }
  if (time_s - run->heard_s[at] <= hold_s + ${SLACK}) return run->heard[at];
  return !run->is_strange[at] && time_s - fmax(run->heard_s[at], run->start_s) <= ${cNumber(LONGEST_SILENCE_S)} ? when_silent : NAN;
}

/* A formula with no value adds nothing. */
static inline double $offset(double value, double low, double high, double centre) {
  return isnan(value) ? 0 : fmin(fmax(value, low), high) - centre;
}`
}

function choosing({ inputs, states }: Behaviour, names: CNames): string {
  const { code, classes } = names
  const test = ({ formula, is, value }: Condition): string =>
    `${cExpression(formula, inputs, names)} ${is === 'above' ? '>' : '<='} ${cNumber(value)}`
  const persisting = states.flatMap(({ lastsS, until }, place) => {
    const tests = [
      lastsS && `time_s - run->since_s < ${cNumber(lastsS)} - ${SLACK}`,
      until && `!(${test(until)})`,
    ].filter(Boolean)
    return tests.length > 0
      ? `  if (run->state == ${classes[place]} && (${tests.join(' || ')})) return run->state;\n`
      : []
  })
  const beginning = states.map(({ after, when }, place) => {
    const tests = [...(after === undefined ? [] : [`run->state == ${classes[after]}`]), ...when.map(test)]
    return `  ${tests.length > 0 ? `if (${tests.join(' && ')}) ` : ''}return ${classes[place]};`
  })
  return code`static inline int $choose($run *run, double time_s, const double *inputs) {
  (void)inputs;
${persisting.join('')}  run->since_s = time_s;
${beginning.join('\n')}
}`
}

function stepping({ inputs, outputs, states }: Behaviour, names: CNames): string {
  const { code, classes } = names
  const heard = inputs.map((input, place) => {
    const { low, holdS, whenSilent } = input
    const rules = [
      ...believedRange(input).map(cNumber),
      Number(low > 0),
      cNumber(holdS),
      whenSilent === undefined ? 'NAN' : cNumber(whenSilent),
    ]
    return code`  inputs[${place}] = $hear(run, ${place}, time_s, readings[${place}], ${rules.join(', ')});\n`
  })
  const rests = outputs.flatMap(({ rest }, place) =>
    rest === null ? [] : `    outputs[${place}] = ${cNumber(rest)};\n`,
  )
  const laws = states.map(({ base, terms }, place) => {
    const offsets = terms.map(
      ({ formula, low, high, centre }, at) =>
        code`    const double term_${at} = $offset(${cExpression(formula, inputs, names)}, ${[low, high, centre].map(cNumber).join(', ')});\n`,
    )
    const sums = base.map(
      (value, output) =>
        `    outputs[${output}] = ${[cNumber(value), ...terms.map(({ gains }, at) => `${cNumber(gains[output])} * term_${at}`)].join(' + ')};\n`,
    )
    return `  if (run->state == ${classes[place]}) {\n${offsets.join('')}${sums.join('')}  }\n`
  })
  const moves = outputs.flatMap(({ rate, low, high }, place) =>
    rate
      ? `  outputs[${place}] = run->reached[${place}] = fmin(fmax(run->reached[${place}] + outputs[${place}] * moved_s, ${cNumber(low)}), ${cNumber(high)});\n`
      : [],
  )
  const moving = `  const double moved_s = fmin(fmax(time_s - run->last_s, 0), ${cNumber(LONGEST_MOVE_S)});\n  run->last_s = time_s;\n`
  const limits = outputs
    .map(asInLaws)
    .map(
      ({ low, high }, place) =>
        `  outputs[${place}] = fmin(fmax(outputs[${place}], ${cNumber(low)}), ${cNumber(high)});\n`,
    )
  return code`/* Sets the outputs for one row, and returns the state. Pass NAN for a missing reading. Times are seconds, and never decrease. */
static inline int $step($run *run, double time_s, const double *readings, double *outputs) {
  double inputs[${Math.max(1, inputs.length)}] = {0};
  (void)readings;
  if (isnan(run->start_s)) run->start_s = time_s;
${moves.length > 0 ? moving : ''}${heard.join('')}  for (int at = 0; at < $input_count; at++) {
    if (!isnan(inputs[at])) continue;
${rests.join('')}    return run->state = $STOPPED;
  }
  run->state = $choose(run, time_s, inputs);
${laws.join('')}${limits.join('')}${moves.join('')}  return run->state;
}`
}

export function cStepMs(isFirst: string, names: CNames): string {
  return names.code`/* The same step for a clock such as millis(). It stays exact at any uptime, and across the wrap. Use only one of the two. */
static inline int $step_ms($run *run, uint32_t now_ms, const double *readings, double *outputs) {
${cTimeFromMs('run', isFirst, names)}
  return $step(run, time_s, readings, outputs);
}`
}

function timing({ inputs }: Behaviour, names: CNames): string {
  return names.code`static inline void $move_origin($run *run, double by_s) {
  for (int at = 0; at < ${Math.max(1, inputs.length)}; at++) run->heard_s[at] -= by_s;
  run->start_s -= by_s;
  run->since_s -= by_s;
  run->last_s -= by_s;
}

${cStepMs('isnan(run->start_s)', names)}`
}

export function cNamesOf({ name, inputs, outputs, states }: Behaviour): CNames {
  return cNames(
    name,
    [...inputs, ...outputs].map((each) => each.name),
    states.map((each) => each.name),
  )
}

/** A header for C99 and C++ that uses no heap, and answers as `BehaviourRunner` does. */
export function behaviourToC(behaviour: Behaviour): string {
  const names = cNamesOf(behaviour)
  const parts = [constants, hearing, choosing, stepping, timing].map((part) => part(behaviour, names))
  return names.code`/*
 * A behaviour exported by Oakling, for C99 or C++. Link with -lm, and do not use -ffast-math.
 *
${commentLines(behaviourLines(behaviour), ' *')}
 *
 *   static $run run;
 *   $reset(&run);  before each run
 *   int state = $step_ms(&run, millis(), readings, outputs);  for each row
 * Where a double has 64 bits, $step(&run, time_s, readings, outputs) takes seconds instead.
 */
#ifndef $H
#define $H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Lets a program use the first behaviour that it includes, whatever that is called. */
#ifndef OAKLING_BEHAVIOUR
#define OAKLING_BEHAVIOUR(part) ${names.lower}_##part
#endif

${[names.named(C_FLASH), names.named(C_ARITHMETIC), ...parts].join('\n\n')}

#endif
`
}
