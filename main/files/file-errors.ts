import { OaklingError } from '../../core/errors'

const CAUSES = new Map([
  ['ENOENT', ['there is no such file or folder', 'Check the path.']],
  ['ENOTDIR', ['there is no such folder', 'Check the path.']],
  ['EISDIR', ['it is a folder', 'Name a file.']],
  ['EACCES', ['permission is denied', 'Check its permissions, or choose another place.']],
  ['EPERM', ['permission is denied', 'Close it in other programs, or choose another place.']],
  ['EBUSY', ['another program has it open', 'Close it there and try again.']],
  ['EROFS', ['the disk is read-only', 'Choose another place.']],
  ['EPIPE', ['its reader closed it early', '']],
  ['ENOSPC', ['the disk is full', 'Free some space, or choose another disk.']],
])

/** Puts a file system failure in a user's words. Any other error comes back as it is. */
export function explainFileError(error: unknown, verb: 'read' | 'write', path: string): unknown {
  const [cause, remedy] = CAUSES.get((error as NodeJS.ErrnoException | undefined)?.code ?? '') ?? []
  return cause ? new OaklingError(`file-${verb}`, `Cannot ${verb} ${path}: ${cause}.`, remedy) : error
}
