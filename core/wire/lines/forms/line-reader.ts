import type { Field } from '../../rows/field'
import { isSystemMessage, onlyDescribesBoard, startsBoot } from './banners'
import { asHeader, bareFields, couldBeProse, fitsHeader, type Header, looksLikeData, splitBareLine } from './bare-lines'
import { type LineTemplate, matchTemplate } from './line-template'
import { insideFrame } from './line-text'
import { splitLogPrefix } from './log-prefix'
import { type LineForm, NAMED_FORMS, parseSpacedPairs, parseTeleplot } from './named-forms'

/** What earlier lines have settled about the later ones. */
export interface LineContext {
  header?: Header
  /** The line before, if it could be a header. The next line decides. */
  offeredHeader?: Header
  /** How many values the last bare line had. */
  width?: number
  /** Once a board prints Teleplot lines, its other lines are its log. */
  teleplot?: boolean
  /** How many more of its recent `$…*4F` lines passed an XOR checksum than failed it. */
  checksumLead?: number
}

export interface DataLine {
  fields: Field[]
  /** `sure`: the names need no second sighting. Otherwise only a line of the same `pattern` confirms them. */
  sure: boolean
  pattern: string
  /** Its values are known by position alone. */
  bare: boolean
  /** What it says before its names, as `imu` in `imu: x=1 y=2`. */
  tag?: string
}

const MAX_PATTERN_LENGTH = 64
const HEX_VALUE = /(?:^|[\s:=,;([])0x[\da-f]/i
const TAGGED =
  /^(?:\[([\p{L}_][^\]]{0,31})\]:?|([\p{L}_][\p{L}\d_ ./()-]{0,31}?) ?(?::|->|=>| -(?= )| ?\|))\s*(?=[\p{L}_{])/u
const ERROR_LEVEL = /^(?:E|err|error)$/i
const COMPLAINT = /^(?:error|warn|warning|fatal)$/i

/** A name that a line repeats becomes `name_2`, so that no value overwrites another. */
export function withUniqueNames(fields: Field[]): Field[] {
  const counts = new Map<string, number>()
  return fields.map((field) => {
    let name = field.name
    for (let count = counts.get(name) ?? 1; counts.has(name); counts.set(field.name, count)) {
      name = `${field.name}_${++count}`
    }
    counts.set(name, 1)
    return name === field.name ? field : { ...field, name }
  })
}

function named(text: string, forms: LineForm[], tag?: string): DataLine | undefined {
  for (const form of forms) {
    const fields = form(text)
    if (fields?.length) return { fields: withUniqueNames(fields), sure: false, pattern: '', bare: false, tag }
  }
  return undefined
}

function tagged(text: string): DataLine | undefined {
  const [prefix, bracketed, tag = bracketed] = TAGGED.exec(text) ?? []
  if (prefix === undefined || COMPLAINT.test(tag!)) return undefined
  return named(text.slice(prefix.length), [...NAMED_FORMS, parseSpacedPairs], tag)
}

/** Reads a trimmed line that names its values in a way that no table's row does, whatever came before it. */
export function readNamedLine(text: string): DataLine | undefined {
  const logged = splitLogPrefix(text)
  if (!logged) return named(text, NAMED_FORMS) ?? tagged(text)
  const { level, message, stamp } = logged
  if (ERROR_LEVEL.test(level) || isSystemMessage(message)) return undefined
  const line = tagged(message) ?? named(message, [...NAMED_FORMS, parseSpacedPairs])
  if (!line?.fields.some(({ value }) => typeof value === 'number')) return undefined
  return stamp ? { ...line, fields: withUniqueNames([...line.fields, stamp]) } : line
}

function readBareLine(text: string, context: LineContext, possibleHeader: Header | undefined): DataLine | undefined {
  const line = splitBareLine(text)
  context.offeredHeader = asHeader(line)
  if (
    possibleHeader &&
    fitsHeader(line, possibleHeader) &&
    !(context.width !== undefined && couldBeProse(possibleHeader))
  ) {
    context.header = possibleHeader
  }
  const isHeaded = fitsHeader(line, context.header)
  const pairs = isHeaded ? undefined : named(text, [parseSpacedPairs])
  if (pairs) return onlyDescribesBoard(pairs.fields) ? undefined : pairs
  if (!isHeaded && !looksLikeData(line)) return undefined
  // The pattern is part of a key for each value, so it must not grow with a line of thousands.
  const kinds = line.values.slice(0, MAX_PATTERN_LENGTH).map((value) => (typeof value === 'string' ? 'w' : 'n'))
  const pattern = `${kinds.join('')}${line.values.length}`
  const fields = withUniqueNames(bareFields(line, context.header))
  return { fields, sure: isHeaded || line.wordCount === 0, pattern, bare: true }
}

/** Reads a trimmed, non-empty line and updates `context`. Undefined means console text. */
export function readLine(text: string, context: LineContext, templates: LineTemplate[]): DataLine | undefined {
  const possibleHeader = context.offeredHeader
  context.offeredHeader = undefined
  for (const template of templates) {
    const fields = matchTemplate(template, text)
    if (fields) return { fields, sure: true, pattern: '', bare: false }
  }
  if (HEX_VALUE.test(text) || startsBoot(text)) return undefined
  if (context.teleplot) return named(text, [parseTeleplot])
  const inner = insideFrame(text)
  const line = readNamedLine(text) ?? (inner ? readNamedLine(inner) : undefined)
  if (line) return text.startsWith('>') || !onlyDescribesBoard(line.fields) ? line : undefined
  return splitLogPrefix(text) ? undefined : readBareLine(inner ?? text, context, possibleHeader)
}
