import { OaklingError } from '../../core/errors'
import { ONLY_DEVICE, type RecordedDevice } from '../../core/sessions/devices'
import { mergedBatches } from '../../core/sessions/row-merger'
import { createCodec } from '../../core/wire/codecs'
import { decodeStored } from '../../db/decode-stored'
import { listEvents, NO_LIMIT } from '../../db/events'
import { getSession } from '../../db/sessions'
import type { JobContext } from '../jobs/job'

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
