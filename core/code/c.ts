import type { Formula } from '../signals/formula'
import { expressionOf } from './expression'
import { floatLiteral } from './literals'

const MAX_IDENTIFIER_LENGTH = 32
const ORIGIN_STEP_MS = 4000

/** The identifiers of a header. Each has a fixed start, so that none can be a keyword or someone else's macro. */
export interface CNames {
  /** Starts functions and types. */
  lower: string
  /** Starts macros and constants. */
  upper: string
  /** The member of the row for each channel. */
  fields: Map<string, string>
  classes: string[]
  /** Spells out `$name` and `$NAME` in code of our own. */
  named(code: string): string
  /** The same as a template. What is put into it stays as it is, since that may hold a user's text. */
  code(parts: TemplateStringsArray, ...values: (string | number)[]): string
}

/** Lower-case ASCII words joined by single underscores, numbered where they would otherwise be alike. */
function identifiers(names: string[]): string[] {
  const taken = new Set<string>()
  return names.map((name) => {
    const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().slice(0, MAX_IDENTIFIER_LENGTH)
    const stem = plain.match(/[a-z0-9]+/g)?.join('_') ?? 'x'
    let identifier = stem
    for (let number = 2; taken.has(identifier); number++) identifier = `${stem}_${number}`
    taken.add(identifier)
    return identifier
  })
}

export function cNames(name: string, channels: string[], classNames: string[]): CNames {
  const lower = `oak_${identifiers([name])[0]}`
  const upper = lower.toUpperCase()
  const named = (code: string): string => code.replace(/\$(?=[A-Z])/g, `${upper}_`).replaceAll('$', `${lower}_`)
  return {
    lower,
    upper,
    named,
    code: (parts, ...values) => parts.map((part, at) => `${named(part)}${values[at] ?? ''}`).join(''),
    fields: new Map(identifiers(channels).map((field, place) => [channels[place], `ch_${field}`])),
    classes: identifiers(classNames).map((each) => `${lower}_is_${each}`.toUpperCase()),
  }
}

export function cNumber(value: number): string {
  return Number.isFinite(value) ? floatLiteral(value) : `${value < 0 ? '-' : ''}INFINITY`
}

/** A constant table of doubles, which on AVR stays in flash. `$read` fetches a cell. */
export function cTable(name: string, rows: number[][], { code }: CNames): string {
  const lines = rows.map((row) => `  {${row.map(cNumber).join(', ')}},`)
  return code`static const double $${name}[][${rows[0].length}] $FLASH = {\n${lines.join('\n')}\n};`
}

/** UTF-8, in octal wherever a byte is not plain. A question mark could start a trigraph. */
export function cString(text: string): string {
  const bytes = [...new TextEncoder().encode(text)].map((byte) => {
    const character = String.fromCharCode(byte)
    return /[^ -~]|["\\?]/.test(character) ? `\\${byte.toString(8).padStart(3, '0')}` : character
  })
  return `"${bytes.join('')}"`
}

/**
 * A body that turns `now_ms` into `time_s`. It keeps the time within a few seconds of an origin that it moves, since a
 * double on AVR has 7 digits. `state` has `origin_ms`, and `$move_origin` takes seconds off each time that it holds.
 */
export function cTimeFromMs(state: string, isFirst: string, { code }: CNames): string {
  return code`  if (${isFirst}) ${state}->origin_ms = now_ms;
  uint32_t since_ms = now_ms - ${state}->origin_ms;
  if (since_ms >= ${ORIGIN_STEP_MS}) {
    const uint32_t whole_s = since_ms / 1000;
    $move_origin(${state}, (double)whole_s);
    ${state}->origin_ms += 1000 * whole_s;
    since_ms -= 1000 * whole_s;
  }
  const double time_s = since_ms / 1000.0;`
}

export const C_FLASH = `/* On AVR, constants stay in flash and are fetched from there. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define $FLASH PROGMEM
#define $COMPARE(text, constant) strcmp_P(text, PSTR(constant))
static inline double $read(const double *constant) {
  double value;
  memcpy_P(&value, constant, sizeof value);
  return value;
}
#else
#define $FLASH
#define $COMPARE(text, constant) strcmp(text, constant)
static inline double $read(const double *constant) { return *constant; }
#endif`

export const C_ARITHMETIC = `/* What has no finite value, such as 0/0, is NAN, and so is whatever is computed from it. */
static inline double $finite(double a) { return isfinite(a) ? a : NAN; }
static inline double $divide(double a, double b) { return b == 0 ? NAN : $finite(a / b); }
static inline double $log(double a) { return a > 0 ? log(a) : NAN; }
static inline double $min(double a, double b) { return isnan(a) || a < b ? a : b; }
static inline double $max(double a, double b) { return isnan(a) || a > b ? a : b; }`

const LIBRARY_FUNCTIONS = new Map(Object.entries({ abs: 'fabs', sqrt: 'sqrt', sin: 'sin', cos: 'cos' }))

/** It needs `C_ARITHMETIC`, and reads an array called `inputs`. */
export function cExpression(formula: Formula, inputs: { name: string }[], { lower }: CNames): string {
  return expressionOf(formula, inputs, {
    number: cNumber,
    call: (name, operands) => `${LIBRARY_FUNCTIONS.get(name) ?? `${lower}_${name}`}(${operands.join(', ')})`,
  })
}
