import type { RowBatch, SessionEvent } from '../signals/batch'
import { ABSENT, type Channel, MAX_CHANNELS } from '../signals/channel'
import { GapFinder } from '../signals/gaps'
import { counted } from '../wording'
import { claimName } from './devices'

/** A row that is moved by less than a serial adapter's own delay gets no note. */
const NOTED_SHIFT_S = 0.02
const LEFT_OUT = -1

class Input {
  channels: Channel[] = []
  /** For each of its channels, the column in merged batches. */
  readonly columns: number[] = []
  readonly waiting: RowBatch[] = []
  /** The first row of the first waiting batch that has not been taken. */
  row = 0
  readonly gaps = new GapFinder()

  constructor(readonly device: string) {}

  get nextS(): number {
    return this.waiting.length > 0 ? this.waiting[0].timesS[this.row] : Infinity
  }

  countUpTo(untilS: number): number {
    const count = this.waiting.reduce((sum, { timesS }) => sum + timesS.findLastIndex((each) => each <= untilS) + 1, 0)
    return Math.max(0, count - this.row)
  }

  advance(): void {
    if (++this.row < this.waiting[0].timesS.length) return
    this.waiting.shift()
    this.row = 0
  }
}

/**
 * Makes one run of rows of those of several devices, in the order of their times. Each row stays a row, in which the
 * other devices' channels are absent. A row that comes after later ones have been taken gets the time of the last.
 */
export class RowMerger {
  private readonly inputs: Input[]
  private readonly columns: { input: Input; index: number }[] = []
  private words: RowBatch['words'] = []
  private events: SessionEvent[] = []
  private lastS = 0

  /** A live view judges each silence at once, and says nothing of the rows that it moves. */
  constructor(
    devices: string[],
    private readonly isLive = false,
  ) {
    this.inputs = devices.map((device) => new Input(device))
  }

  /** `place` is the device's in the list. The caller must not change the batch afterwards. */
  push(place: number, batch: RowBatch): void {
    const input = this.inputs[place]
    const events = [...batch.events, ...input.gaps.push(batch), ...(this.isLive ? input.gaps.settle() : [])]
    if (batch.channels.length > 0) input.channels = batch.channels
    for (let index = input.columns.length; index < input.channels.length; index++) {
      const hasRoom = this.columns.length < MAX_CHANNELS
      input.columns.push(hasRoom ? this.columns.push({ input, index }) - 1 : LEFT_OUT)
      if (hasRoom) continue
      const text = `${input.channels[index].name} is past the limit of ${MAX_CHANNELS} channels, and is left out.`
      events.push({ kind: 'dropped', timeS: this.lastS, text, count: 1 })
    }
    for (const word of batch.words) {
      const channelIndex = input.columns[word.channelIndex]
      if (channelIndex !== LEFT_OUT) this.words.push({ ...word, channelIndex })
    }
    if (!this.isLive) events.push(...this.noteOfLateRows(batch.timesS))
    this.addEvents(input, events)
    if (batch.timesS.length > 0) input.waiting.push(batch)
  }

  /** The waiting rows up to `untilS`, and every event so far. */
  take(untilS = Infinity): RowBatch {
    const { inputs } = this
    const count = inputs.reduce((sum, input) => sum + input.countUpTo(untilS), 0)
    const timesS = new Float64Array(count)
    const byteOffsets = new Float64Array(count)
    const columns = this.columns.map(() => new Float64Array(count).fill(ABSENT))
    for (let row = 0; row < count; row++) {
      let input = inputs[0]
      for (const other of inputs) if (other.nextS < input.nextS) input = other
      const [batch] = input.waiting
      timesS[row] = this.lastS = Math.max(this.lastS, input.nextS)
      byteOffsets[row] = batch.byteOffsets?.[input.row] ?? ABSENT
      for (let index = 0; index < batch.columns.length; index++) {
        if (input.columns[index] !== LEFT_OUT) columns[input.columns[index]][row] = batch.columns[index][input.row]
      }
      input.advance()
    }
    const [words, events] = [this.words.splice(0), this.events.splice(0)]
    return { channels: this.channels(), timesS, byteOffsets, columns, words, events, hasOwnGaps: true }
  }

  /** All that is left, as a session ends. */
  finish(): RowBatch {
    const batch = this.take()
    for (const input of this.inputs) {
      // A device may have fallen silent long before the others did.
      const gaps = input.gaps.push({ timesS: Float64Array.of(this.lastS), events: [] })
      this.addEvents(input, [...gaps, ...input.gaps.settle()])
    }
    return { ...batch, events: [...batch.events, ...this.events.splice(0)] }
  }

  private addEvents({ device }: Input, events: SessionEvent[]): void {
    for (const event of events) this.events.push({ ...event, device })
  }

  private noteOfLateRows(timesS: Float64Array): SessionEvent[] {
    const shiftS = this.lastS - timesS[0]
    if (!(shiftS > NOTED_SHIFT_S)) return []
    const rows = counted(timesS.findLastIndex((each) => each < this.lastS) + 1, 'row')
    const text = `${rows} arrived late, and got times up to ${shiftS.toFixed(2)} s too late. Use “Decode again” to correct the times.`
    return [{ kind: 'note', timeS: this.lastS, text, count: 1 }]
  }

  /** A name that two devices use gets the device's name in front, for both. */
  private channels(): Channel[] {
    const own = this.columns.map(({ input, index }) => ({ ...input.channels[index], device: input.device }))
    const byName = Map.groupBy(own, ({ name }) => name)
    const taken = new Set(byName.keys())
    return own.map((channel) =>
      byName.get(channel.name)!.length === 1
        ? channel
        : { ...channel, name: claimName(`${channel.device}_${channel.name}`, taken), ownName: channel.name },
    )
  }
}

/** Merges whole runs of batches. It reads on from the device that is furthest behind, so no row is ever late. */
export function* mergedBatches(devices: { name: string; batches: Iterator<RowBatch> }[]): Generator<RowBatch> {
  const merger = new RowMerger(devices.map(({ name }) => name))
  const reachedS = devices.map(() => -Infinity)
  for (let leastS = -Infinity; leastS < Infinity;) {
    const place = reachedS.indexOf(leastS)
    const next = devices[place].batches.next()
    if (!next.done) merger.push(place, next.value)
    reachedS[place] = next.done ? Infinity : (next.value.timesS.at(-1) ?? leastS)
    leastS = Math.min(...reachedS)
    yield leastS < Infinity ? merger.take(leastS) : merger.finish()
  }
}
