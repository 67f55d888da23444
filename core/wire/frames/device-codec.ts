import type { Problem } from '../../errors'
import type { RowBatch } from '../../signals/batch'
import { type Codec, CUT_WINDOW_S, type DecoderCounts, type Decoding } from '../codec'
import type { Cell } from '../description/layout'
import { EventLog } from '../event-log'
import { type HeldCommand, SentCommands } from '../rows/sent-commands'
import { DeviceRows } from './device-rows'
import { readMotions } from './drive-messages'
import type { Splitter } from './splitter'

/** So many bytes and no row are more than a greeting. */
const TELLING_BYTES = 600
const TELLING_LOST_REPLIES = 5

export interface DeviceDecoding<State> extends Decoding {
  /** What earlier messages have settled. */
  state?: State
  command?: HeldCommand
  hasAnswered?: boolean
}

/** What the codecs of described devices share. Each reads its own messages into `rows`, and keeps `state` as plain JSON. */
export abstract class DeviceCodec<State> implements Codec {
  protected readonly log = new EventLog()
  protected readonly rows: DeviceRows
  protected readonly state: State
  protected readonly commands: SentCommands
  protected abstract readonly splitter: Splitter
  /** Undefined for a device that is not polled. */
  protected lostReplies: number | undefined
  /** Null once a read has come. */
  private cutBeforeS: number | null
  private receivedBytes = 0
  private lastRejection = ''
  /** `messageCount` when the port opened, or -1 where the codec before had been answered. */
  private countAtOpening: number

  constructor(
    protected readonly decoding: DeviceDecoding<State>,
    firstState: State,
    clock?: Cell,
  ) {
    this.rows = new DeviceRows(decoding, this.log, clock)
    this.state = structuredClone(decoding.state ?? firstState)
    this.commands = new SentCommands(decoding.command)
    this.cutBeforeS = decoding.cutBeforeS
    this.countAtOpening = decoding.hasAnswered ? -1 : 0
  }

  /** Forgets what does not outlast a gap. */
  protected abstract startAnew(): void

  get counts(): DecoderCounts {
    const { lostReplies } = this
    const { rejected, dropped } = this.log.counts
    return { ...this.rows.buffer.counts, rejected, dropped, ...(lostReplies !== undefined && { lostReplies }) }
  }

  get messageCount(): number {
    return this.rows.messageCount
  }

  get hasAnswered(): boolean {
    return this.messageCount > this.countAtOpening
  }

  latest(channel: string): number | undefined {
    return this.rows.latest(channel)
  }

  get problem(): Problem | undefined {
    if (this.rows.buffer.counts.rows > 0) return undefined
    const name = this.decoding.device?.name
    const remedy = 'Check that the right device is chosen, that it has power, and that the baud rate is correct.'
    if (this.receivedBytes >= TELLING_BYTES && this.log.counts.rejected + this.splitter.skippedBytes > 0) {
      return {
        code: 'wrong-device',
        message: `Bytes are arriving, but they do not match the format of ${name}. ${this.lastRejection}`.trim(),
        remedy,
      }
    }
    const isSilent = (this.lostReplies ?? 0) >= TELLING_LOST_REPLIES
    return isSilent ? { code: 'no-replies', message: `${name} does not answer.`, remedy } : undefined
  }

  push(bytes: Uint8Array, timeS: number): void {
    if (bytes.length === 0) return
    if (this.cutBeforeS !== null) this.splitter.mayBeCut = timeS < this.cutBeforeS
    this.cutBeforeS = null
    this.receivedBytes += bytes.length
    this.rows.beginRead(timeS)
    this.splitter.push(bytes, timeS)
    this.rows.endRead()
  }

  pushSent(bytes: Uint8Array, timeS: number): void {
    this.rows.beginRead(Math.max(timeS, this.log.nowS))
    const motions = readMotions(this.decoding, bytes)
    if (motions.length > 0) this.commands.push(motions, timeS)
    else this.noteSent(bytes)
    this.rows.endRead()
    this.splitter.expectEcho(bytes)
  }

  protected noteSent(_bytes: Uint8Array): void {}

  reopen(lostAtS: number, nowS: number, text: string): void {
    this.splitter.restart()
    this.closeRow()
    this.log.nowS = Math.max(this.log.nowS, nowS)
    this.log.addGap(lostAtS, nowS - lostAtS, text)
    this.cutBeforeS = nowS + CUT_WINDOW_S
    this.rows.startAnew()
    this.commands.stop(lostAtS)
    this.countAtOpening = this.messageCount
    this.startAnew()
  }

  drain(nowS: number): RowBatch {
    return { ...this.rows.drain(this.commands), events: this.log.drain(nowS) }
  }

  finish(): RowBatch {
    this.splitter.flush()
    this.closeRow()
    return this.drain(Infinity)
  }

  handOver(
    nowS: number,
    settings = this.decoding.settings,
  ): { decoding: DeviceDecoding<State>; unfinished: Uint8Array } {
    const isCut = this.splitter.mayBeCut || this.splitter.skippedBytes > 0
    const decoding = {
      device: this.decoding.device,
      cutBeforeS: isCut ? Number.MAX_VALUE : Math.max(0, (this.cutBeforeS ?? 0) - nowS),
      settings,
      channels: this.rows.table.known(),
      state: structuredClone(this.state),
      driving: this.decoding.driving,
      command: this.commands.handOver(nowS),
      hasAnswered: this.hasAnswered,
    }
    return { decoding, unfinished: this.splitter.unfinished }
  }

  reject(text: string, count = 1): void {
    this.lastRejection = text
    this.log.add('rejected', text, count)
  }

  protected noteLostReplies(count: number, whose: string): void {
    this.lostReplies = (this.lostReplies ?? 0) + count
    this.log.add('dropped', `No reply came ${whose}.`, count)
  }

  private closeRow(): void {
    this.rows.closeRow()
    this.rows.endRead()
  }
}
