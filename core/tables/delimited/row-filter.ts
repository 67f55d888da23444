import { OaklingError } from '../../errors'
import { listed } from '../../wording'
import { holdsValue, isFilled, kindOfCell } from '../cell-kinds'
import { numberText } from '../column-readers'
import { quote, type TableNotes } from '../notes'
import type { TablePlan, TableRow } from '../plan'
import { isComment } from './layout'
import { settleMarks } from './number-marks'
import { SEPARATOR_HINT } from './separator'

/** Starts a row that someone added under the readings in a spreadsheet. */
const SUMMARY_TITLE =
  /^(?:(?:grand |sub)?totals?|sum|mean|average|avg|median|min(?:imum)?|max(?:imum)?|std|st ?dev|sd|count)[.:]?$/i

/** Lets through the rows of data, each as wide as the plan. What it skips is noted; what it can't place is refused. */
export class RowFilter {
  private readonly valueColumns: number[]
  private readonly repeats: Set<string>
  /** The columns of numbers in which no decimal or thousands mark has come yet. */
  private unmarked: number[]
  private previous: TableRow | undefined
  /** A short row is harmless only if it proves to be the last. */
  private shortRow: TableRow | undefined

  constructor(
    private readonly plan: TablePlan,
    private readonly notes: TableNotes,
  ) {
    const { columns, preamble, headerLines } = plan
    this.valueColumns = [...columns.keys()].filter(
      (index) => ['number', 'stamp'].includes(columns[index].kind) && !columns[index].cellUnit,
    )
    this.unmarked = [...columns.keys()].filter(
      (index) => !columns[index].thousands && /number|blank/.test(columns[index].kind),
    )
    this.repeats = new Set(preamble.map((row) => row.cells.join()))
    if (columns.filter(({ heading }) => holdsValue(heading)).length * 2 > columns.length) {
      notes.add('header', () => `Line ${headerLines[0]} is taken as the header, though it holds mostly numbers`)
    }
    for (const row of preamble) {
      if (headerLines.includes(row.line)) this.noteStrayBytes(row)
      else if (!SEPARATOR_HINT.test(row.cells[0]))
        notes.add('title', () => `Skipped line ${row.line}, above the table: ${quoteRow(row)}`)
    }
    const unnamed = columns.filter(({ heading }, index) => !heading && index > 0).map(({ name }) => name)
    if (headerLines.length > 0 && unnamed.length > 0)
      notes.addOnce(`The header on line ${headerLines[0]} gives no name for ${listed(unnamed)}`)
  }

  accepts(row: TableRow): boolean {
    const { line, cells } = row
    const width = this.plan.columns.length
    if (row.cut) return this.holdBack(row)
    if (!isFilled(row)) return this.skip('empty', () => `Skipped the empty line ${line}`)
    if (isComment(row)) return this.skip('comment', () => `Skipped the comment on line ${line}`)
    if (this.valueColumns[0] === 0 && SUMMARY_TITLE.test(cells[0]))
      return this.skip('summary', () => `Skipped the summary on line ${line}: ${quoteRow(row)}`)
    if (!this.valueColumns.some((index) => holdsValue(cells[index] ?? ''))) {
      if (this.repeats.has(cells.join()))
        return this.skip('repeat', () => `Skipped the repeated header on line ${line}`)
      this.refuseOtherHeader(row)
      if (this.isProse(row))
        return this.skip('prose', () => `Skipped line ${line}, which is not data: ${quoteRow(row)}`, true)
    }
    if (this.shortRow) throw this.wrongWidth(this.shortRow)
    if (cells.length > width && cells.slice(width).some(Boolean)) throw this.wrongWidth(row)
    if (cells.length < width && !this.plan.ragged) return this.holdBack(row)
    while (cells.length < width) cells.push('')
    this.noteStrayBytes(row)
    this.watchMarks(row)
    return true
  }

  finish(): void {
    for (const { marksAssumed } of this.plan.columns) if (marksAssumed) this.notes.add('marks', () => marksAssumed)
    const row = this.shortRow
    if (row) this.skip('cut', () => `Left out the last row, on line ${row.line}, which is cut short`, true)
  }

  /** A counter may reach `1,000` far below the head of the file. */
  private watchMarks(row: TableRow): void {
    const { columns, delimiter } = this.plan
    for (const index of this.unmarked) {
      if (!row.cells[index].includes('.') && !row.cells[index].includes(',')) continue
      const column = columns[index]
      const written = [this.previous ?? row, row].map(({ line, cells }) => ({
        line,
        text: numberText(cells[index], column),
      }))
      const shown = new Set(
        columns.flatMap(({ thousands, marksAssumed }) => (thousands && !marksAssumed ? thousands : [])),
      )
      Object.assign(column, settleMarks(written, delimiter, shown.size === 1 ? [...shown][0] : ''))
      if (column.thousands) this.unmarked = this.unmarked.filter((other) => other !== index)
    }
    this.previous = row
  }

  private noteStrayBytes({ line, cells }: TableRow): void {
    const cell = cells.find((text) => text.includes('\ufffd'))
    if (cell === undefined) return
    this.notes.add(
      'encoding',
      () => `Line ${line} has a lost character in ${quote(cell)}; if the file is not UTF-8, save it as "CSV UTF-8"`,
    )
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
      'Correct or delete that line. A value that holds the separator needs quotes around it.',
    )
  }
}

function quoteRow(row: TableRow): string {
  return quote(row.cells.filter(Boolean).join(', '))
}

/** Bytes that are not UTF-8 arrive as U+FFFD. For a file of words alone, where nothing is left without them. */
export function refuseUndecodable({ line, cells }: TableRow): void {
  const cell = cells.find((text) => text.includes('\ufffd'))
  if (cell !== undefined) throw undecodable(cell, line)
}

/** A class keeps its identity without one accent. With most of its letters lost, it would merge with other classes. */
export function refuseGarbled(word: string, line: number): void {
  if (word.split('\ufffd').length - 1 > (word.match(/[a-z\d]/gi)?.length ?? 0)) throw undecodable(word, line)
}

function undecodable(cell: string, line: number): OaklingError {
  return new OaklingError(
    'table-encoding',
    `Line ${line} has lost characters, as in a file that is not UTF-8: ${quote(cell)}.`,
    'Save the original as "CSV UTF-8".',
  )
}
