import { recordedDevices, type RecordedDevice, type SessionDecoding } from '../core/sessions/devices'
import { RowMerger } from '../core/sessions/row-merger'
import type { RawChunk, RowBatch } from '../core/signals/batch'
import { ABSENT, type Channel } from '../core/signals/channel'
import type { Codec } from '../core/wire/codec'
import { createCodec } from '../core/wire/codecs'
import { statement, type Database } from './connection'
import { decodeStored } from './decode-stored'
import { listBreaks } from './labels'
import { CHUNK_BYTES, chunkStart, readTraffic } from './raw-chunks'
import { SessionWriter } from './session-writer'
import { openSignals, type StoredSignals } from './signals'

/** Where a device's stored rows end: `rowCount` of them are `row` or later, which is the first from its last message. */
interface StoredEnd {
  row: number | undefined
  rowCount: number
}

const ownName = (channel: Channel): string => channel.ownName ?? channel.name
const deviceOf = ({ device = '' }: Channel): string => device

function storedEnd(stored: StoredSignals, device: string): StoredEnd {
  const own = stored.channels.filter((each) => deviceOf(each) === device).map(({ name }) => stored.series(name))
  const hasOwn = (fromRow: number, toRow: number): boolean =>
    own.some((series) => {
      const { last, invalidCount } = series.summarise(fromRow, toRow)
      return invalidCount > 0 || !Number.isNaN(last)
    })
  function ownBefore(row: number): number {
    if (!device) return row - 1
    let [low, high] = [-1, row]
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2)
      if (hasOwn(middle, row)) low = middle
      else high = middle
    }
    return low
  }
  const end: StoredEnd = { row: undefined, rowCount: 0 }
  for (let row = ownBefore(stored.time.rowCount), count = 1; row >= 0; row = ownBefore(row), count++) {
    const offset = stored.byteOffsets.at(row)
    if (end.row === undefined) end.rowCount = count
    if (Number.isNaN(offset)) continue
    if (end.row !== undefined && offset !== stored.byteOffsets.at(end.row)) break
    Object.assign(end, { row, rowCount: count })
  }
  return end
}

/** The first chunk, from which a codec learns the device's headings and clock, and then all from `tailOffset` on. */
function* headAndTail(
  db: Database,
  sessionId: string,
  device: string,
  codec: Codec,
  tailOffset: number,
): Generator<RawChunk> {
  let [byteCount, lastS] = [0, 0]
  for (const chunk of readTraffic(db, sessionId, device)) {
    yield chunk
    lastS = chunk.timeS
    if (chunk.direction === 'received' && (byteCount += chunk.bytes.length) >= CHUNK_BYTES) break
  }
  const lastSent = chunkStart(db, sessionId, 'sent', device, Infinity)
  const sent = chunkStart(db, sessionId, 'sent', device, lastSent - 1)
  let isReopened = false
  for (const chunk of readTraffic(db, sessionId, device, { received: tailOffset, sent })) {
    if (chunk.timeS < lastS) continue
    if (chunk.direction === 'received' && !isReopened) {
      codec.reopen(chunk.timeS, chunk.timeS, '')
      isReopened = true
    }
    yield chunk
  }
}

function hasSameReadings(
  stored: StoredSignals,
  storedRow: number,
  device: string,
  batch: RowBatch,
  row: number,
): boolean {
  const isSame = (name: string, value: number): boolean =>
    Object.is(value, batch.columns[batch.channels.findIndex((each) => each.name === name)]?.[row] ?? ABSENT)
  return stored.channels
    .filter((each) => deviceOf(each) === device && each.kind === 'number')
    .every((each) => isSame(ownName(each), stored.series(each.name).at(storedRow)))
}

/**
 * One device's rows after those that are stored, with all of its words. With `maySkip`, the middle of a long session
 * is not decoded. Undefined where the last stored message does not come out as it is stored.
 */
function missingRows(
  db: Database,
  sessionId: string,
  stored: StoredSignals,
  { name, decoding }: RecordedDevice,
  maySkip: boolean,
): RowBatch[] | undefined {
  const end = storedEnd(stored, name)
  const endOffset = end.row === undefined ? Infinity : stored.byteOffsets.at(end.row)
  const startOf = (offset: number): number => chunkStart(db, sessionId, 'received', name, offset)
  const tailOffset = startOf(startOf(endOffset) - 1)
  const headBytes = startOf(2 * CHUNK_BYTES - 1)
  const skips = maySkip && headBytes > 0 && tailOffset > headBytes && (end.row !== undefined || end.rowCount === 0)
  const codec = createCodec(decoding)
  const traffic = skips ? headAndTail(db, sessionId, name, codec, tailOffset) : undefined
  const skippedBytes = skips ? tailOffset - headBytes : 0
  const missing: RowBatch[] = []
  /** How many decoded rows are still among the stored ones, once that is known. */
  let toPass = end.row === undefined ? end.rowCount : undefined
  let shiftS = 0
  for (const batch of decodeStored(db, sessionId, codec, name, traffic)) {
    const byteOffsets = (batch.byteOffsets ?? batch.timesS.map(() => ABSENT)).map((offset) => offset + skippedBytes)
    const found = toPass === undefined ? byteOffsets.indexOf(endOffset) : -1
    if (found >= 0) {
      if (!hasSameReadings(stored, end.row!, name, batch, found)) return undefined
      // A board's clock is aligned afresh after the skip.
      if (skips) shiftS = stored.time.at(end.row!) - batch.timesS[found]
      toPass = found + end.rowCount
    }
    const from = Math.min(toPass ?? Infinity, batch.timesS.length)
    if (toPass !== undefined) toPass -= from
    missing.push({
      channels: batch.channels,
      words: batch.words,
      events: batch.events.filter(({ kind, timeS }) => kind === 'reboot' && timeS >= batch.timesS[from]),
      timesS: batch.timesS.slice(from).map((timeS) => timeS + shiftS),
      byteOffsets: byteOffsets.slice(from),
      columns: batch.columns.map((column) => column.slice(from)),
    })
  }
  return toPass === undefined ? undefined : missing
}

/** With the stored channels first, in their order, and with the codes that their words have there. */
function fitted(batch: RowBatch, stored: StoredSignals): RowBatch {
  const keyOf = (channel: Channel): string => `${deviceOf(channel)} ${ownName(channel)}`
  const [storedKeys, decodedKeys] = [stored, batch].map(({ channels }) => channels.map(keyOf))
  const words: RowBatch['words'] = []
  const parts = [...new Set([...storedKeys, ...decodedKeys])].map((key, channelIndex) => {
    const [old, place] = [stored.channels.at(channelIndex), decodedKeys.indexOf(key)]
    if (place < 0) return { channel: old!, column: batch.timesS.map(() => ABSENT) }
    const channel = { ...batch.channels[place], ...(old && { unit: old.unit, role: old.role }) }
    if (channel.kind !== 'text') return { channel, column: batch.columns[place] }
    const decoded = batch.words.filter((word) => word.channelIndex === place)
    const known = old ? stored.words(old.name) : []
    const column = batch.columns[place].map((value) => {
      if (!Number.isFinite(value)) return value
      const { text } = decoded[value]
      if (!known.includes(text)) words.push({ channelIndex, code: known.push(text) - 1, text })
      return known.indexOf(text)
    })
    return { channel, column }
  })
  return { ...batch, words, channels: parts.map(({ channel }) => channel), columns: parts.map(({ column }) => column) }
}

/**
 * Adds to a recording whose process died the rows that a codec or the merger of its devices was still holding back.
 * Their bytes are stored. The rows before them stay as they are.
 */
export function restoreHeldRows(db: Database, sessionId: string): void {
  const json = statement<string | null>(db, 'SELECT decoding FROM sessions WHERE id = ?').pluck().get(sessionId)
  if (!json) return
  const devices = recordedDevices(JSON.parse(json) as SessionDecoding)
  const stored = openSignals(db, sessionId)
  const merger = new RowMerger(devices.map(({ name }) => name))
  devices.forEach((device, place) => {
    const batches =
      missingRows(db, sessionId, stored, device, true) ?? missingRows(db, sessionId, stored, device, false)
    for (const batch of batches ?? []) merger.push(place, batch)
  })
  const batch = fitted(merger.take(), stored)
  if (batch.timesS.length === 0) return
  const lastS = stored.time.at(stored.time.rowCount - 1) || 0
  const markedS = new Set(listBreaks(db, sessionId).map(({ startS }) => startS))
  const writer = new SessionWriter(db, sessionId)
  writer.appendRows({
    ...batch,
    timesS: batch.timesS.map((timeS) => Math.max(timeS, lastS)),
    events: batch.events.filter(({ timeS }) => timeS >= lastS && !markedS.has(timeS)),
  })
  writer.flush(true)
}
