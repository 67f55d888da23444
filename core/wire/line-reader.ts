import { asHeader, bareFields, couldBeProse, fitsHeader, type Header, looksLikeData, splitBareLine } from './bare-lines'
import type { Field } from './fields'
import { type LineTemplate, matchTemplate } from './line-template'
import { NAMED_FORMS, parseTeleplot } from './named-forms'

/** What earlier lines have settled about the later ones. */
export interface LineContext {
  header?: Header
  /** The line before, if it could be a header. The next line decides. */
  offeredHeader?: Header
  /** How many values the last bare line had. */
  width?: number
  /** Once a board prints Teleplot lines, its other lines are its log. */
  teleplot?: boolean
}

export interface DataLine {
  fields: Field[]
  /** `sure`: the names need no second sighting. Otherwise only a line of the same `pattern` confirms them. */
  sure: boolean
  pattern: string
  /** Its values are known by position alone. */
  bare: boolean
}

const HEX_VALUE = /(?:^|[\s:=,;([])0x[\da-f]/i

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

function readBareLine(text: string, context: LineContext, offered: Header | undefined): DataLine | undefined {
  const line = splitBareLine(text)
  context.offeredHeader = asHeader(line)
  if (offered && fitsHeader(line, offered) && !(context.width !== undefined && couldBeProse(offered))) {
    context.header = offered
  }
  const named = fitsHeader(line, context.header)
  if (!named && !looksLikeData(line)) return undefined
  const pattern = line.values.map((value) => (typeof value === 'string' ? 'w' : 'n')).join('')
  const fields = withUniqueNames(bareFields(line, context.header))
  return { fields, sure: named || line.wordCount === 0, pattern, bare: true }
}

/** Reads a trimmed, non-empty line and updates `context`. Undefined means console text. */
export function readLine(text: string, context: LineContext, templates: LineTemplate[]): DataLine | undefined {
  const offered = context.offeredHeader
  context.offeredHeader = undefined
  for (const template of templates) {
    const fields = matchTemplate(template, text)
    if (fields) return { fields, sure: true, pattern: '', bare: false }
  }
  if (HEX_VALUE.test(text)) return undefined
  for (const form of context.teleplot ? [parseTeleplot] : NAMED_FORMS) {
    const fields = form(text)
    if (fields) return { fields: withUniqueNames(fields), sure: false, pattern: '', bare: false }
  }
  return context.teleplot ? undefined : readBareLine(text, context, offered)
}
