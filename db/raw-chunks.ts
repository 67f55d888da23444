import type { RawChunk } from '../core/signals/batch'
import { codecFor, decodeBytes, decodeDoubles, encode, type Codec } from './codecs'
import { statement, type Database } from './connection'

/** Large enough to compress well, small enough to rewrite at every commit. */
const CHUNK_BYTES = 64 * 1024

/** Gathers one direction's reads into stored chunks. The open chunk is rewritten until it is full. */
export class RawWriter {
  private readonly db: Database
  private readonly sessionId: string
  private readonly direction: RawChunk['direction']
  private reads: RawChunk[] = []
  private byteOffset = 0
  private openBytes = 0
  private isDirty = false

  constructor(db: Database, sessionId: string, direction: RawChunk['direction']) {
    this.db = db
    this.sessionId = sessionId
    this.direction = direction
  }

  append(read: RawChunk): void {
    if (read.bytes.length === 0) return
    this.reads.push(read)
    this.openBytes += read.bytes.length
    this.isDirty = true
    if (this.openBytes < CHUNK_BYTES) return
    this.flush(true)
    this.byteOffset += this.openBytes
    this.openBytes = 0
    this.reads = []
  }

  flush(isFinal: boolean): void {
    if (this.reads.length === 0 || !(this.isDirty || isFinal)) return
    const codec = codecFor(isFinal)
    const reads = Float64Array.from(this.reads.flatMap((read) => [read.timeS, read.bytes.length]))
    const data = Buffer.concat(this.reads.map((read) => read.bytes))
    statement(
      this.db,
      'INSERT OR REPLACE INTO raw_chunks (session_id, direction, byte_offset, codec, reads, data) VALUES (?, ?, ?, ?, ?, ?)',
    ).run(this.sessionId, this.direction, this.byteOffset, codec, encode(codec, reads), encode(codec, data))
    this.isDirty = false
  }
}

/** Every read or write of one direction, in order. No query stays open between two of them. */
export function* readRawChunks(db: Database, sessionId: string, direction: RawChunk['direction']): Generator<RawChunk> {
  const next = statement<{ byteOffset: number; codec: Codec; reads: Uint8Array; data: Uint8Array }>(
    db,
    `SELECT byte_offset AS byteOffset, codec, reads, data FROM raw_chunks
     WHERE session_id = ? AND direction = ? AND byte_offset <= ? ORDER BY byte_offset DESC LIMIT 1`,
  )
  // Asking for the chunk that holds the next byte also finds what a running recording added to its open chunk.
  for (let position = 0, before = -1; position > before;) {
    before = position
    const row = next.get(sessionId, direction, position)
    if (!row) return
    const reads = decodeDoubles(row.codec, row.reads)
    const data = decodeBytes(row.codec, row.data)
    for (let index = 0, at = 0; index < reads.length; at += reads[index + 1], index += 2) {
      if (row.byteOffset + at < position) continue
      yield { direction, timeS: reads[index], bytes: data.subarray(at, at + reads[index + 1]) }
      position += reads[index + 1]
    }
  }
}
