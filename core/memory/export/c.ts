import type { Behaviour } from '../../behaviours/behaviour'
import { behaviourToC, cInputPlace, cNamesOf, cPlaces, cStepMs } from '../../behaviours/export/c'
import { TIME_SLACK_S } from '../../behaviours/runner'
import { C_ARITHMETIC, C_FLASH, cExpression, type CNames, cNames, cNumber } from '../../code/c'
import { commentLines } from '../../code/literals'
import { SILENCE_S } from '../../robot/guard'
import { LEAST_LEVEL } from '../../worlds/robot/observer'
import { LONGEST_STEP_S, SHORTEST_STEP_S } from '../../worlds/robot/robot-world'
import { NEED_SWITCH_MARGIN } from '../acting/decide'
import { conditionCode, NO_ACTION, type Program } from './program'

const SLACK = cNumber(TIME_SLACK_S)

/** Under names of their own, so that the same behaviours can be included beside this header. */
function embedded({ name, behaviours }: Program): Behaviour[] {
  return behaviours.map(({ behaviour }, at) => ({ ...behaviour, name: `Part ${at + 1} of ${name}: ${behaviour.name}` }))
}

function constants(program: Program, names: CNames): string {
  const { code, classes } = names
  const { inputs, ownInputCount, needs } = program
  const runs = embedded(program).map((each, at) => `  ${cNamesOf(each).lower}_run behaviour_${at};\n`)
  return code`/* The places of the readings and of the outputs, and the actions. */
enum {
${cPlaces(inputs, names)}  $input_count = ${inputs.length}
};
enum { $left_wheel = 0, $right_wheel = 1, $output_count = 2 };
enum {
${classes.map((each, place) => `  ${each} = ${place},\n`).join('')}  $STOPPED = ${NO_ACTION} /* It knows nothing to do here, or a reading is missing. */
};

${cInputPlace(inputs, names)}

/* All that a run keeps in RAM. */
typedef struct {
${runs.join('')}  double heard[${ownInputCount}], heard_s[${ownInputCount}], met_s[${needs.length || 1}], since_s;
  uint32_t origin_ms;
  unsigned long held;
  int action, serving;
} $run;

static inline void $reset($run *run) {
  memset(run, 0, sizeof *run);
${embedded(program)
  .map((each, at) => `  ${cNamesOf(each).lower}_reset(&run->behaviour_${at});\n`)
  .join('')}  for (int at = 0; at < ${ownInputCount}; at++) run->heard_s[at] = -INFINITY;
  run->since_s = NAN;
  run->action = $STOPPED;
  run->serving = -1;
}`
}

function choosing({ inputs, tests, factCount, needs, rules }: Program, names: CNames): string {
  const { code, classes } = names
  const bits = tests.map((test, at) => {
    const holds = conditionCode(test, (part) => cExpression(part, inputs, names), { and: '&&', or: '||' })
    return `  if ${holds} holding |= 1UL << ${at};\n`
  })
  const cases = rules.flatMap(({ bits, actions }) =>
    actions.flatMap((action, need) =>
      action === NO_ACTION
        ? []
        : `  if (facts == ${bits}UL${needs.length > 0 ? ` && need == ${need}` : ''}) return ${classes[action]};\n`,
    ),
  )
  const levels = needs.map(({ rise }, at) => {
    if (rise.kind === 'time') return `(time_s - run->met_s[${at}]) / ${cNumber(rise.fullAfterS)}`
    const place = inputs.findIndex(({ name }) => name === rise.channel)
    return `(inputs[${place}] - ${cNumber(rise.noneAt)}) / ${cNumber(rise.fullAt - rise.noneAt)}`
  })
  const meeting = needs.map(
    (_, at) =>
      `  if (isnan(run->since_s) || (holding & ~run->held & 1UL << ${factCount + at})) run->met_s[${at}] = time_s, run->serving = -1;\n`,
  )
  const count = needs.length || 1
  return code`/* A bit for each fact that holds, and then for what meets each need. */
static inline unsigned long $holding(const double *inputs) {
  unsigned long holding = 0;
${bits.join('')}  return holding;
}

static inline int $rule(unsigned long facts, int need) {
  (void)need;
${cases.join('')}  return $STOPPED;
}

static inline void $choose($run *run, double time_s, const double *inputs, unsigned long holding) {
  (void)inputs;
${meeting.join('')}  double levels[${count}] = {${levels.join(', ') || '1.0'}}, top = 0;
  for (int need = 0; need < ${count}; need++) top = fmax(top, levels[need] = fmin(1, fmax(${cNumber(LEAST_LEVEL)}, levels[need])));
  if (run->serving >= 0 && top - levels[run->serving] <= ${cNumber(NEED_SWITCH_MARGIN)}) levels[run->serving] = 2;
  run->action = $STOPPED;
  run->serving = -1;
  for (int need = 0; need < ${count}; need++) {
    const int action = $rule(holding & ${2 ** factCount - 1}UL, need);
    if (action != $STOPPED && (run->serving < 0 || levels[need] > levels[run->serving])) run->action = action, run->serving = need;
  }
  run->held = holding;
  run->since_s = time_s;
}`
}

function stepping(program: Program, { code, classes }: CNames): string {
  const { inputs, ownInputCount, behaviours, commands, pauseS } = program
  const commandName = (at: number): string => classes[behaviours.length + at]
  const endings = commands.map(
    ({ durationS }, at) =>
      `  if (run->action == ${commandName(at)}) is_over = lasted_s >= ${cNumber(durationS + pauseS)};\n`,
  )
  const following = embedded(program).map((behaviour, at) => {
    const heard = behaviour.inputs.map(({ name }) => `readings[${inputs.findIndex((each) => each.name === name)}]`)
    const speeds = behaviours[at].wheels.map(
      ({ place, factor }, side) => `outputs[${side}] = ${cNumber(factor)} * values[${place}]`,
    )
    return `  {
    const double heard[] = {${heard.join(', ') || '0'}};
    double values[${behaviour.outputs.length}] = {0};
    if (${cNamesOf(behaviour).lower}_step(&run->behaviour_${at}, time_s, heard, values) >= 0 && run->action == ${classes[at]})
      ${speeds.join(', ')}, acting = run->action;
  }\n`
  })
  const driving = commands.map(
    ({ leftCmPerS, rightCmPerS, durationS }, at) => `  if (run->action == ${commandName(at)} && is_heard) {
    if (time_s - run->since_s + ${SLACK} < ${cNumber(durationS)}) outputs[0] = ${cNumber(leftCmPerS)}, outputs[1] = ${cNumber(rightCmPerS)};
    acting = run->action;
  }\n`,
  )
  return code`/* Sets the wheels' speeds for one row, and gives the action. NAN is no reading. Times are seconds, and never decrease. */
static inline int $step($run *run, double time_s, const double *readings, double *outputs) {
  double inputs[${ownInputCount}];
  int is_heard = 1, acting = $STOPPED;
  for (int at = 0; at < ${ownInputCount}; at++) {
    if (isfinite(readings[at])) run->heard[at] = readings[at], run->heard_s[at] = time_s;
    inputs[at] = time_s - run->heard_s[at] <= ${cNumber(SILENCE_S)} ? run->heard[at] : NAN;
    if (isnan(inputs[at])) is_heard = 0;
  }
  const unsigned long holding = $holding(inputs);
  const double lasted_s = time_s - run->since_s + ${SLACK};
  int is_over = lasted_s >= ${cNumber(LONGEST_STEP_S)} || (lasted_s >= ${cNumber(SHORTEST_STEP_S)} && holding != run->held);
${endings.join('')}  if (is_over || run->action == $STOPPED) $choose(run, time_s, inputs, holding);
  outputs[0] = outputs[1] = 0;
  (void)is_heard;
${following.join('')}${driving.join('')}  return acting;
}`
}

function timing(program: Program, names: CNames): string {
  const parts = embedded(program).map(
    (each, at) => `  ${cNamesOf(each).lower}_move_origin(&run->behaviour_${at}, by_s);\n`,
  )
  return names.code`static inline void $move_origin($run *run, double by_s) {
${parts.join('')}  for (int at = 0; at < ${program.ownInputCount}; at++) run->heard_s[at] -= by_s;
  for (int at = 0; at < ${program.needs.length || 1}; at++) run->met_s[at] -= by_s;
  run->since_s -= by_s;
}

${cStepMs('isnan(run->since_s)', names)}`
}

export function cNamesOfProgram({ name, inputs, actionNames }: Program): CNames {
  return cNames(
    name,
    inputs.map((each) => each.name),
    actionNames,
  )
}

/** A header for C99 and C++ that uses no heap, is called as a behaviour's is, and performs as the frozen memory does. */
export function programToC(program: Program): string {
  const names = cNamesOfProgram(program)
  const parts = [constants, choosing, stepping, timing].map((part) => part(program, names))
  return names.code`/*
 * A robot's memory exported by Oakling, for C99 or C++. Link with -lm, and do not use -ffast-math.
 *
${commentLines(program.lines, ' *')}
 *
 *   static $run run;
 *   $reset(&run);  before each run
 *   int action = $step_ms(&run, millis(), readings, outputs);  for each row
 * Where a double has 64 bits, $step(&run, time_s, readings, outputs) takes seconds instead.
 */
#ifndef $H
#define $H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Lets a program that runs a behaviour run this in its place. */
#ifndef OAKLING_BEHAVIOUR
#define OAKLING_BEHAVIOUR(part) ${names.lower}_##part
#endif

${[...embedded(program).map(behaviourToC), names.named(C_FLASH), names.named(C_ARITHMETIC), ...parts].join('\n\n')}

#endif
`
}
