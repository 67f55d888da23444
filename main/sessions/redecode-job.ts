import { OaklingError } from '../../core/errors'
import { ONLY_DEVICE, type RecordedDevice } from '../../core/sessions/devices'
import { mergedBatches } from '../../core/sessions/row-merger'
import type { RowBatch } from '../../core/signals/batch'
import type { Codec } from '../../core/wire/codec'
import { createCodec } from '../../core/wire/codecs'
import type { Database } from '../../db/connection'
import { listEvents } from '../../db/events'
import { readTraffic } from '../../db/raw-chunks'
import { getSession } from '../../db/sessions'
import type { JobContext } from '../jobs/job'

/** Small enough that a recording hardly waits behind one batch. */
const BATCH_BYTES = 64 * 1024
const NO_LIMIT = -1

/** Gives a codec one device's reads, writes and reconnections in the order in which they happened. */
export function* decodeStored(db: Database, sessionId: string, codec: Codec, name = ONLY_DEVICE): Generator<RowBatch> {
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
  for (const { direction, bytes, timeS } of readTraffic(db, sessionId, name)) {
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

function withoutRows(sessionName: string, { name, decoding: { device } }: RecordedDevice): OaklingError {
  const whose = name === ONLY_DEVICE ? sessionName : `${name} in ${sessionName}`
  const [cause, remedy] = device
    ? [`With the description of ${device.name}, no data in ${whose}`, 'Check the description against the raw bytes.']
    : [`With these settings no line of ${whose}`, 'Check the templates against its lines, or describe its frames.']
  return new OaklingError('without-rows', `${cause} gives a row, so the session was not changed.`, remedy)
}

/** Fills the hidden session `rowsId`. Whoever began it adopts or abandons it. The `chosen` device must give a row. */
export async function redecodeJob(
  context: JobContext,
  input: { sessionId: string; rowsId: string; devices: RecordedDevice[]; chosen: string },
): Promise<void> {
  const { db } = context
  const { sessionId, rowsId, devices, chosen } = input
  const { name, durationS } = getSession(db, sessionId)
  const codecs = devices.map(({ decoding }) => createCodec(decoding))
  const own = devices.map(({ name }, place) => ({ name, batches: decodeStored(db, sessionId, codecs[place], name) }))
  const ofAll = listEvents(db, { sessionId, which: 'link', limit: NO_LIMIT }).filter(({ device }) => !device)
  for (const batch of own.length === 1 ? own[0].batches : mergedBatches(own)) {
    if (own.length > 1) batch.events.push(...ofAll.splice(0))
    await context.write('samples.append', { sessionId: rowsId, batches: [batch] })
    const reachedS = batch.timesS.at(-1)
    if (reachedS !== undefined && durationS > 0) context.progress(Math.min(1, reachedS / durationS))
  }
  const place = devices.findIndex((each) => each.name === chosen)
  if (codecs[place].counts.rows === 0) throw withoutRows(name, devices[place])
}
