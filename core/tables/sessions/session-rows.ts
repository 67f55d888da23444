import type { RowBatch } from '../../signals/batch'
import { ABSENT, type Channel } from '../../signals/channel'
import { listed } from '../../wording'
import { unguardText } from '../cells'
import { numberReader } from '../column-readers'
import { noteWordyNumbers } from '../delimited/layout'
import type { TableNotes } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'
import { sourceClock, type SourceTime } from '../time/source-clock'
import { timeColumns } from '../time/time-plan'
import { Timeline } from '../time/timeline'
import { describeAssumption, type SessionPlan } from './session-plan'
import { spellingWatcher } from './spellings'

type CellReader = (row: TableRow, time: SourceTime | undefined) => number

/** Turns the rows of a table into the batches that a session is stored from. */
export class SessionRows {
  private readonly channels: Channel[]
  private readonly readers: CellReader[]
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
    if (assumption) notes.addOnce(assumption)
    noteWordyNumbers(columns, sample, notes)
    noteSetAside(columns, plan, notes)
    this.sourceTimeOf = time.kind === 'rate' ? undefined : sourceClock(time, columns)
    this.timeline = new Timeline(plan.keepsTimes, notes)
    this.channels = plan.channels.map(({ name, kind, unit, role }) => ({ name, kind, unit, role }))
    this.readers = plan.channels.map(({ column, kind }, channelIndex): CellReader => {
      if (time.kind === 'stamp' && column === time.column) return (_row, source) => source?.exactS ?? ABSENT
      if (kind === 'text') return this.wordReader(columns[column], column, channelIndex)
      return numberReader(columns[column], column, notes)
    })
  }

  /** The source time of the first row, unless the file's times are the session's as they stand. */
  get origin(): SourceTime | undefined {
    return this.timeline.origin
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

  private wordReader({ name }: ColumnPlan, index: number, channelIndex: number): CellReader {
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

/** Names the columns whose role is a guess that keeps them from learners. */
function noteSetAside(columns: ColumnPlan[], { time, label, channels }: SessionPlan, notes: TableNotes): void {
  const used = [label?.column, ...timeColumns(time)]
  for (const [role, what] of [
    ['clock', 'a clock'],
    ['auxiliary', 'a counter'],
  ]) {
    const names = channels
      .filter((channel) => channel.role === role && !used.includes(channel.column) && !columns[channel.column].role)
      .map(({ name }) => name)
    if (names.length === 0) continue
    notes.addOnce(`Took ${listed(names)} for ${what}, which is not used for training unless you choose it as a channel`)
  }
}
