import type { Attribute } from '../core/sessions/session'

/** A value of `deleted`: the row came from a file whose import is unfinished or undone. Nobody chose to delete it. */
export const AWAITED = 2

export type Row = Record<string, string | number | null>

interface MergedTable {
  noun: string
  plural?: string
  /** What a person changes as one thing, by its word in the preview, with its columns. */
  fields: Record<string, string[]>
  /** Its rows have a `session_id`, and travel with that session. */
  inSession?: boolean
  /** Rows that two labs made apart are one row where these fields began the same. */
  alike?: string[]
  /** A `name` that is taken gets a number. */
  hasOwnName?: boolean
}

/** The tables whose edits a merge brings. Each has an `id`, a `deleted` unless it is `series`, and gets `versions`. */
export const MERGED_TABLES: Record<string, MergedTable> = {
  sessions: { noun: 'session', fields: { name: ['name'], notes: ['notes'] }, hasOwnName: true },
  series: { noun: 'channel', fields: { unit: ['unit'], role: ['role'] }, inSession: true },
  labels: {
    noun: 'label',
    fields: {
      name: ['name'],
      time: ['start_s', 'end_s'],
      polarity: ['polarity'],
      remark: ['note'],
      author: ['author'],
      'class set': ['class_set'],
    },
    inSession: true,
    alike: ['name', 'time', 'polarity', 'author'],
  },
  codings: { noun: 'record of coding', plural: 'records of coding', fields: {}, inSession: true },
  videos: { noun: 'video', fields: { alignment: ['start_s', 'marks'] }, inSession: true },
  sensors: {
    noun: 'derived sensor',
    fields: { name: ['name'], formula: ['formula'] },
    alike: ['name'],
    hasOwnName: true,
  },
}

/** Those whose rows belong to a session. */
export const SESSION_TABLES = Object.keys(MERGED_TABLES).filter((table) => MERGED_TABLES[table].inSession)

/** The field that says whether a row is there. */
export const DELETED = 'deleted'
/** Each of a session's attributes is a field of its own, so two people can fill in different ones. */
const ATTRIBUTE = 'attribute '
/** The value of an attribute that a session lacks. */
export const NO_VALUE = '[null]'

const attributesOf = (row: Row): Attribute[] => JSON.parse(row.attributes as string) as Attribute[]

/** Each field's value, as a JSON list. */
export function valuesOf(table: string, row: Row): Record<string, string> {
  const values: Record<string, string> = DELETED in row ? { [DELETED]: `[${row.deleted ? 1 : 0}]` } : {}
  for (const [field, columns] of Object.entries(MERGED_TABLES[table].fields))
    values[field] = JSON.stringify(columns.map((column) => row[column]))
  if (table === 'sessions')
    for (const [name, value] of attributesOf(row)) values[ATTRIBUTE + name] = JSON.stringify([value])
  return values
}

/** The columns that give `mine` the values that `theirs` has in `fields`. */
export function columnsTaking(table: string, fields: string[], mine: Row, theirs: Row): Row {
  const columns = fields.flatMap((field) => MERGED_TABLES[table].fields[field] ?? [])
  const taken: Row = Object.fromEntries(columns.map((column) => [column, theirs[column]]))
  if (!fields.some((field) => field.startsWith(ATTRIBUTE))) return taken
  const [own, other] = [new Map(attributesOf(mine)), new Map(attributesOf(theirs))]
  const attributes = [...new Set([...other.keys(), ...own.keys()])]
    .map((name) => [name, (fields.includes(ATTRIBUTE + name) ? other : own).get(name)])
    .filter(([, value]) => value !== undefined)
  return { ...taken, attributes: JSON.stringify(attributes) }
}
