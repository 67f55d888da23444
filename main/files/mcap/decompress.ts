import { zstdDecompressSync } from 'node:zlib'
import type { DecompressHandlers } from '@mcap/core'
import { OaklingError } from '../../../core/errors'

export const MAX_CHUNK_BYTES = 512 * 2 ** 20
const LZ4_MAGIC = 0x184d2204
const LZ4_FLAGS = { dictionary: 1, contentSize: 8, blockChecksum: 16 }
const LZ4_STORED_BLOCK = 2 ** 31

/** Expands one LZ4 block into `out` at `at`, and returns where it ends. */
function expandBlock(block: Buffer, out: Buffer, at: number): number {
  let from = 0
  const length = (nibble: number): number => {
    let total = nibble
    for (let more = nibble === 15; more; more = block[from++] === 255) total += block.readUInt8(from)
    return total
  }
  while (from < block.length) {
    const token = block[from++]
    const literals = length(token >> 4)
    block.copy(out, at, from, from + literals)
    from += literals
    at += literals
    if (from >= block.length) break
    const distance = block.readUInt16LE(from)
    from += 2
    const end = at + length(token & 15) + 4
    if (distance === 0 || distance > at || end > out.length) throw new Error('an lz4 block points outside its chunk')
    for (; at < end; at++) out[at] = out[at - distance]
  }
  return at
}

/** The WebAssembly build in @mcap/support loads itself from its own folder, which a bundle does not have. */
function expandLz4(frame: Buffer, sizeBytes: number): Buffer {
  if (frame.readUInt32LE(0) !== LZ4_MAGIC) throw new Error('a chunk is not an lz4 frame')
  const out = Buffer.alloc(sizeBytes)
  const flags = frame[4]
  let from = 7 + (flags & LZ4_FLAGS.contentSize ? 8 : 0) + (flags & LZ4_FLAGS.dictionary ? 4 : 0)
  let at = 0
  for (let head = frame.readUInt32LE(from); head !== 0; head = frame.readUInt32LE(from)) {
    const block = frame.subarray(from + 4, from + 4 + (head % LZ4_STORED_BLOCK))
    at = head >= LZ4_STORED_BLOCK ? at + block.copy(out, at) : expandBlock(block, out, at)
    from += 4 + block.length + (flags & LZ4_FLAGS.blockChecksum ? 4 : 0)
  }
  if (at !== sizeBytes) throw new Error('an lz4 chunk has the wrong size')
  return out
}

function bounded(sizeBytes: bigint): number {
  if (sizeBytes <= MAX_CHUNK_BYTES) return Number(sizeBytes)
  throw new OaklingError(
    'mcap-size',
    `The file has a chunk of over ${MAX_CHUNK_BYTES / 2 ** 20} MB.`,
    'Write it again in smaller chunks with "mcap compress".',
  )
}

export const decompressHandlers: DecompressHandlers = {
  zstd: (bytes, size) => zstdDecompressSync(bytes, { maxOutputLength: Math.max(1, bounded(size)) }),
  lz4: (bytes, size) => expandLz4(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), bounded(size)),
}
