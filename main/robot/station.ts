import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { OaklingError, type Problem } from '../../core/errors'
import type { RobotProfile } from '../../core/robot/profile'
import { type RawChunk, type RowBatch, SENT_PREFIX, type SessionEvent } from '../../core/signals/batch'
import { type Codec, type Decoding, JUST_OPENED } from '../../core/wire/codec'
import { createCodec } from '../../core/wire/codecs'
import { bytesOf } from '../../core/wire/description/values'
import { stopMessage } from '../../core/wire/frames/drive-messages'
import { LINE_ENDINGS, NO_SETTINGS } from '../../core/wire/settings'
import { CutWindow } from './monitors/cut-window'
import { RateMeter } from './monitors/rate-meter'
import { RecentTraffic } from './monitors/recent-traffic'
import { SleepWatch } from './monitors/sleep-watch'
import { type ByteSource, hostTimeS } from './sources/byte-source'
import { StartMessages } from './start-messages'

export const DRAIN_INTERVAL_MS = 25
/** Each try to reconnect asks the system for its ports, which is costly, so the waits grow from one to the other. */
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [50, 500]

export interface StationListener {
  /** With the bytes that were read and written since the call before. */
  onRows(batch: RowBatch, rawChunks: RawChunk[]): void
  /** Whether rows are wanted as each read is decoded, and not only every `DRAIN_INTERVAL_MS`. */
  isAwaited(): boolean
  onAck(number: number): void
  onLost(): void
  onReopened(): void
}

function decodingOf(profile: RobotProfile | null): Pick<Decoding, 'device' | 'settings' | 'driving'> {
  return {
    device: profile?.device ?? null,
    settings: profile?.decode ?? NO_SETTINGS,
    driving: profile?.driving ?? null,
  }
}

/** One device from Connect to Disconnect, through any unplugs: its port, its codec and the codec's requests. */
export class Station {
  /** What the codec began with at time 0. With the raw chunks since then, it gives the same rows again. */
  decoding: Decoding
  codec: Codec
  receivedBytes = 0
  rate = new RateMeter()
  readonly recent = new RecentTraffic()
  /** Why and since when the device is away. */
  loss: { problem: Problem; atS: number } | undefined
  /** A person has sent this device a line from the console. */
  hasSentLine = false
  /** The times of the rows that the codec holds back. */
  heldS: RowBatch['heldS']
  private startS = hostTimeS()
  private readonly rawChunks: RawChunk[] = []
  private readonly notes: SessionEvent[] = []
  /** From an opening of the port until its first read. */
  private opening: { atS: number; window: CutWindow } | null = { atS: 0, window: new CutWindow() }
  /** The console sent text without a line end, which would spoil the next command. */
  private isMidLine = false
  private reconnecting: Promise<void> | undefined
  private readonly closed = new AbortController()
  private readonly sleepWatch = new SleepWatch()
  private readonly timer: NodeJS.Timeout
  private requestTimer: { timeout: NodeJS.Timeout; dueMs: number } | undefined
  private startMessages: StartMessages
  /** The time of the last chunk, or just after it where that was a read. */
  private lastChunkS = 0

  constructor(
    public source: ByteSource,
    profile: RobotProfile | null,
    private readonly listener: StationListener,
  ) {
    this.decoding = { ...JUST_OPENED, ...decodingOf(profile) }
    this.codec = createCodec(this.decoding)
    this.startMessages = new StartMessages(this.decoding.device?.start)
    this.timer = setInterval(() => this.tick(), DRAIN_INTERVAL_MS)
    this.listen()
  }

  /** In whole microseconds: finer digits are noise, and would take more room than a small read's bytes. */
  get nowS(): number {
    return Math.round((hostTimeS() - this.startS) * 1e6) / 1e6
  }

  /**
   * A first read in the cut window is dated at the opening, so the codec takes it as cut, now and when decoding again.
   * So are the writes before it, or a reply would be stored as earlier than its request.
   */
  private get chunkTimeS(): number {
    return this.opening?.window.isOpen ? this.opening.atS : Math.max(this.nowS, this.lastChunkS)
  }

  private listen(): void {
    this.source.listen({
      onBytes: (bytes) => this.receive(bytes),
      onLost: (problem) => {
        this.loss = { problem, atS: this.nowS }
        this.listener.onLost()
        this.reconnecting = this.reconnect()
      },
    })
  }

  private receive(bytes: Uint8Array): void {
    this.noticeSleep()
    this.decode(bytes, this.chunkTimeS)
    this.recent.add(bytes)
    const ack = this.codec.takeAck?.()
    if (ack !== undefined) this.listener.onAck(ack)
    // Not at once, since the simulator delivers bytes in the middle of a write. A row's command goes before the next request.
    if (this.listener.isAwaited()) queueMicrotask(() => this.tick())
    else this.sendRequest()
  }

  private decode(bytes: Uint8Array, timeS: number): void {
    this.opening = null
    this.receivedBytes += bytes.length
    // Decoding again puts a write before a read of the same time.
    this.lastChunkS = timeS + 1e-6
    this.rawChunks.push({ direction: 'received', timeS, bytes })
    this.codec.push(bytes, timeS)
  }

  private tick(): void {
    this.collect()
    this.sendRequest()
  }

  /** Delivers the rows that are settled. */
  collect(): void {
    this.noticeSleep()
    this.deliver(this.codec.drain(this.nowS))
  }

  private deliver(batch: RowBatch): void {
    this.heldS = batch.heldS
    batch.events.push(...this.notes.splice(0))
    if (batch.timesS.length + batch.events.length + this.rawChunks.length === 0) return
    this.rate.add(batch.timesS)
    if (batch.timesS.length > 0) this.startMessages.noteRow()
    this.listener.onRows(batch, this.rawChunks.splice(0))
  }

  /** Delivers even the rows that the codec would hold back, and the gap so far where the device is away. */
  flush(): void {
    this.noticeSleep()
    this.endGap()
    this.deliver(this.codec.finish())
  }

  decodesBy(profile: RobotProfile | null): boolean {
    const { device, settings, driving } = this.decoding
    return isDeepStrictEqual({ device, settings, driving }, decodingOf(profile))
  }

  /** For a device that has just become another, between two messages. Restart it next. */
  forgetChannels(profile: RobotProfile | null): void {
    this.codec = createCodec({ ...JUST_OPENED, ...decodingOf(profile), cutBeforeS: 0 })
  }

  /** Goes on with a new codec, and the host time `startS` as time 0. The raw chunks start with the unfinished message. */
  restart(profile: RobotProfile | null, startS = hostTimeS()): void {
    const wanted = decodingOf(profile)
    const isSameDevice = isDeepStrictEqual(wanted.device, this.decoding.device)
    if (!isSameDevice) {
      this.sendEndMessages()
      this.source.stopIfKilled?.(null)
      this.startMessages = new StartMessages(wanted.device?.start)
    }
    const { decoding, unfinished } = isSameDevice
      ? this.codec.handOver(this.nowS, wanted.settings)
      : { decoding: { ...JUST_OPENED, cutBeforeS: Number.MAX_VALUE }, unfinished: new Uint8Array() }
    this.opening = this.opening?.window.isOpen ? { ...this.opening, atS: 0 } : null
    this.decoding = { ...decoding, ...wanted, ...(this.opening && { cutBeforeS: Number.MIN_VALUE }) }
    if (profile?.chassis) this.decoding.rangeSensors = profile.chassis.rangeSensors
    this.codec = createCodec(this.decoding)
    this.startS = startS
    this.heldS = undefined
    this.lastChunkS = this.receivedBytes = this.rawChunks.length = this.notes.length = 0
    this.rate = new RateMeter()
    if (this.loss) this.loss.atS = 0
    if (unfinished.length > 0) this.decode(unfinished, 0)
  }

  /** Never waits. Sends nothing and answers false where the port is closed or anything is still waiting to leave. */
  send(bytes: Uint8Array): boolean {
    return !this.source.isSending && this.sendUrgent(bytes)
  }

  /** For a stop: it follows at once on whatever is leaving. Answers false where the port is closed or blocked. */
  sendUrgent(bytes: Uint8Array): boolean {
    if (this.isMidLine) this.write(Buffer.from(LINE_ENDINGS[this.decoding.driving?.ending ?? 'LF']))
    this.isMidLine = false
    return this.write(bytes)
  }

  /** Call it before sending anything that may set a described robot going, since it would outlast this process. */
  stopIfKilled(): void {
    const drive = this.decoding.device?.drive
    if (drive && this.codec.hasAnswered) this.source.stopIfKilled?.(stopMessage(drive))
  }

  /** A line that a person typed. */
  sendLine(text: string, ending: keyof typeof LINE_ENDINGS): void {
    if (this.loss)
      throw new OaklingError('not-sent', 'The board is unplugged, so nothing was sent.', 'Check the cable.')
    this.stopIfKilled()
    if (this.source.isSending || !this.write(Buffer.from(text + LINE_ENDINGS[ending]))) {
      const message = 'The board has not read the previous line yet, so this one was not sent.'
      throw new OaklingError('not-sent', message, 'Try again.')
    }
    this.isMidLine = ending === 'none'
    this.hasSentLine = true
    this.notes.push({ kind: 'note', timeS: this.nowS, text: SENT_PREFIX + text, count: 1 })
  }

  private sendRequest(): void {
    if (this.loss || this.closed.signal.aborted) return
    const { codec, startMessages } = this
    if (!this.source.isSending) {
      const request = startMessages.take(hostTimeS()) ?? (startMessages.areSent && codec.takeRequest?.(this.nowS))
      if (request) this.sendUrgent(request)
    }
    if (startMessages.areSent && codec.requestDueS !== undefined)
      this.askAgainIn(1000 * (codec.requestDueS - this.nowS))
  }

  /** A timer that is due sooner stays, so that a quick exchange does not set one for each request. */
  private askAgainIn(waitMs: number): void {
    const dueMs = performance.now() + waitMs
    if (this.requestTimer && this.requestTimer.dueMs <= dueMs) return
    clearTimeout(this.requestTimer?.timeout)
    const ask = (): void => {
      this.requestTimer = undefined
      this.sendRequest()
    }
    this.requestTimer = { dueMs, timeout: setTimeout(ask, Math.ceil(Math.max(1, waitMs))) }
  }

  private sendEndMessages(): void {
    if (!this.loss) for (const message of this.decoding.device?.end ?? []) this.sendUrgent(bytesOf(message))
  }

  private write(bytes: Uint8Array): boolean {
    if (!this.source.write(bytes)) return false
    const timeS = this.chunkTimeS
    this.rawChunks.push({ direction: 'sent', timeS, bytes })
    this.codec.pushSent(bytes, timeS)
    this.recent.addSent(bytes)
    return true
  }

  private async reconnect(): Promise<void> {
    const { signal } = this.closed
    let source: ByteSource | undefined
    for (let waitMs = FIRST_WAIT_MS; !source; waitMs = Math.min(LONGEST_WAIT_MS, waitMs + FIRST_WAIT_MS)) {
      await sleep(waitMs, undefined, { signal }).catch(() => undefined)
      if (!signal.aborted) source = await this.source.reopen?.()
      if (signal.aborted) return source?.close()
    }
    this.endGap()
    this.loss = undefined
    this.source = source
    this.isMidLine = false
    this.recent.clear()
    this.startMessages = new StartMessages(this.decoding.device?.start)
    this.listen()
    this.listener.onReopened()
  }

  private endGap(): void {
    if (this.loss) this.loss.atS = this.markGap(this.loss.atS, this.loss.problem.message)
  }

  private noticeSleep(): void {
    const slept = this.sleepWatch.check()
    if (!slept) return
    this.startS -= slept.uncountedS
    if (!this.loss) this.markGap(Math.max(0, this.nowS - slept.durationS), 'The computer was asleep.')
  }

  /** Nothing was heard from `fromS` until the time that it returns, which is now. */
  private markGap(fromS: number, text: string): number {
    this.opening = { atS: this.nowS, window: new CutWindow() }
    this.codec.reopen(fromS, this.opening.atS, text)
    return this.opening.atS
  }

  /** Frees the port, and delivers all that is left. */
  async close(): Promise<void> {
    clearInterval(this.timer)
    clearTimeout(this.requestTimer?.timeout)
    this.closed.abort()
    this.sendEndMessages()
    await this.reconnecting
    await this.source.close()
    this.flush()
  }
}
