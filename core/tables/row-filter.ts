import { OaklingError } from '../errors'
import { isComment } from './layout'
import { quote, type TableNotes } from './notes'
import type { TablePlan, TableRow } from './plan'
import { holdsValue, isFilled, kindOfCell } from './separator'

/** Lets through the rows of data, each as wide as the plan. What it skips is noted; what it can't place is refused. */
export class RowFilter {
  private readonly valueColumns: number[]
  private readonly repeats: Set<string>
  /** A short row is harmless only if it proves to be the last. */
  private shortRow: TableRow | undefined

  constructor(
    private readonly plan: TablePlan,
    private readonly notes: TableNotes,
  ) {
    const { columns, preamble, headerLines } = plan
    this.valueColumns = [...columns.keys()].filter((index) => ['number', 'stamp'].includes(columns[index].kind))
    this.repeats = new Set(preamble.map((row) => row.cells.join()))
    if (columns.filter(({ heading }) => holdsValue(heading)).length * 2 > columns.length) {
      notes.add('header', () => `Line ${headerLines[0]} is taken as the header, though it holds mostly numbers`)
    }
    for (const row of preamble) {
      if (headerLines.includes(row.line)) refuseUndecodable(row)
      else notes.add('title', () => `Skipped line ${row.line}, above the table: ${quoteRow(row)}`)
    }
  }

  accepts(row: TableRow): boolean {
    const { line, cells } = row
    const width = this.plan.columns.length
    if (row.cut) return this.holdBack(row)
    if (!isFilled(row)) return this.skip('empty', () => `Skipped the empty line ${line}`)
    if (isComment(row)) return this.skip('comment', () => `Skipped the comment on line ${line}`)
    if (!this.valueColumns.some((index) => holdsValue(cells[index] ?? ''))) {
      if (this.repeats.has(cells.join()))
        return this.skip('repeat', () => `Skipped the repeated header on line ${line}`)
      this.refuseOtherHeader(row)
      if (this.isProse(row))
        return this.skip('prose', () => `Skipped line ${line}, which is no data: ${quoteRow(row)}`, true)
    }
    if (this.shortRow) throw this.wrongWidth(this.shortRow)
    if (cells.length > width && cells.slice(width).some(Boolean)) throw this.wrongWidth(row)
    if (cells.length < width && !this.plan.ragged) return this.holdBack(row)
    while (cells.length < width) cells.push('')
    return true
  }

  finish(): void {
    const row = this.shortRow
    if (row) this.skip('cut', () => `Left out the last row, on line ${row.line}, which is cut short`, true)
  }

  private holdBack(row: TableRow): false {
    if (this.shortRow) throw this.wrongWidth(this.shortRow)
    this.shortRow = row
    return false
  }

  private skip(topic: string, describe: () => string, lossy = false): false {
    this.notes.add(topic, describe, lossy)
    return false
  }

  private isProse({ cells }: TableRow): boolean {
    const [first] = this.valueColumns
    if (first === undefined) return false
    if (cells.length < this.plan.columns.length) return !this.plan.ragged || kindOfCell(cells[first] ?? '') === 'text'
    const words = cells.filter((cell) => kindOfCell(cell) === 'text').length
    return kindOfCell(cells[first]) === 'text' && (this.valueColumns.length > 1 || words === 1)
  }

  /** The rows under a header in another order would land in the wrong columns. */
  private refuseOtherHeader({ line, cells }: TableRow): void {
    const headings = this.plan.columns.map((column) => column.heading)
    const known = cells.filter((cell) => cell && headings.includes(cell)).length
    if (known * 2 < headings.length || this.valueColumns.length === 0) return
    if (this.valueColumns.every((index) => cells[index] === headings[index])) return
    throw new OaklingError(
      'table-malformed',
      `Line ${line} starts a second table with other columns.`,
      'Save each table as a file of its own.',
    )
  }

  private wrongWidth(row: TableRow): OaklingError {
    return new OaklingError(
      'table-malformed',
      `Line ${row.line} has ${row.cells.length} cells where the table has ${this.plan.columns.length}: ${quoteRow(row)}.`,
      'Mend or delete that line. A value that holds the separator needs quotes around it.',
    )
  }
}

function quoteRow(row: TableRow): string {
  return quote(row.cells.filter(Boolean).join(', '))
}

/** Bytes that are not UTF-8 arrive as U+FFFD; keeping them would garble names and merge different words. */
export function refuseUndecodable({ line, cells }: TableRow): void {
  const cell = cells.find((text) => text.includes('\ufffd'))
  if (cell === undefined) return
  throw new OaklingError(
    'table-encoding',
    `Line ${line} is not UTF-8 text: ${quote(cell)}.`,
    'Save the file as "CSV UTF-8".',
  )
}
