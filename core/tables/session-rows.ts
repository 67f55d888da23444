import type { RowBatch } from '../signals/batch'
import { ABSENT, INVALID, type Channel, type ChannelRole } from '../signals/channel'
import { readNumber, unguardText } from './cells'
import { noteWordyNumbers } from './layout'
import { quote, type TableNotes } from './notes'
import type { ColumnPlan, TableRow } from './plan'
import { refuseUndecodable } from './row-filter'
import { describeAssumption, type SessionPlan } from './session-plan'
import { sourceClock, type SourceTime } from './source-clock'
import { spellingWatcher } from './spellings'
import { clockRank } from './time-plan'
import { Timeline } from './timeline'

/** Seconds that begin below this already count from the session's start, as in our own exports. */
const OWN_START_WITHIN_S = 10
const COUNTER_NAME = /(?:^|[\W_])(?:seq|index|idx|row)$/i

/** Turns the rows of a table into the batches that a session is stored from. */
export class SessionRows {
  readonly channels: Channel[] = []
  /** The source time of the first row, unless the file's times are the session's as they stand. */
  readonly origin: SourceTime | undefined
  private readonly readers: ((row: TableRow, time: SourceTime | undefined) => number)[] = []
  private readonly sourceTimeOf: ((row: TableRow) => SourceTime | undefined) | undefined
  private readonly timeline: Timeline
  private newWords: RowBatch['words'] = []
  private rowCount = 0

  constructor(
    columns: ColumnPlan[],
    private readonly plan: SessionPlan,
    sample: TableRow[],
    private readonly notes: TableNotes,
  ) {
    const { time } = plan
    const assumption = describeAssumption(time, columns)
    if (assumption) notes.add('assumed', () => assumption)
    noteWordyNumbers(columns, sample, notes)
    this.sourceTimeOf = time.kind === 'rate' ? undefined : sourceClock(time, columns)
    const times = sample.flatMap((row) => this.sourceTimeOf?.(row) ?? [])
    const firstS = times[0]?.exactS ?? 0
    const ownTimes = time.kind === 'number' && time.unit === 's' && firstS >= 0 && firstS < OWN_START_WITHIN_S
    const stepsBack = times.some(({ exactS }, at) => at > 0 && exactS < times[at - 1].exactS)
    this.origin = ownTimes ? undefined : times[0]
    this.timeline = new Timeline(this.origin, notes)
    for (const [index, column] of columns.entries()) {
      if (plan.omitted.includes(index) || (time.kind === 'stamp' && index === time.dateColumn)) continue
      if (time.kind === 'stamp' && index === time.column) {
        this.channels.push({ name: column.name, kind: 'number', unit: 's', role: 'clock' })
        this.readers.push((_row, source) => source?.exactS ?? ABSENT)
      } else if (time.kind === 'number' && index === time.column) {
        if (!ownTimes || stepsBack) this.addColumn({ ...column, unit: time.unit }, index, 'clock')
      } else {
        // pandas and R write their row numbers first, under no name.
        const numbersRows = index === 0 && !column.heading && columns.some(({ heading }) => heading)
        this.addColumn(
          column,
          index,
          index === plan.labelColumn || numbersRows ? 'auxiliary' : roleOf(column, index, sample),
        )
      }
    }
  }

  batch(rows: TableRow[]): RowBatch {
    const { time } = this.plan
    const timesS = new Float64Array(rows.length)
    const columns = this.readers.map(() => new Float64Array(rows.length))
    for (const [at, row] of rows.entries()) {
      const source = this.sourceTimeOf?.(row)
      timesS[at] = time.kind === 'rate' ? (this.rowCount + at) / time.hz : this.timeline.place(source, row.line)
      for (let index = 0; index < columns.length; index++) columns[index][at] = this.readers[index](row, source)
    }
    this.rowCount += rows.length
    const words = this.newWords
    this.newWords = []
    return { channels: this.channels, timesS, columns, words, events: [] }
  }

  private addColumn(column: ColumnPlan, index: number, role: ChannelRole): void {
    const isText = column.kind === 'text' || column.kind === 'stamp'
    this.readers.push(isText ? this.wordReader(column, index, this.channels.length) : this.numberReader(column, index))
    this.channels.push({ name: column.name, kind: isText ? 'text' : 'number', unit: column.unit, role })
  }

  private numberReader({ name, thousands }: ColumnPlan, index: number): (row: TableRow) => number {
    return ({ line, cells }) => {
      const value = readNumber(cells[index], thousands)
      if (value !== undefined) return value
      const describe = (): string =>
        `Line ${line} has ${quote(cells[index])} among the numbers of ${quote(name)}; it is stored as no reading`
      this.notes.add(`stray ${index}`, describe, true)
      return INVALID
    }
  }

  private wordReader({ name }: ColumnPlan, index: number, channelIndex: number): (row: TableRow) => number {
    const watchSpelling = spellingWatcher(name, this.notes)
    const codes = new Map<string, number>()
    let lastCell = ''
    let lastCode = ABSENT
    return (row) => {
      if (row.cells[index] === lastCell) return lastCode
      const text = unguardText(row.cells[index]).normalize()
      if (text === '') return ABSENT
      let code = codes.get(text)
      if (code === undefined) {
        refuseUndecodable(row)
        watchSpelling(text, row.line)
        code = codes.size
        codes.set(text, code)
        this.newWords.push({ channelIndex, code, text })
      }
      lastCell = row.cells[index]
      lastCode = code
      return code
    }
  }
}

/** Clocks and counters would let a learner recite when a label was given, so they are set apart from sensors. */
export function roleOf(column: ColumnPlan, index: number, sample: TableRow[]): ChannelRole {
  if (clockRank(column, index, sample) > 0) return 'clock'
  return COUNTER_NAME.test(column.name) ? 'auxiliary' : 'sensor'
}
