import { OaklingError } from '../errors'
import { readNumber, unguardText } from './cells'
import { quote } from './notes'
import type { ColumnPlan, TableRow } from './plan'

/** More different values than this are measurements, not classes. */
export const MAX_LABEL_NAMES = 200

/** Consecutive rows with one value in the label column, from the time of the first to that of the last. */
export interface LabelRun {
  name: string
  startS: number
  endS: number
}

export class LabelRuns {
  readonly names = new Set<string>()
  private open: LabelRun | undefined

  constructor(
    private readonly column: ColumnPlan,
    private readonly index: number,
  ) {}

  /** Returns the runs that these rows end. A blank cell ends a run and starts none. */
  push(rows: TableRow[], timesS: Float64Array): LabelRun[] {
    const ended: LabelRun[] = []
    for (const [at, row] of rows.entries()) {
      const name = this.nameOf(row.cells[this.index]!)
      if (this.open?.name !== name) ended.push(...this.finish())
      if (name === '') continue
      this.open ??= { name, startS: timesS[at]!, endS: 0 }
      this.open.endS = timesS[at]!
      if (this.names.add(name).size > MAX_LABEL_NAMES) throw this.tooManyNames(row.line)
    }
    return ended
  }

  finish(): LabelRun[] {
    const { open } = this
    this.open = undefined
    return open ? [open] : []
  }

  private nameOf(cell: string): string {
    if (/^(?:NA|#?N\/A|NaN|\?)$/.test(cell)) return ''
    const value = this.column.kind === 'number' ? readNumber(cell, this.column.thousands) : undefined
    if (value === undefined) return unguardText(cell).normalize()
    return Number.isFinite(value) ? String(value) : ''
  }

  private tooManyNames(line: number): OaklingError {
    return new OaklingError(
      'table-labels',
      `By line ${line}, the label column ${quote(this.column.name)} has more than ${MAX_LABEL_NAMES} different values.`,
      'Choose the column that holds the class of each row.',
    )
  }
}
