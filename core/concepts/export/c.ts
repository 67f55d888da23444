import { C_FLASH, type CNames, cString } from '../../code/c'
import { commentText } from '../../code/literals'
import type { Concept } from '../concept'
import { cDecision } from './c-decision'
import { cStream } from './c-stream'
import { namesOf, type Plan, planOf, ruleComment } from './plan'
import { ramSentence } from './ram'

function usage({ recipe }: Plan, { code }: CNames): string {
  const fill = code` *   $row row = $empty_row();  then set the channels that have a reading`
  if (recipe.from === 'rows') return code`${fill}\n *   int answer = $classify(&row);`
  return code` *   static $stream stream;
 *   $reset(&stream);  at the start, and after a gap in the data
${fill}
 *   int answer = $push_ms(&stream, millis(), &row);  for each row
 * Where a double has 64 bits, $push(&stream, time_s, &row) takes seconds instead.`
}

function classes({ concept }: Plan, { classes, code }: CNames): string {
  return code`enum {
${classes.map((name, index) => `  ${name} = ${index},`).join('\n')}
  $CLASS_COUNT = ${classes.length}
};

/* Empty for a return value that is not a class. */
static inline const char *$class_name(int answer) {
  switch (answer) {
${concept.classes.map(({ name }, index) => `    case ${classes[index]}: return ${cString(name)};`).join('\n')}
    default: return "";
  }
}`
}

function row({ sources }: Plan, { fields, code }: CNames): string {
  const members = [...fields].map(([channel, field]) => {
    const { word, unit } = sources.find((source) => source.channel === channel)!
    const remark = commentText(unit ? `${channel} (${unit})` : channel)
    const [type, nothing] = word === undefined ? ['double ', 'NAN'] : ['const char *', 'NULL']
    return { declared: `  ${type}${field}; /* ${remark} */`, emptied: `  row.${field} = ${nothing};` }
  })
  const cells = sources.map(({ channel, word }, index) => {
    const cell = `row->${fields.get(channel)}`
    const read = word === undefined ? cell : code`${cell} && *${cell} ? !$COMPARE(${cell}, ${cString(word)}) : NAN`
    return `  if (source == ${index}) return ${read};`
  })
  return code`/* NAN or NULL: the row has no value for the channel. INFINITY: its reading is invalid. */
typedef struct {
${members.map(({ declared }) => declared).join('\n')}
} $row;

static inline $row $empty_row(void) {
  $row row;
${members.map(({ emptied }) => emptied).join('\n')}
  return row;
}

/* A source is a channel, or whether a channel has a certain word. */
static inline double $cell(const $row *row, int source) {
${cells.join('\n')}
  return NAN;
}`
}

function classifyRow({ concept, inputs }: Plan, { code }: CNames): string {
  return code`static inline int $classify(const $row *row) {
  double inputs[${inputs.length}], sensors[${concept.sensors.length}], margin;
${inputs.map(({ source }, place) => code`  inputs[${place}] = $cell(row, ${source});`).join('\n')}
  $sensors(inputs, sensors);
  return $decide(sensors, &margin);
}`
}

/** A header for C99 and C++ that uses no heap. It answers as `ConceptRunner` does, or for a table as `predict` does. */
export function conceptToC(concept: Concept): string {
  const plan = planOf(concept)
  const names = namesOf(plan)
  const parts = [classes, row, cDecision, plan.recipe.from === 'rows' ? classifyRow : cStream]
  return names.code`/*
 * A concept exported by Oakling, for C99 or C++. Link with -lm, and do not use -ffast-math.
 * ${ramSentence(concept)}
 *
${ruleComment(concept, ' *')}
 *
${usage(plan, names)}
 */
#ifndef $H
#define $H

#include <math.h>
#include <stdint.h>
#include <string.h>

${names.named(C_FLASH)}

${parts.map((part) => part(plan, names)).join('\n\n')}

#endif
`
}
