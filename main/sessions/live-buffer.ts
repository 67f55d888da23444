import type { LiveState } from '../../core/sessions/traces'
import type { RowBatch, SessionEvent } from '../../core/signals/batch'
import type { Channel } from '../../core/signals/channel'
import { GapFinder } from '../../core/signals/gaps'
import { BLOCK_ROWS, LEVEL_ROWS, SUMMARIES_PER_PAGE } from '../../core/signals/pages'
import { Series } from '../../core/signals/series'
import { SeriesWriter } from '../../core/signals/series-writer'
import type { Signals } from '../../core/signals/signals'
import { LiveMarks } from './live-marks'

/** 32 MB of doubles: seven minutes of 8 channels at 1 kHz. */
const KEPT_VALUES = 4 * 1024 * 1024
const MIN_KEPT_BLOCKS = 2
const KEPT_EVENTS = 500

/** A series in memory, in the same pages as on disk. */
class LiveSeries {
  readonly writer: SeriesWriter
  readonly words: string[] = []
  private readonly levels = LEVEL_ROWS.map(() => new Map<number, Float64Array>())

  constructor(startRow: number) {
    this.writer = new SeriesWriter(
      (level, position, values) => this.levels[level].set(position, values.slice()),
      startRow,
    )
  }

  open(rowCount: number): Series {
    this.writer.flush(false)
    return new Series((level, position) => this.levels[level].get(position), rowCount)
  }

  forgetBefore(row: number): void {
    this.levels.forEach((pages, level) => {
      const pageRows = level === 0 ? BLOCK_ROWS : LEVEL_ROWS[level] * SUMMARIES_PER_PAGE
      for (const position of pages.keys()) if ((position + 1) * pageRows <= row) pages.delete(position)
    })
  }
}

/** The recent past of the connected devices, whether or not they are being recorded. */
export class LiveBuffer {
  /** The latest, for the console. */
  events: SessionEvent[] = []
  marks = new LiveMarks()
  /** Where there are several devices, the name of the one that is driven. */
  drivenDevice = ''
  /** While there is one, rows are appended as they are decoded, and it is called with them. It must not keep them. */
  follower: ((batch: RowBatch) => void) | undefined
  private channels: Channel[] = []
  private time = new LiveSeries(0)
  private columns: LiveSeries[] = []
  private gaps = new GapFinder()
  private rowCount = 0
  private firstRow = 0
  private epoch = 0

  constructor(private readonly keptValues = KEPT_VALUES) {}

  append(batch: RowBatch): void {
    if (batch.channels.length > 0) this.channels = batch.channels
    this.time.writer.append(batch.timesS)
    batch.columns.forEach((values, index) =>
      (this.columns[index] ??= new LiveSeries(this.rowCount)).writer.append(values),
    )
    for (const { channelIndex, code, text } of batch.words) this.columns[channelIndex].words[code] = text
    const events = [...this.gaps.push(batch), ...this.gaps.settle(), ...batch.events]
    if (events.length > 0) this.events = [...this.events, ...events].slice(-KEPT_EVENTS)
    this.marks.add(events)
    this.rowCount += batch.timesS.length
    this.follower?.(batch)

    const keptBlocks = Math.max(MIN_KEPT_BLOCKS, Math.floor(this.keptValues / BLOCK_ROWS / (this.columns.length + 1)))
    const firstRow = (Math.floor(this.rowCount / BLOCK_ROWS) - keptBlocks) * BLOCK_ROWS
    if (firstRow <= this.firstRow) return
    this.firstRow = firstRow
    for (const series of [this.time, ...this.columns]) series.forgetBefore(firstRow)
  }

  /** Starts again from time 0. Channels that are kept stay on show until their next rows. */
  reset({ keepsChannels = false } = {}): void {
    this.events = []
    this.marks = new LiveMarks()
    if (!keepsChannels) this.channels = []
    this.time = new LiveSeries(0)
    this.columns = []
    this.gaps = new GapFinder()
    this.rowCount = this.firstRow = 0
    this.epoch++
  }

  /** Valid until the next append. */
  signals(): Signals {
    return this.signalsOf(this.channels)
  }

  /** As `signals`, but the driven device's channels have the names by which its profile knows them. */
  robotSignals(): Signals {
    return this.signalsOf(
      this.channels.map((each) =>
        each.device === this.drivenDevice ? { ...each, name: each.ownName ?? each.name } : each,
      ),
    )
  }

  /** Other devices' rows say nothing of whether the driven one is alive. */
  hasRobotRowsFrom(row: number): boolean {
    const fromRow = Math.max(row, this.firstRow)
    if (this.channels.every(({ device }) => !device)) return fromRow < this.rowCount
    return this.channels.some(({ device }, index) => {
      if (device !== this.drivenDevice) return false
      const summary = this.columns[index]?.open(this.rowCount).summarise(fromRow, this.rowCount)
      return summary !== undefined && (summary.invalidCount > 0 || !Number.isNaN(summary.last))
    })
  }

  private signalsOf(channels: Channel[]): Signals {
    const { rowCount, firstRow } = this
    const byName = new Map(channels.map(({ name }, index) => [name, this.columns[index]]))
    return {
      channels,
      firstRow,
      time: this.time.open(rowCount),
      series: (name) => byName.get(name)?.open(rowCount) ?? new Series(() => undefined, rowCount),
      words: (name) => byName.get(name)?.words ?? [],
    }
  }

  state(): LiveState {
    const time = this.time.open(this.rowCount)
    const [fromS, toS] = this.rowCount > 0 ? [time.at(this.firstRow), time.at(this.rowCount - 1)] : [0, 0]
    return { channels: this.channels, fromS, toS, epoch: this.epoch }
  }
}
