import type { RawChunk, RowBatch, SessionEvent } from '../../core/signals/batch'
import { Decoder, type Decoding, JUST_OPENED } from '../../core/wire/decoder'
import { hostTimeS } from './byte-source'

export interface Portion {
  batch: RowBatch
  rawChunks: RawChunk[]
}

/** A connection's bytes from some time 0 on: one decoder, and the raw chunks that it was given. */
export class Intake {
  readonly decoding: Decoding
  readonly decoder: Decoder
  receivedBytes = 0
  private startS = hostTimeS()
  private rawChunks: RawChunk[] = []
  private events: SessionEvent[] = []

  constructor(decoding: Decoding = JUST_OPENED) {
    this.decoding = decoding
    this.decoder = new Decoder(decoding)
  }

  get nowS(): number {
    return hostTimeS() - this.startS
  }

  receive(bytes: Uint8Array, timeS = this.nowS): void {
    this.rawChunks.push({ direction: 'received', timeS, bytes })
    this.receivedBytes += bytes.length
    this.decoder.push(bytes, timeS)
  }

  noteSent(bytes: Uint8Array): void {
    this.rawChunks.push({ direction: 'sent', timeS: this.nowS, bytes })
  }

  /** Nothing was heard from `lostAtS` until now. */
  noteGap(lostAtS: number, text: string): void {
    this.events.push({ kind: 'gap', timeS: lostAtS, durationS: this.nowS - lostAtS, text, count: 1 })
  }

  /** Counts time that the host's clock has missed. */
  skip(durationS: number): void {
    this.startS -= durationS
  }

  /** `everything` includes the rows that the decoder would hold back for a new name. */
  take(amount: 'settled' | 'everything'): Portion {
    const batch = amount === 'everything' ? this.decoder.finish() : this.decoder.drain(this.nowS)
    batch.events.push(...this.events.splice(0))
    return { batch, rawChunks: this.rawChunks.splice(0) }
  }

  /** Goes on from now as time 0. Its raw bytes start with the unfinished line, so they alone give its rows. */
  successor(): Intake {
    const { decoding, unfinished } = this.decoder.handOver(this.nowS)
    const next = new Intake(decoding)
    if (unfinished.length > 0) next.receive(unfinished, 0)
    return next
  }
}
