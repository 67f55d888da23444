import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { realpath, rename, rm, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { explainFileError } from './file-errors'

/** Writes beside `path` and renames at the end, so that a failure leaves neither half a file nor a damaged old one. */
export async function writeWhole(
  path: string,
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined)
  try {
    // A device or a pipe can't be replaced, and a folder fails here before any work is done.
    if (existing && !existing.isFile()) return await pipeline(chunks, createWriteStream(path))
    const target = existing ? await realpath(path) : path
    const partial = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.partial`)
    try {
      await pipeline(chunks, createWriteStream(partial, { flags: 'wx', flush: true, mode: existing?.mode }))
      await rename(partial, target)
    } finally {
      await rm(partial, { force: true })
    }
  } catch (error) {
    throw explainFileError(error, 'write', path)
  }
}
