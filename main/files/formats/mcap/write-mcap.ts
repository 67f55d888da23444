import { zstdCompressSync } from 'node:zlib'
import { McapWriter } from '@mcap/core'
import { z } from 'zod'
import type { ExportChoices } from '../../../../core/files/export-choices'
import { identifier } from '../../../../core/files/identifier'
import type { Session } from '../../../../core/sessions/session'
import { INVALID } from '../../../../core/signals/channel'
import { exportNumber } from '../../../../core/tables/exported/csv-export'
import { uniqueNames } from '../../../../core/tables/header'
import type { Database } from '../../../../db/connection'
import { listEvents, NO_LIMIT } from '../../../../db/events'
import { getSession } from '../../../../db/sessions'
import { openSignals } from '../../../../db/signals'
import { labelsIn, rowsOf, type ExportRange, type Progress } from '../../export-rows'
import { eventMessage, labelMessage, LAYOUT_KEY, PART_KEY, ROWS_TOPIC_KEY, type Layout } from './own-format'

interface Entry {
  channelId: number
  timeS: number
  json: string
}

const RESERVED_KEYS = ['time', 'invalid', '__proto__']

function rowSchema({ channels }: Layout): object {
  const fields = channels.map(({ key, name, kind, unit }): [string, object] => [
    key,
    { type: kind === 'text' ? 'string' : 'number', description: unit ? `${name} (${unit})` : name },
  ])
  const time = { type: 'number', description: "Seconds from the session's start" }
  const invalid = { type: 'array', items: { type: 'string' }, description: 'Fields that came without a usable reading' }
  return { type: 'object', properties: { time, ...Object.fromEntries(fields), invalid } }
}

/** Registers a session's three topics, and gives their messages in time order. */
async function* entriesOf(
  writer: McapWriter,
  db: Database,
  { id, name, startedAt, notes, attributes }: Session,
  prefix: string,
  range: ExportRange,
  progress: Progress,
): AsyncGenerator<Entry> {
  const signals = openSignals(db, id)
  const wantedKeys = signals.channels.map((channel) => identifier(channel.name))
  const keys = uniqueNames([...RESERVED_KEYS, ...wantedKeys]).slice(RESERVED_KEYS.length)
  const channels = signals.channels.map((channel, at) => ({ ...channel, key: keys[at] }))
  const layout = { name, startedAt, notes, attributes, channels }
  const register = async (part: string, type: string, schema: object, more = {}): Promise<number> => {
    const data = Buffer.from(JSON.stringify(schema))
    const schemaId = await writer.registerSchema({ name: `oakling.${type}`, encoding: 'jsonschema', data })
    const metadata = new Map(Object.entries({ [ROWS_TOPIC_KEY]: `/${prefix}/rows`, [PART_KEY]: part, ...more }))
    return writer.registerChannel({ schemaId, topic: `/${prefix}/${part}`, messageEncoding: 'json', metadata })
  }
  const rowsId = await register('rows', `${prefix}.Row`, rowSchema(layout), { [LAYOUT_KEY]: JSON.stringify(layout) })
  const labelsId = await register('labels', 'Label', z.toJSONSchema(labelMessage))
  const eventsId = await register('events', 'Event', z.toJSONSchema(eventMessage))

  const labels = labelsIn(db, id, range).map((label) => ({
    channelId: labelsId,
    timeS: label.startS,
    json: JSON.stringify(labelMessage.parse({ ...label, classSet: label.classSet ?? undefined })),
  }))
  const events = listEvents(db, { ...range, sessionId: id, which: 'all', limit: NO_LIMIT })
  const marks = labels
    .concat(events.map((event) => ({ channelId: eventsId, timeS: event.timeS, json: JSON.stringify(event) })))
    .sort((a, b) => a.timeS - b.timeS)
  const words = signals.channels.map((channel) =>
    channel.kind === 'text' ? signals.words(channel.name).map((word) => JSON.stringify(word)) : undefined,
  )
  let next = 0
  for (const { timeS, values } of rowsOf(signals, range, progress)) {
    while (next < marks.length && marks[next].timeS < timeS) yield marks[next++]
    // Written as text, since JSON.stringify drops the sign of a zero.
    let json = `{"time":${exportNumber(timeS)}`
    values.forEach((value, at) => {
      if (Number.isFinite(value)) json += `,"${keys[at]}":${words[at]?.[value] ?? exportNumber(value)}`
    })
    const invalid = keys.filter((_, at) => Math.abs(values[at]) === INVALID)
    if (invalid.length > 0) json += `,"invalid":${JSON.stringify(invalid)}`
    yield { channelId: rowsId, timeS, json: `${json}}` }
  }
  yield* marks.slice(next)
}

/** Time 0 in nanoseconds since 1970; 0 where the session's start is unknown. */
function originNsOf(startedAt: string | null): bigint {
  const startMs = Date.parse(startedAt ?? '')
  if (!(startMs > 0)) return 0n
  const belowMs = /\.\d{3}(\d{1,6})/.exec(startedAt!)?.[1] ?? ''
  return BigInt(startMs) * 1_000_000n + BigInt(belowMs.padEnd(6, '0'))
}

/** An indexed, compressed MCAP file with checksums, a chunk at a time. */
export async function* mcapPieces(
  db: Database,
  choices: ExportChoices,
  progress: Progress,
): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = []
  let position = 0n
  const writer = new McapWriter({
    writable: {
      position: () => position,
      write: (bytes) => {
        pieces.push(Buffer.from(bytes))
        position += BigInt(bytes.length)
        return Promise.resolve()
      },
    },
    compressChunk: (bytes) => ({ compression: 'zstd', compressedData: zstdCompressSync(bytes) }),
  })
  await writer.start({ profile: '', library: 'Oakling' })
  const sessions = choices.sessionIds.map((id) => getSession(db, id))
  const prefixes = uniqueNames(sessions.map(({ name }) => identifier(name)))
  for (const [done, session] of sessions.entries()) {
    const originNs = originNsOf(session.startedAt)
    const advance: Progress = (fraction) => progress((done + fraction) / sessions.length)
    for await (const { channelId, timeS, json } of entriesOf(writer, db, session, prefixes[done], choices, advance)) {
      const logTime = originNs + BigInt(Math.max(0, Math.round(timeS * 1e9)))
      await writer.addMessage({ channelId, sequence: 0, logTime, publishTime: logTime, data: Buffer.from(json) })
      if (pieces.length > 0) yield* pieces.splice(0)
    }
  }
  await writer.end()
  yield* pieces
}
