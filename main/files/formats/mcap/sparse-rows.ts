import { OaklingError } from '../../../../core/errors'
import type { RowBatch, SessionEvent } from '../../../../core/signals/batch'
import { ABSENT, INVALID, MAX_CHANNELS, type Channel } from '../../../../core/signals/channel'
import { quote, type TableNotes } from '../../../../core/tables/notes'

const ROWS_PER_BATCH = 1024
const CLOCK_FIELD = /(?:^|[._])(?:stamp|timestamp|time)(?:\.(?:secs?|nsecs?|nanosec|remainder))?$/i
const BOOKKEEPING_FIELD = /\.(?:seq|frame_id|child_frame_id)$|covariance\[\d+\]$/

interface Column {
  index: number
  codes: Map<string, number>
  values: Float64Array
}

/** Gathers rows that each name some of the channels into batches. */
export class SparseRows {
  events: SessionEvent[] = []
  readonly channels: Channel[] = []
  private readonly columns = new Map<string, Column>()
  private timesS: number[] = []
  private words: RowBatch['words'] = []

  constructor(private readonly notes: TableNotes) {}

  get isFull(): boolean {
    return this.timesS.length === ROWS_PER_BATCH || this.events.length >= ROWS_PER_BATCH
  }

  declare(channel: Channel): Column {
    if (this.channels.length === MAX_CHANNELS) {
      const message = `With ${quote(channel.name)}, the topics have over ${MAX_CHANNELS} fields.`
      throw new OaklingError('mcap-channels', message, 'Choose fewer topics.')
    }
    const values = new Float64Array(ROWS_PER_BATCH).fill(ABSENT)
    const column: Column = { index: this.channels.push(channel) - 1, codes: new Map(), values }
    this.columns.set(channel.name, column)
    return column
  }

  /** Puts a value in the row that the next `endRow` completes. */
  readonly set = (name: string, value: number | string): void => {
    const kind = typeof value === 'string' ? 'text' : 'number'
    const column = this.columns.get(name) ?? this.declare({ name, kind, unit: '', role: roleOfField(name) })
    const isSameKind = this.channels[column.index].kind === kind
    if (!isSameKind && value !== INVALID) {
      const describe = (): string =>
        `${quote(name)} mixes numbers and text; values of the kind that came second are stored as missing`
      this.notes.add(`mixed ${name}`, describe, true)
    }
    const stored = typeof value === 'string' && isSameKind ? this.codeOf(column, value) : Number(value)
    column.values[this.timesS.length] = isSameKind && Number.isFinite(stored) ? stored : INVALID
  }

  endRow(timeS: number): void {
    this.timesS.push(timeS)
  }

  take(): RowBatch {
    const { channels, timesS, words, events } = this
    const columns = [...this.columns.values()].map(({ values }) => values.slice(0, timesS.length))
    for (const { values } of this.columns.values()) values.fill(ABSENT)
    this.timesS = []
    this.words = []
    this.events = []
    return { channels, timesS: Float64Array.from(timesS), columns, words, events }
  }

  private codeOf({ codes, index }: Column, text: string): number {
    if (!codes.has(text)) {
      this.words.push({ channelIndex: index, code: codes.size, text })
      codes.set(text, codes.size)
    }
    return codes.get(text)!
  }
}

function roleOfField(name: string): Channel['role'] {
  return CLOCK_FIELD.test(name) ? 'clock' : BOOKKEEPING_FIELD.test(name) ? 'auxiliary' : 'sensor'
}
