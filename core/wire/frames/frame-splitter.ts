import { counted } from '../../wording'
import { MAX_FRAME_BYTES } from '../description/device-faults'
import { type FrameShape, startsWith } from './frame-shape'
import { joined, NO_BYTES, type Splitter, viewOf } from './splitter'
import { WRAPPINGS } from './unwrap'

/** A shorter request is as likely the start of its reply as an echo, unless a reply cannot start as it does. */
const LEAST_TELLING_ECHO_BYTES = 4
const MAX_AWAITED_ECHOES = 8
/** With room for every byte of the longest frame to be escaped. */
const MAX_WRAPPED_BYTES = 2 * MAX_FRAME_BYTES + 256
/** What a step gives while the bytes so far do not decide. */
const WAIT = 0

/** A frame whose checksum is right. It is valid only during the call that it is given to. */
export interface FoundFrame {
  view: DataView
  /** Where the frame starts in `view`, and where its payload starts and ends. */
  at: number
  payloadAt: number
  payloadEnd: number
  /** Where it starts and ends in the stream. */
  byteOffset: number
  endOffset: number
  /** The time of the read that completed it. */
  readS: number
}

export interface FrameSink {
  /** The size of the payload that the description gives for the frame at `at`, if it gives one. */
  expectedBytes(view: DataView, at: number): number | undefined
  /** Answers why it cannot use the frame, if it cannot. */
  frame(found: FoundFrame): string | undefined
  reject(text: string, count: number): void
}

/** Binary frames. After a damaged one it slides on by one byte, or to the next delimiter, and counts what was lost. */
export class FrameSplitter implements Splitter {
  unfinished = NO_BYTES
  mayBeCut = false
  /** Where `unfinished` starts in the stream. */
  private offset = 0
  private nowS = 0
  private echoes: Uint8Array[] = []
  private skipped = { byteCount: 0, reason: '' }
  private usualBytes = 0
  /** A whole frame that has waited for the next since then. */
  private waiting: { byteOffset: number; sinceS: number } | undefined
  private isOverlong = false
  private readonly unwrapped = new Uint8Array(MAX_WRAPPED_BYTES)
  private readonly unwrappedView = viewOf(this.unwrapped)
  private readonly isConfirmedByNext: boolean

  constructor(
    private readonly shape: FrameShape,
    private readonly sink: FrameSink,
    private readonly polling?: { echo: boolean },
  ) {
    // Without a checksum or end bytes, only the sync of the next frame shows that this one was not cut.
    this.isConfirmedByNext = shape.tailBytes === 0 && !polling
  }

  get skippedBytes(): number {
    return this.skipped.byteCount
  }

  push(bytes: Uint8Array, timeS: number): void {
    this.nowS = timeS
    this.scan(joined(this.unfinished, bytes), 'open')
  }

  expectEcho(sent: Uint8Array): void {
    const { sync } = this.shape
    const isTelling =
      this.polling?.echo || sent.length >= LEAST_TELLING_ECHO_BYTES || (sync.length > 0 && sync[0] !== sent[0])
    if (this.polling && isTelling) this.echoes = [...this.echoes, sent].slice(-MAX_AWAITED_ECHOES)
  }

  settle(): void {
    if (this.unfinished.length > 0) this.scan(this.unfinished, 'ended')
    this.reportSkipped()
    this.echoes = []
  }

  flush(): void {
    if (this.waiting?.byteOffset === this.offset) this.scan(this.unfinished, 'paused')
    this.reportSkipped()
  }

  restart(): void {
    this.flush()
    this.offset += this.unfinished.length
    this.unfinished = NO_BYTES
    this.echoes = []
    this.isOverlong = false
  }

  private scan(bytes: Uint8Array, stream: 'open' | 'paused' | 'ended'): void {
    const view = viewOf(bytes)
    const isPlain = this.shape.frame.encoding === 'plain'
    let at = 0
    while (at < bytes.length) {
      const echoed = this.echoes.length > 0 ? this.takeEcho(bytes, at) : undefined
      const taken =
        echoed ?? (isPlain ? this.takePlain(bytes, view, at, stream !== 'open') : this.takeWrapped(bytes, at))
      if (taken === WAIT && stream !== 'ended') break
      at += taken === WAIT ? this.skip(1, 'it was cut short') : taken
    }
    this.offset += at
    this.unfinished = at === bytes.length ? NO_BYTES : bytes.slice(at)
  }

  /** This and the next two give how many bytes they have dealt with. */
  private takeEcho(bytes: Uint8Array, at: number): number | undefined {
    const verdicts = this.echoes.map((echo) => startsWith(bytes, at, echo))
    if (verdicts.includes('yes')) return this.echoes.splice(verdicts.indexOf('yes'), 1)[0].length
    return verdicts.includes('so far') ? WAIT : undefined
  }

  private takePlain(bytes: Uint8Array, view: DataView, at: number, isLast: boolean): number {
    const { shape } = this
    if (startsWith(bytes, at, shape.sync) === 'no') return this.skip(1, '')
    if (at + shape.headBytes > bytes.length) return WAIT
    const payloadBytes = this.payloadBytes(view, at)
    if (typeof payloadBytes === 'string') return this.skip(1, payloadBytes)
    const endAt = at + shape.headBytes + payloadBytes + shape.tailBytes
    if (endAt > bytes.length) return WAIT
    const byteOffset = this.offset + at
    const readS = this.waiting?.byteOffset === byteOffset ? this.waiting.sinceS : this.nowS
    const next = this.isConfirmedByNext ? startsWith(bytes, endAt, shape.sync) : 'yes'
    if (next === 'no') return this.skip(1, 'no frame starts where it should end')
    if (next === 'so far' && !isLast) {
      this.waiting = { byteOffset, sinceS: readS }
      return WAIT
    }
    const fault = shape.faultOf(bytes, at, endAt) ?? this.deliver(view, at, endAt, byteOffset, endAt - at, readS)
    return fault ? this.skip(1, fault) : endAt - at
  }

  private takeWrapped(bytes: Uint8Array, at: number): number {
    const { delimiter, unwrap } = WRAPPINGS[this.shape.frame.encoding as keyof typeof WRAPPINGS]
    const found = bytes.indexOf(delimiter, at)
    const endAt = found < 0 ? bytes.length : found
    if (!this.isOverlong && endAt - at > MAX_WRAPPED_BYTES) {
      this.sink.reject(`A frame is longer than the limit of ${MAX_FRAME_BYTES} bytes.`, 1)
      this.isOverlong = true
    }
    if (found < 0) return this.isOverlong ? endAt - at : WAIT
    if (!this.isOverlong && endAt > at) {
      const fault = this.takeUnwrapped(unwrap(bytes, at, endAt, this.unwrapped), this.offset + at, endAt + 1 - at)
      if (fault && !this.mayBeCut) this.sink.reject(`A frame of ${counted(endAt - at, 'byte')} was lost: ${fault}.`, 1)
    }
    this.isOverlong = this.mayBeCut = false
    return endAt + 1 - at
  }

  private takeUnwrapped(count: number, byteOffset: number, wrappedBytes: number): string | undefined {
    const { shape, unwrapped, unwrappedView } = this
    if (count < 0) return `it is not ${shape.frame.encoding.toUpperCase()}`
    const ownBytes = count - shape.headBytes - shape.tailBytes
    if (ownBytes < 0) return 'it is too short'
    if (startsWith(unwrapped, 0, shape.sync) !== 'yes') return 'its sync bytes are wrong'
    const expected = this.payloadBytes(unwrappedView, 0, ownBytes)
    if (typeof expected === 'string') return expected
    if (expected !== ownBytes) return `its payload has ${counted(ownBytes, 'byte')} instead of ${expected}`
    return (
      shape.faultOf(unwrapped, 0, count) ?? this.deliver(unwrappedView, 0, count, byteOffset, wrappedBytes, this.nowS)
    )
  }

  /** By the header and the description, or why no frame starts here. */
  private payloadBytes(view: DataView, at: number, delimitedBytes?: number): number | string {
    const [stated, expected] = [this.shape.payloadBytesAt(view, at), this.sink.expectedBytes(view, at)]
    if (stated === undefined) return expected ?? delimitedBytes ?? 'its kind was not described or requested'
    if (stated < 0 || stated > MAX_FRAME_BYTES) return 'its length is impossible'
    if (expected === undefined || stated === expected) return stated
    return `its length says ${counted(stated, 'byte')} of payload, but the fields take ${expected}`
  }

  private deliver(
    view: DataView,
    at: number,
    endAt: number,
    byteOffset: number,
    streamBytes: number,
    readS: number,
  ): string | undefined {
    const [payloadAt, payloadEnd] = [at + this.shape.headBytes, endAt - this.shape.tailBytes]
    const fault = this.sink.frame({
      view,
      at,
      payloadAt,
      payloadEnd,
      byteOffset,
      endOffset: byteOffset + streamBytes,
      readS,
    })
    if (fault) return fault
    this.usualBytes = streamBytes
    this.reportSkipped()
    this.mayBeCut = false
    return undefined
  }

  private skip(byteCount: number, reason: string): number {
    this.skipped.byteCount += byteCount
    this.skipped.reason ||= reason
    if (this.skipped.byteCount >= MAX_FRAME_BYTES) this.reportSkipped()
    return byteCount
  }

  /** Bytes count as so many frames of the usual size. */
  private reportSkipped(): void {
    const { byteCount, reason } = this.skipped
    if (byteCount === 0) return
    const frames = byteCount / (this.usualBytes || byteCount)
    const count = this.mayBeCut && this.usualBytes ? Math.floor(frames) : Math.max(1, Math.round(frames))
    const cause = reason ? `A frame starts there, but ${reason}.` : 'They contain no sync bytes.'
    if (count > 0) this.sink.reject(`Skipped ${counted(byteCount, 'byte')}. ${cause}`, count)
    this.skipped = { byteCount: 0, reason: '' }
    this.mayBeCut = false
  }
}
