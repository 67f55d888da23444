/** A failure as it crosses a thread or process boundary: the cause, and what to do about it. */
export interface Problem {
  code: string
  message: string
  remedy: string
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; problem: Problem }

/** A failure that a user can act on. `message` names the cause in one sentence; `remedy` says what to do. */
export class OaklingError extends Error implements Problem {
  readonly code: string
  readonly remedy: string

  constructor(code: string, message: string, remedy = '') {
    super(message)
    this.name = 'OaklingError'
    this.code = code
    this.remedy = remedy
  }
}

/** The code of work that a person stopped. It is no failure, so it is not reported as one. */
export const CANCELLED = 'cancelled'

/** The code of a question about something that has been deleted since it was shown. */
export const GONE = 'gone'

const TOO_LARGE = 'The input is larger, or more deeply nested, than Oakling can handle.'

/** What the system's error codes mean, and what to do about each. */
const SYSTEM_CAUSES = new Map([
  ['ENOENT', ['there is no such file or folder', 'Check the path.']],
  ['ENOTDIR', ['there is no such folder', 'Check the path.']],
  ['EISDIR', ['it is a folder', 'Name a file.']],
  ['EEXIST', ['a file of that name already exists', 'Choose another name.']],
  ['ENAMETOOLONG', ['the name is too long', 'Choose a shorter one.']],
  ['ELOOP', ['its symbolic links form a loop', 'Check the path.']],
  ['EACCES', ['permission is denied', 'Check its permissions, or choose another place.']],
  ['EPERM', ['permission is denied', 'Close it in other programs, or choose another place.']],
  ['EBUSY', ['another program has it open', 'Close it there and try again.']],
  ['EROFS', ['the disk is read-only', 'Choose another place.']],
  ['EPIPE', ['the program reading it closed it early', '']],
  ['ENOSPC', ['the disk is full', 'Free some space, or choose another disk.']],
  ['EDQUOT', ['your disk quota is used up', 'Free some space, or choose another disk.']],
  ['EFBIG', ['the file would be larger than this disk or account allows', 'Choose another disk.']],
  ['EIO', ['the disk is failing or was removed', 'Check the disk, or choose another.']],
  ['ENXIO', ['that name is not a file or device that can be opened', 'Name an ordinary file.']],
  ['ENODEV', ['the disk was removed', 'Connect it again, or choose another.']],
  ['ESTALE', ['the network disk is no longer connected', 'Connect it again, or choose a local disk.']],
  ['EMFILE', ['too many files are open', 'Close some programs and try again.']],
  ['ENFILE', ['too many files are open', 'Close some programs and try again.']],
])

/** Puts a failure of the file system in a user's words, after "Cannot `action`". Any other error comes back as it is. */
export function explainSystemError(error: unknown, code: string, action: string): unknown {
  const [cause, remedy] = SYSTEM_CAUSES.get((error as { code?: string } | undefined)?.code ?? '') ?? []
  return cause ? new OaklingError(code, `Cannot ${action}: ${cause}.`, remedy) : error
}

export function toProblem(thrown: unknown): Problem {
  const { path = 'a file', code: systemCode } = (thrown ?? {}) as { path?: string; code?: string }
  const error = explainSystemError(thrown, 'file-failed', `use ${path}`)
  if (error instanceof OaklingError) return { code: error.code, message: error.message, remedy: error.remedy }
  const message = error instanceof Error ? error.message : String(error)
  if (
    /call stack size|Invalid string length|allocation failed/.test(message) ||
    /TOO_LONG|TOO_LARGE|OUT_OF_MEMORY/.test(`${systemCode}`)
  ) {
    return { code: 'too-large', message: TOO_LARGE, remedy: 'Split it into smaller parts.' }
  }
  return { code: 'unexpected', message, remedy: '' }
}

/** The cause and then the remedy, as one text. */
export function problemText(thrown: unknown): string {
  const { message, remedy } = toProblem(thrown)
  return `${message} ${remedy}`.trimEnd()
}

/** Runs `work` and returns its outcome as plain data, since a thrown error loses its fields between threads. */
export async function settle<Value>(work: () => Value | Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, problem: toProblem(error) }
  }
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value
  throw new OaklingError(result.problem.code, result.problem.message, result.problem.remedy)
}
