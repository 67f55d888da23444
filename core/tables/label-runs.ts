import { MAX_NAME_LENGTH } from '../api/contract'
import { OaklingError } from '../errors'
import { readNumber, unguardText } from './cells'
import { quote, type TableNotes } from './notes'
import type { ColumnPlan, TableRow } from './plan'

/** More different values than this are measurements, not classes. */
export const MAX_LABEL_NAMES = 200
/** All labels are stored in the import's last commit, which a recording would have to wait for. */
export const MAX_LABEL_RUNS = 100_000

/** Consecutive rows with one value in the label column, from the time of the first to that of the last. */
export interface LabelRun {
  name: string
  startS: number
  endS: number
}

export class LabelRuns {
  readonly runs: LabelRun[] = []
  private readonly names = new Set<string>()
  private open: LabelRun | undefined

  constructor(
    private readonly column: ColumnPlan,
    private readonly index: number,
    private readonly notes: TableNotes,
  ) {}

  /** A blank cell ends a run and starts none. */
  push(rows: TableRow[], timesS: Float64Array): void {
    for (const [at, row] of rows.entries()) {
      const name = this.nameOf(row.cells[this.index])
      if (this.open?.name === name) this.open.endS = timesS[at]
      else this.open = name === '' ? undefined : this.start(name, timesS[at], row.line)
    }
  }

  private start(name: string, timeS: number, line: number): LabelRun {
    if (name.length > MAX_NAME_LENGTH) throw this.refusal(line, `a value of more than ${MAX_NAME_LENGTH} characters`)
    if (this.names.add(name).size > MAX_LABEL_NAMES)
      throw this.refusal(line, `over ${MAX_LABEL_NAMES} different values`)
    if (this.runs.length === MAX_LABEL_RUNS) throw this.refusal(line, `over ${MAX_LABEL_RUNS} runs`)
    if (this.runs.at(-1)?.endS === timeS) {
      this.notes.add(
        'label-overlap',
        () => `The label changes on line ${line} while time stands still, so two labels overlap`,
      )
    }
    const run = { name, startS: timeS, endS: timeS }
    this.runs.push(run)
    return run
  }

  private nameOf(cell: string): string {
    if (/^(?:NA|#?N\/A|NaN|\?)$/.test(cell)) return ''
    const value = this.column.kind === 'number' ? readNumber(cell, this.column.thousands) : undefined
    if (value === undefined) return unguardText(cell).normalize()
    return Number.isFinite(value) ? String(value) : ''
  }

  private refusal(line: number, found: string): OaklingError {
    return new OaklingError(
      'table-labels',
      `By line ${line}, the label column ${quote(this.column.name)} has ${found}.`,
      'Choose the column that holds the class of each row.',
    )
  }
}
