import { INVALID } from '../signals/channel'
import { boardClockField, type Field, nameAndUnit, NUMBER, parseValue, reading, unquote } from './fields'

/** Reads a trimmed line that names its values, or answers undefined if the line has another form. */
export type LineForm = (text: string) => Field[] | undefined

const MAX_JSON_DEPTH = 16

/** `>name[:ms]:value[§unit][|flags]` */
export function parseTeleplot(text: string): Field[] | undefined {
  const [, name, data = '', unit = '', flags = ''] = /^>([^:]+):([^§|]*)(?:§([^|]*))?(?:\|(.*))?$/.exec(text) ?? []
  if (name === undefined) return undefined
  const flagList = flags.split(',')
  const parts = data.split(':').map((part) => part.trim())
  const isXy = flagList.includes('xy')
  const stamp = parts.length > (isXy ? 2 : 1) ? parseValue(parts[isXy ? 2 : 0] ?? '') : undefined
  const clock = typeof stamp === 'number' ? [boardClockField(stamp)] : []
  if (flagList.includes('t')) return [{ name, unit, value: parts.slice(clock.length).join(':') }, ...clock]

  const names = isXy ? [`${name}.x`, `${name}.y`] : [name]
  if (parts.length !== names.length + clock.length) return undefined
  const values = parts.slice(isXy ? 0 : clock.length).map(parseValue)
  return [...names.map((each, index) => ({ name: each, unit, value: values[index] ?? INVALID })), ...clock]
}

function flatten(name: string, value: unknown, depth: number): Field[] {
  if (typeof value === 'string') return [{ name, unit: '', value }]
  if (value === null) return [{ name, unit: '', value: INVALID }]
  if (typeof value !== 'object') return [{ name, unit: '', value: reading(Number(value)) }]
  if (depth === MAX_JSON_DEPTH) throw new RangeError('JSON is nested too deeply')
  return Object.entries(value).flatMap(([key, inner]) => flatten(name ? `${name}.${key}` : key, inner, depth + 1))
}

/** Boards print `nan` where JSON has no word for it. Strings are matched too, so as to pass over them. */
const STRING_OR_NO_READING = /("(?:[^"\\]|\\.)*"?)|-?\b(?:nan|infinity|inf|ovf)\b/gi

function parseJson(text: string): Field[] | undefined {
  if (!text.startsWith('{')) return undefined
  const json = text.replace(STRING_OR_NO_READING, (_, quoted?: string) => quoted ?? 'null')
  try {
    return flatten('', JSON.parse(json), 0).filter((field) => field.name !== '')
  } catch {
    return undefined
  }
}

const SEPARATOR = String.raw`[,;|\t]`
const PAIR_NAME = String.raw`[\p{L}_][^:=,;|\t]{0,63}`
const UNIT = String.raw`(?:[\p{L}°%*][\p{L}°%/²³^\d]{0,11})`
/** After a number, a word is its unit only if no `:` or `=` makes it the next name. */
const PAIR = new RegExp(
  String.raw`(${PAIR_NAME})[:=]\s*(?:(${NUMBER})(?: ?(${UNIT})(?= *(?:$|${SEPARATOR})| +[^\s:=]))?|([^\s:=,;|]+))` +
    String.raw`(?:$|[\s,;|]+)`,
  'uy',
)

/** `left:12,right:34`, `left: 5 right: 6`, `Distance = 17 cm` */
function parsePairs(text: string): Field[] | undefined {
  const fields: Field[] = []
  PAIR.lastIndex = 0
  while (PAIR.lastIndex < text.length) {
    const [, label, number, unit, word = ''] = PAIR.exec(text) ?? []
    if (label === undefined) return undefined
    const named = nameAndUnit(label.trim())
    fields.push({ name: named.name, unit: unit ?? named.unit, value: parseValue(number ?? unquote(word)) })
  }
  return fields
}

/** Tried in order. */
export const NAMED_FORMS: LineForm[] = [parseTeleplot, parseJson, parsePairs]
