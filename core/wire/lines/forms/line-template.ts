import type { Field, Value } from '../../rows/field'
import { NUMBER, parseValue } from './fields'
import { isKnownUnit, tidyUnit, UNIT } from './units'

type SlotKind = 'number' | 'hex' | 'text'

/** Fixed text and slots in turn. There is one more piece of fixed text than slots. */
export interface LineTemplate {
  literals: string[]
  /** A slot with no name is passed over. */
  slots: { name: string; kind: SlotKind; unit: string }[]
}

const TOKEN = /\{\{|\}\}|\{([^{}]*)\}|[^{}]+|[{}]/g
const VALUE = {
  number: new RegExp(String.raw`${NUMBER}|[-+]?(?:nan|infinity|inf|ovf)|(?=[,;])|$`, 'iy'),
  hex: /(?:0x)?[\da-f]{1,13}/iy,
}

const UNIT_AFTER = new RegExp(String.raw`^[ §]?(${UNIT})(?![\p{L}\d]| *[:=])`, 'u')
/** `left (cm): `, with its name. */
const UNIT_BEFORE = /([\p{L}_][\p{L}\d_]*) ?[([]([^\d()[\]][^()[\]]{0,11})[)\]][\s:=]*$/u

/** The unit that the text around a value gives. A word that leads up to the next value is that one's name instead. */
function unitBeside(before: string, after: string, nextName: string | undefined): string {
  const [all = '', word = ''] = UNIT_AFTER.exec(after) ?? []
  const rest = after.slice(all.length)
  const leadsOn = nextName !== undefined && (rest === '' || (word === nextName && rest.trim() === ''))
  const standsAlone = all !== word && (nextName === undefined ? rest === '' : /^ *[,;|\t]/.test(rest))
  const isUnit = word !== '' && !leadsOn && (isKnownUnit(word) || standsAlone) && word !== '*' && !word.startsWith('*/')
  return tidyUnit(isUnit ? word : (UNIT_BEFORE.exec(before)?.[2] ?? ''))
}

/** The template, or a sentence that says what is wrong with it. */
export function parseTemplate(text: string): LineTemplate | string {
  const literals = ['']
  const slots: LineTemplate['slots'] = []
  for (const [token, inner] of text.trim().matchAll(TOKEN)) {
    if (token === '{' || token === '}')
      return `A ${token} has no matching brace. Write ${token}${token} for the brace itself.`
    if (inner === undefined) {
      literals[slots.length] += token === '{{' || token === '}}' ? token[0] : token
      continue
    }
    const [name, kind = name ? 'number' : 'text', ...more] = inner.split(':').map((part) => part.trim())
    if ((kind !== 'number' && kind !== 'hex' && kind !== 'text') || more.length > 0) {
      return `${token} is not understood. Write {name}, {name:text} or {name:hex}.`
    }
    if (name && slots.some((slot) => slot.name === name)) return `The name ${name} is used twice.`
    if (slots.length > 0 && literals[slots.length] === '') return 'Two values need some text between them.'
    slots.push({ name, kind, unit: '' })
    literals.push('')
  }
  slots.forEach((slot, at) => {
    if (slot.kind === 'number') slot.unit = unitBeside(literals[at], literals[at + 1], slots.at(at + 1)?.name)
  })
  return slots.some(({ name }) => name) ? { literals, slots } : 'Name a value in braces, as in L{left}.'
}

/** Those that are in order. */
export function parseTemplates(texts: string[]): LineTemplate[] {
  return texts.map(parseTemplate).filter((template) => typeof template !== 'string')
}

function skipSpaces(text: string, from: number): number {
  let at = from
  while (text[at] === ' ' || text[at] === '\t') at++
  return at
}

/** Where the fixed text ends, or -1. Spaces may be added or left out, but spaces alone must be there. */
function matchLiteral(literal: string, text: string, from: number): number {
  let at = skipSpaces(text, from)
  if (literal !== '' && literal.trim() === '') return at > from ? at : -1
  for (const word of literal.trim().split(/\s+/)) {
    if (!text.startsWith(word, at)) return -1
    at = skipSpaces(text, at + word.length)
  }
  return at
}

function slotText(kind: SlotKind, text: string, at: number, next: string): string | undefined {
  if (kind !== 'text') {
    VALUE[kind].lastIndex = at
    return VALUE[kind].exec(text)?.[0]
  }
  if (next === '') return text.slice(at)
  const [word] = next.trim().split(/\s/)
  const length = word ? text.indexOf(word, at) - at : text.slice(at).search(/\s/)
  return length < 0 ? undefined : text.slice(at, at + length)
}

function valueOf(kind: SlotKind, text: string): Value {
  if (kind === 'hex') return parseInt(text, 16)
  return kind === 'text' ? text.trim() : parseValue(text)
}

/** Reads a trimmed line in one pass, without backtracking. Undefined unless the whole line fits. */
export function matchTemplate({ literals, slots }: LineTemplate, text: string): Field[] | undefined {
  const fields: Field[] = []
  let at = matchLiteral(literals[0], text, 0)
  for (const [index, { name, kind, unit }] of slots.entries()) {
    const found = at < 0 ? undefined : slotText(kind, text, at, literals[index + 1])
    if (found === undefined) return undefined
    if (name) fields.push({ name, unit, value: valueOf(kind, found) })
    at = matchLiteral(literals[index + 1], text, at + found.length)
  }
  return at === text.length ? fields : undefined
}

/** Whether a line's numbers, and not only the text between them, can decide if it fits or what it gives. */
export function dependsOnDigits({ literals, slots }: LineTemplate): boolean {
  return slots.some(({ kind }) => kind !== 'number') || literals.some((literal) => /[\d.-]/.test(literal))
}

/** A minus between two numbers separates them, and the power in `m/s^2` is none. */
const SUGGESTED_VALUE =
  /(\b0x[\da-f]{1,13}|(?:(?<!\d)-)?(?<!\^|\/[sm](?=[23]\b))\d+(?:\.\d+)?(?:e[-+]\d+)?|\b(?:nan|inf|ovf)\b)/i

/** A template that fits the line: each number becomes a slot, named after the word before it. */
export function suggestTemplate(line: string): string {
  const parts = line.trim().replace(/[{}]/g, '$&$&').split(SUGGESTED_VALUE)
  const taken = new Set<string>()
  const slotFor = (index: number): string => {
    const before = parts[index - 1]
    const [, unit = ''] = (index > 1 && /^ ?(\S+) +$/.exec(before)) || []
    const isUnit = isKnownUnit(unit) && !/[:=,;]/.test(unit) && (unit.length > 1 || !before.startsWith(' '))
    const word = isUnit
      ? undefined
      : (UNIT_BEFORE.exec(before) ?? /([\p{L}_]{1,40})[\s:=("'[]{0,8}$/u.exec(before))?.[1]
    let name = word ?? `value${taken.size + 1}`
    for (let number = 2; taken.has(name); number++) name = `${word ?? 'value'}_${number}`
    taken.add(name)
    return /^0x/i.test(parts[index]) ? `{${name}:hex}` : `{${name}}`
  }
  return parts.map((part, index) => (index % 2 === 0 ? part : slotFor(index))).join('')
}
