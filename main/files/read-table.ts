import { OaklingError } from '../../core/errors'
import { readNumber, unguardText } from '../../core/tables/cells'
import { noteWordyNumbers } from '../../core/tables/layout'
import { quote, TableNotes } from '../../core/tables/notes'
import type { ColumnPlan, TableRow } from '../../core/tables/plan'
import { refuseUndecodable } from '../../core/tables/row-filter'
import { spellingWatcher } from '../../core/tables/spellings'
import { dataRows, inspectTable, settleBlankColumns } from './table-file'

export interface TableColumn {
  name: string
  unit: string
  /** Null for a text column. A missing value is NaN. */
  numbers: Float64Array | null
  /** Every cell as written, trimmed. */
  texts: string[]
}

export interface Table {
  rowCount: number
  columns: TableColumn[]
  /** Sentences about lines that were skipped, for the user. */
  notes: string[]
}

/** Reads a whole table or log into memory. A stray word in a column of numbers is refused, with its line. */
export async function readTable(path: string): Promise<Table> {
  const file = await inspectTable(path)
  await settleBlankColumns(file)
  const notes = new TableNotes()
  const rows: TableRow[] = []
  for await (const chunk of dataRows(file, notes)) for (const row of chunk.rows) rows.push(row)
  noteWordyNumbers(file.plan.columns, file.sample, notes)
  rows.forEach(refuseUndecodable)
  const columns = file.plan.columns.map((column, index) => ({
    name: column.name,
    unit: column.unit,
    numbers: ['text', 'stamp'].includes(column.kind)
      ? null
      : Float64Array.from(rows, (row) => numberAt(row, index, column)),
    texts: rows.map((row) => unguardText(row.cells[index]).normalize()),
  }))
  for (const { name, texts } of columns.filter(({ numbers }) => !numbers)) {
    const watchSpelling = spellingWatcher(name, notes)
    texts.forEach((text, at) => watchSpelling(text, rows[at].line))
  }
  return { rowCount: rows.length, columns, notes: notes.list().map((note) => note.text) }
}

function numberAt({ line, cells }: TableRow, index: number, column: ColumnPlan): number {
  const value = readNumber(cells[index], column.thousands)
  if (value !== undefined) return Number.isFinite(value) ? value : NaN
  throw new OaklingError(
    'table-malformed',
    `Line ${line} has ${quote(cells[index])} in the column ${quote(column.name)}, which holds numbers.`,
    'Correct the cell, or leave it empty if the value is missing.',
  )
}
