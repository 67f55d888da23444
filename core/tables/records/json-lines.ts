import { quote, type TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'
import { addColumn, malformedLine, noteCutRow, type RecordReader, type TextLine } from './records'

const MAX_DEPTH = 16
/** Long numbers become strings to keep every digit of a stamp, and so does `NaN`, which Python and boards print. */
const STRING_OR_UNSAFE_NUMBER = /("(?:[^"\\]|\\.)*"?)|-?\b(?:nan|infinity|inf|ovf|\d[\d.]{15,}(?:e[+-]?\d+)?)\b/gi

/** One object a line. Nested keys and array positions are joined by dots. */
export class JsonLinesReader implements RecordReader {
  readonly columns: ColumnPlan[] = []
  private readonly indexes = new Map<string, number>()
  /** A broken line is harmless only if it proves to be the last. */
  private broken: TextLine | undefined

  constructor(private readonly notes: TableNotes) {}

  read(lines: TextLine[]): TableRow[] {
    return lines.flatMap((source) => {
      const { line, text } = source
      if (text.trim() === '') return []
      if (this.broken)
        throw malformedLine(this.broken.line, `is not a complete JSON object: ${quote(this.broken.text)}`)
      const record = text.trimStart().startsWith('{') && (parseKeepingDigits(text) as object | undefined)
      if (!record) {
        this.broken = source
        return []
      }
      return this.rowOf(record, line)
    })
  }

  declare(name: string, unit: string): void {
    this.indexes.set(name.normalize(), addColumn(this.columns, 1, name.normalize(), 'blank', unit))
  }

  rowOf(record: object, line: number): TableRow {
    const row: TableRow = { line, cells: this.columns.map(() => '') }
    this.flatten(row, '', record, 0)
    return row
  }

  finish(): TableRow[] {
    if (this.broken) noteCutRow(this.notes, this.broken.line)
    return []
  }

  private flatten(row: TableRow, prefix: string, record: object, depth: number): void {
    if (depth === MAX_DEPTH) throw malformedLine(row.line, `is nested more than ${MAX_DEPTH} deep`)
    for (const [key, value] of Object.entries(record) as [string, object | string | number | boolean | null][]) {
      if (value === null) continue
      const name = (prefix + key).normalize() || 'value'
      if (typeof value === 'object') {
        this.flatten(row, `${name}.`, value, depth + 1)
        continue
      }
      const index = this.indexes.get(name) ?? addColumn(this.columns, row.line, name, 'blank')
      this.indexes.set(name, index)
      if (row.cells[index]) throw malformedLine(row.line, `has two values for ${quote(name)}`)
      row.cells[index] = String(typeof value === 'boolean' ? Number(value) : value).trim()
    }
  }
}

/** Undefined where the text is not JSON. */
export function parseKeepingDigits(text: string): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_UNSAFE_NUMBER, (number, quoted?: string) => quoted ?? `"${number}"`))
  } catch {
    return undefined
  }
}
