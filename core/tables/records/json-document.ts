import { z } from 'zod'
import { OaklingError } from '../../errors'
import { DESCRIPTION_FORMAT } from '../exported/export-description'
import { uniqueNames } from '../header'
import { quote, type TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'
import { tidy } from '../time/timeline'
import { JsonLinesReader, parseKeepingDigits } from './json-lines'
import type { RecordReader, TextLine } from './records'

type Fields = Record<string, unknown>

/** A row's values by name, and what the document says of the columns. */
interface JsonTable {
  rows: Fields[]
  names?: string[]
  units?: string[]
}

const numeric = z.union([z.number(), z.string()]).pipe(z.coerce.number<string | number>().positive())

/** Edge Impulse's data acquisition format. With one sensor, the values need no inner lists. */
const edgeImpulsePayload = z.object({
  interval_ms: numeric,
  sensors: z.array(z.object({ name: z.string(), units: z.string().catch('') })),
  values: z.custom<unknown[]>(Array.isArray),
})
/** As pandas writes with `orient='split'`. */
const namedRows = z.object({ columns: z.array(z.coerce.string()), data: z.custom<unknown[]>(Array.isArray) })

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null
const SEARCHED_DEPTH = 3
/** A comment, or the fence around a document that was copied from a page. */
const REMARK = /^\s*(?:\/\/|```|$)/

/** Tells one JSON document from JSON Lines, and from a board's lines in brackets, by a file's first filled lines. */
export function isJsonDocument(head: string[]): boolean {
  const lines = head.filter((line) => !REMARK.test(line))
  if (/^\s*[{[]\s*$/.test(lines[0] ?? '')) return true
  if (!/^\s*(?:\[\s*(?:\[|\{\s*")|\{\s*")/.test(lines.slice(0, 3).join(''))) return false
  if (lines.length === 1) return true
  const opener = lines[0].trimStart()[0]
  const isWhole = (line: string): boolean => line.trimStart()[0] === opener && /[}\]]\s*$/.test(line)
  return !isWhole(lines[0]) && !lines.slice(1, 3).every((line) => line[0] === opener && isWhole(line))
}

/** One JSON document that holds a list of rows, or a list for each column. Its "lines" are the rows, counted from 1. */
export class JsonDocumentReader implements RecordReader {
  readonly columns: ColumnPlan[]
  private readonly records: JsonLinesReader
  private readonly lines: TextLine[] = []

  constructor(private readonly notes: TableNotes) {
    this.records = new JsonLinesReader(notes)
    this.columns = this.records.columns
  }

  read(lines: TextLine[]): TableRow[] {
    for (const line of lines) if (!REMARK.test(line.text)) this.lines.push(line)
    return []
  }

  finish(): TableRow[] {
    const document = parseKeepingDigits(this.lines.map(({ text }) => text).join('\n'))
    if (!isFields(document)) {
      // The head of a file cannot tell a document on one line from JSON Lines with very long ones.
      if (parseKeepingDigits(this.lines[0].text)) return [...this.records.read(this.lines), ...this.records.finish()]
      throw refusal('is cut short, or is not JSON', 'Export it again.')
    }
    if (document.format === DESCRIPTION_FORMAT)
      throw refusal('only describes an exported CSV', 'Import the CSV, and keep this file beside it.')
    const { rows, names = [], units = [] } = this.findTable(document, 0) ?? asOneRow(document)
    for (const [index, name] of names.entries()) this.records.declare(name, units[index] ?? '')
    return rows.map((fields, at) => this.records.rowOf(fields, at + 1))
  }

  private findTable(value: Fields, depth: number): JsonTable | undefined {
    if (Array.isArray(value)) return value.length > 0 && value.every(isFields) ? fromRows(value) : undefined
    const known = fromEdgeImpulse(value) ?? fromNamedRows(value) ?? this.fromColumns(value)
    if (known || depth === SEARCHED_DEPTH) return known
    const tables = Object.entries(value).flatMap(([key, inner]) => {
      const table = isFields(inner) && this.findTable(inner, depth + 1)
      return table ? { key, table } : []
    })
    const [longest, ...others] = tables.sort((one, other) => other.table.rows.length - one.table.rows.length)
    for (const { key } of others) this.leaveOut(key)
    return longest?.table
  }

  /** Lists of one length or, as pandas writes by default, objects keyed by row number. */
  private fromColumns(fields: Fields): JsonTable | undefined {
    const isColumn = (value: unknown): value is Fields =>
      isFields(value) && Object.entries(value).every(([key, cell]) => /^\d+$/.test(key) && !isFields(cell))
    const columns = Object.entries(fields).flatMap(([name, value]) =>
      isColumn(value) ? { name, cells: Object.values(value) } : [],
    )
    const rowCount = columns.reduce((most, { cells }) => Math.max(most, cells.length), 0)
    const holdsLonger = (value: unknown): boolean =>
      isFields(value) && (Array.isArray(value) ? value.length > rowCount : Object.values(value).some(holdsLonger))
    if (rowCount < 2 || Object.values(fields).some(holdsLonger)) return undefined
    const kept = columns.filter(({ cells }) => cells.length === rowCount)
    const names = kept.map(({ name }) => name)
    for (const key of Object.keys(fields)) if (!names.includes(key)) this.leaveOut(key)
    const rows = Array.from({ length: rowCount }, (_, row) => kept.map(({ cells }) => cells[row]))
    return fromRows(rows, names)
  }

  private leaveOut(key: string): void {
    this.notes.add('beside', () => `Left out ${quote(key)}, which is not part of the document's longest table`, true)
  }
}

function fromRows(rows: unknown[], headings: string[] = [], units?: string[]): JsonTable {
  const names = uniqueNames(headings.map((heading, index) => heading.trim() || `c${index + 1}`))
  const named = (cells: unknown[]): Fields =>
    Object.fromEntries(cells.map((cell, index) => [names[index] ?? `c${index + 1}`, cell]))
  return { names, units, rows: rows.map((row) => (isFields(row) && !Array.isArray(row) ? row : named([row].flat()))) }
}

function fromNamedRows(fields: Fields): JsonTable | undefined {
  const { data: table } = namedRows.safeParse(fields)
  return table && fromRows(table.data, table.columns)
}

function fromEdgeImpulse(fields: Fields): JsonTable | undefined {
  const { data: payload } = edgeImpulsePayload.safeParse(fields)
  if (!payload) return undefined
  const { interval_ms: intervalMs, sensors, values } = payload
  const rows = values.map((row, at) => {
    const cells = [row].flat()
    if (cells.length === sensors.length) return [tidy((at * intervalMs) / 1000), ...cells]
    throw refusal(`has ${cells.length} values for ${sensors.length} sensors in row ${at + 1}`, 'Export it again.')
  })
  return fromRows(rows, ['time', ...sensors.map(({ name }) => name)], ['s', ...sensors.map(({ units }) => units)])
}

/** A file of JSON Lines may have just one. */
function asOneRow(document: Fields): JsonTable {
  if (!Array.isArray(document)) return { rows: [document] }
  throw refusal('holds no list of rows', 'Save one object for each row.')
}

function refusal(cause: string, remedy: string): OaklingError {
  return new OaklingError('json-document', `This JSON document ${cause}.`, remedy)
}
