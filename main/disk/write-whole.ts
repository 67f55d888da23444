import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { OaklingError } from '../../core/errors'
import { isLabFile } from '../../db/file/inspect'
import { explainFileError } from './file-errors'
import { partialPathIn, removeDeadPartials } from './partial-files'

const LAB_FILE = /\.oakling(?:-wal|-shm|-lock)?$/i

export function labFileError(path: string): OaklingError {
  return new OaklingError(
    'export-over-lab',
    `${path} belongs to a lab, so an export cannot overwrite it.`,
    'Choose another name.',
  )
}

/** Has `write` fill a file beside `path` and then renames it, so a failure leaves no half file and spares an old one. */
export async function writeWhole(path: string, write: (path: string) => Promise<void>): Promise<void> {
  const existing = await stat(path).catch(() => undefined)
  if (existing && (LAB_FILE.test(await realpath(path).catch(() => path)) || isLabFile(path))) throw labFileError(path)
  try {
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return await write(path)
    const target = existing ? await realpath(path) : path
    await removeDeadPartials(dirname(target))
    const partial = partialPathIn(dirname(target))
    await writeFile(partial, '', { flag: 'wx' })
    try {
      await write(partial)
      if (existing) await chmod(partial, existing.mode)
      await rename(partial, target)
    } finally {
      await rm(partial, { force: true })
    }
  } catch (error) {
    throw explainFileError(error, 'write', path)
  }
}
