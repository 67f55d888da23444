import { ONLY_DEVICE } from '../core/sessions/devices'
import type { RawChunk } from '../core/signals/batch'
import { codecFor, decodeBytes, decodeDoubles, encode, encodeDoubles, type Codec } from './codecs'
import { statement, type Database } from './connection'

/** Large enough to compress well, small enough to rewrite at every commit. */
export const CHUNK_BYTES = 64 * 1024

/** Gathers the reads of one device in one direction into stored chunks. The open chunk is rewritten until it is full. */
export class RawWriter {
  private pieces: Uint8Array[] = []
  /** Each piece's time and length. */
  private reads: number[] = []
  private byteOffset = 0
  private openBytes = 0
  private isDirty = false

  constructor(
    private readonly sessionId: string,
    private readonly direction: RawChunk['direction'],
    private readonly device: string,
  ) {}

  append(db: Database, read: RawChunk): void {
    if (read.bytes.length === 0) return
    this.pieces.push(read.bytes)
    this.reads.push(read.timeS, read.bytes.length)
    this.openBytes += read.bytes.length
    this.isDirty = true
    if (this.openBytes < CHUNK_BYTES) return
    this.flush(db, true)
    this.byteOffset += this.openBytes
    this.openBytes = 0
    this.pieces = []
    this.reads = []
  }

  flush(db: Database, isFinal: boolean): void {
    if (this.reads.length === 0 || !(this.isDirty || isFinal)) return
    const codec = codecFor(isFinal)
    const data = encode(codec, Buffer.concat(this.pieces))
    const [readsCodec, reads] = encodeDoubles(new Float64Array(this.reads), 2, isFinal)
    statement(
      db,
      `INSERT OR REPLACE INTO raw_chunks (session_id, device, direction, byte_offset, reads_codec, reads, codec, data)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(this.sessionId, this.device, this.direction, this.byteOffset, readsCodec, reads, codec, data)
    this.isDirty = false
  }
}

/** Where the stored chunk starts that holds a byte, or 0 where there is none. Reading can begin there. */
export function chunkStart(
  db: Database,
  sessionId: string,
  direction: RawChunk['direction'],
  device: string,
  byteOffset: number,
): number {
  const sql = `SELECT byte_offset FROM raw_chunks
    WHERE session_id = ? AND device = ? AND direction = ? AND byte_offset <= ? ORDER BY byte_offset DESC LIMIT 1`
  return statement<number>(db, sql).pluck().get(sessionId, device, direction, byteOffset) ?? 0
}

/** Every read or write of one device in one direction, in order. No query stays open between two of them. */
export function* readRawChunks(
  db: Database,
  sessionId: string,
  direction: RawChunk['direction'],
  device = ONLY_DEVICE,
  fromOffset = 0,
): Generator<RawChunk> {
  const next = statement<{ byteOffset: number; readsCodec: Codec; reads: Uint8Array; codec: Codec; data: Uint8Array }>(
    db,
    `SELECT byte_offset AS byteOffset, reads_codec AS readsCodec, reads, codec, data FROM raw_chunks
     WHERE session_id = ? AND device = ? AND direction = ? AND byte_offset <= ? ORDER BY byte_offset DESC LIMIT 1`,
  )
  // Asking for the chunk that holds the next byte also finds what a running recording added to its open chunk.
  for (let position = fromOffset, before = -1; position > before;) {
    before = position
    const row = next.get(sessionId, device, direction, position)
    if (!row) return
    const reads = decodeDoubles(row.readsCodec, row.reads)
    const data = decodeBytes(row.codec, row.data)
    for (let index = 0, at = 0; index < reads.length; at += reads[index + 1], index += 2) {
      if (row.byteOffset + at < position) continue
      yield { direction, timeS: reads[index], bytes: data.subarray(at, at + reads[index + 1]) }
      position += reads[index + 1]
    }
  }
}

/** One device's reads and writes in the order of their times. A write comes before a read of the same time. */
export function* readTraffic(
  db: Database,
  sessionId: string,
  device = ONLY_DEVICE,
  fromOffsets = { received: 0, sent: 0 },
): Generator<RawChunk> {
  const writes = readRawChunks(db, sessionId, 'sent', device, fromOffsets.sent)
  let write = writes.next()
  for (const read of readRawChunks(db, sessionId, 'received', device, fromOffsets.received)) {
    for (; !write.done && write.value.timeS <= read.timeS; write = writes.next()) yield write.value
    yield read
  }
  for (; !write.done; write = writes.next()) yield write.value
}
