import { OaklingError } from '../../errors'
import { MAX_NAME_LENGTH } from '../../fields'
import type { Label } from '../../labels/label'
import { isInBrackets, readNumber, unguardText } from '../cells'
import { refuseGarbled } from '../delimited/row-filter'
import type { DescribedSession } from '../exported/export-description'
import { examplesIn, labelCells, NO_LABEL, type Example } from '../exported/label-cells'
import { quote, type TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'

/** More different values than this are measurements, not classes. */
const MAX_LABEL_NAMES = 200
/** All labels are stored in the import's last commit, which a recording would have to wait for. */
const MAX_LABEL_RUNS = 100_000

/** Consecutive rows with one value in the label column, from the time of the first to that of the last. */
type LabelRun = Pick<Label, 'name' | 'polarity' | 'startS' | 'endS'>
export type TableLabel = LabelRun & Partial<Pick<Label, 'classSet' | 'note' | 'author'>>

export interface LabelPlan {
  column: number
  /** The cells are as an export writes them, with overlaps and negatives. Otherwise each is one class. */
  isExported: boolean
  /** The exact labels, which are taken if the cells are still those that they give. */
  described?: DescribedSession['labels']
}

export class LabelRuns {
  private readonly runs: LabelRun[] = []
  private readonly names = new Set<string>()
  private open: LabelRun[] = []
  private lastS = -Infinity
  private lastCell = ''
  private areClasses = true
  private describedCell: ((timeS: number) => string) | undefined

  constructor(
    private readonly column: ColumnPlan,
    private readonly plan: LabelPlan,
    private readonly notes: TableNotes,
  ) {
    this.describedCell = plan.described && labelCells(plan.described)
  }

  /** A blank cell ends a run and starts none. */
  push(rows: TableRow[], timesS: Float64Array): void {
    for (const [at, { line, cells }] of rows.entries()) {
      const cell = cells[this.plan.column]
      if (this.describedCell && this.describedCell(timesS[at]) !== cell) {
        this.describedCell = undefined
        this.notes.add(
          'relabelled',
          () => `The labels differ from the export's description on line ${line}, so they are read from the rows`,
        )
      }
      if (cell !== this.lastCell) this.change(cell, timesS[at], line)
      for (const run of this.open) run.endS = timesS[at]
    }
    this.lastS = timesS.at(-1) ?? this.lastS
  }

  /** Values that never overlap and are all positive exclude each other, as the classes of the column's name. */
  labels(): TableLabel[] {
    // Rows may have been deleted since the export.
    if (this.describedCell) return this.plan.described!.filter(({ startS }) => startS <= this.lastS)
    if (this.areClasses) return this.runs.map((run) => ({ ...run, classSet: this.column.name }))
    this.notes.add(
      'exported-labels',
      () => `Read ${quote(this.column.name)} as Oakling exports it: "a + b" is two labels, and "not a" a negative one`,
    )
    return this.runs
  }

  private change(cell: string, timeS: number, line: number): void {
    refuseGarbled(cell, line)
    const examples = this.examplesOf(cell)
    if (examples.length > 1 || examples[0]?.polarity === 'negative') this.areClasses = false
    const before = this.open
    this.lastCell = cell
    this.open = examples.map(
      (example) =>
        before.find(({ name, polarity }) => name === example.name && polarity === example.polarity) ??
        this.start(example, timeS, line),
    )
    if (!this.plan.isExported && before[0]?.endS === timeS && this.open.length > 0 && this.open[0] !== before[0]) {
      this.notes.add(
        'label-overlap',
        () => `The label changes on line ${line} but the time does not, so two labels overlap`,
      )
    }
  }

  private start({ name, polarity }: Example, timeS: number, line: number): LabelRun {
    if (name.length > MAX_NAME_LENGTH) throw this.refusal(line, `a value of more than ${MAX_NAME_LENGTH} characters`)
    if (this.names.add(name).size > MAX_LABEL_NAMES && !this.describedCell)
      throw this.refusal(line, `over ${MAX_LABEL_NAMES} different values`)
    if (this.runs.length === MAX_LABEL_RUNS) throw this.refusal(line, `over ${MAX_LABEL_RUNS} runs`)
    const run = { name, polarity, startS: timeS, endS: timeS }
    this.runs.push(run)
    return run
  }

  private examplesOf(cell: string): Example[] {
    if (NO_LABEL.test(cell)) return []
    const text = unguardText(cell).normalize()
    if (this.plan.isExported) return examplesIn(text)
    const value =
      this.column.kind === 'number' && !isInBrackets(cell) ? readNumber(cell, this.column.thousands) : undefined
    if (value !== undefined && !Number.isFinite(value)) return []
    return [{ name: value === undefined ? text : String(value), polarity: 'positive' }]
  }

  private refusal(line: number, found: string): OaklingError {
    return new OaklingError(
      'table-labels',
      `By line ${line}, the label column ${quote(this.column.name)} has ${found}.`,
      'Choose the column that holds the class of each row.',
    )
  }
}
