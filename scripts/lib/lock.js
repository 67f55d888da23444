import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const RETRY_MS = 100
/** A lock is empty between its creation and the writing of its owner's id; for longer only if the owner died there. */
const EMPTY_LOCK_GRACE_MS = 2000

/** @type {(error: unknown) => string | undefined} */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code

/** @type {(path: string) => boolean} */
function isAbandoned(path) {
  try {
    const owner = Number(readFileSync(path, 'utf8'))
    if (!owner) return Date.now() - statSync(path).mtimeMs > EMPTY_LOCK_GRACE_MS
    process.kill(owner, 0)
    return false
  } catch (error) {
    return codeOf(error) === 'ESRCH'
  }
}

/**
 * Does `work` unless `isDone`, one process at a time, so that commands started together install and build once.
 * @type {(lockPath: string, isDone: () => boolean, work: () => void) => Promise<void>}
 */
export async function doOnce(lockPath, isDone, work) {
  if (isDone()) return
  mkdirSync(dirname(lockPath), { recursive: true })
  for (;;) {
    try {
      writeFileSync(lockPath, String(process.pid), { flag: 'wx' })
      break
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error
      if (isAbandoned(lockPath)) rmSync(lockPath, { force: true })
      else await sleep(RETRY_MS)
    }
  }
  try {
    if (!isDone()) work()
  } finally {
    rmSync(lockPath, { force: true })
  }
}
