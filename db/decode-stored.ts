import { ONLY_DEVICE } from '../core/sessions/devices'
import type { RawChunk, RowBatch } from '../core/signals/batch'
import type { Codec } from '../core/wire/codec'
import type { Database } from './connection'
import { listEvents, NO_LIMIT } from './events'
import { readTraffic } from './raw-chunks'

/** Small enough that a recording hardly waits behind one batch. */
const BATCH_BYTES = 64 * 1024

/** Gives a codec one device's reads, writes and reconnections in the order in which they happened. */
export function* decodeStored(
  db: Database,
  sessionId: string,
  codec: Codec,
  name = ONLY_DEVICE,
  traffic: Iterable<RawChunk> = readTraffic(db, sessionId, name),
): Generator<RowBatch> {
  const linkEvents = listEvents(db, { sessionId, which: 'link', limit: NO_LIMIT })
  const own = linkEvents.filter(({ device = ONLY_DEVICE }) => device === name)
  const reopenings = own.filter(({ durationS }) => durationS !== undefined).reverse()
  const reopenBefore = (nowS: number): void => {
    while ((reopenings.at(-1)?.timeS ?? Infinity) < nowS) {
      const { timeS, durationS = 0, text } = reopenings.pop()!
      codec.reopen(timeS, timeS + durationS, text)
    }
  }

  let undrainedBytes = 0
  for (const { direction, bytes, timeS } of traffic) {
    reopenBefore(timeS)
    if (direction === 'sent') {
      codec.pushSent(bytes, timeS)
      continue
    }
    codec.push(bytes, timeS)
    undrainedBytes += bytes.length
    if (undrainedBytes < BATCH_BYTES) continue
    undrainedBytes = 0
    yield codec.drain(timeS)
  }
  reopenBefore(Infinity)
  const last = codec.finish()
  yield { ...last, events: [...last.events, ...own.filter(({ durationS }) => durationS === undefined)] }
}
