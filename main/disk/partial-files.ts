import { createHash, randomUUID } from 'node:crypto'
import { readdir, rm, stat } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'

const COMPUTER = createHash('sha256').update(hostname()).digest('hex').slice(0, 8)
/** With the files that SQLite puts beside it. */
const PARTIAL = /^\.oakling-(?:([0-9a-f]{8})-(\d+)-)?[0-9a-f]{8}\.partial(?:-journal|-wal|-shm)?$/
/** A folder may be shared with a computer whose processes we cannot see. */
const ABANDONED_AFTER_MS = 24 * 3600e3

/** A name for a file that is being written. It tells which process writes it. */
export function partialPathIn(folder: string): string {
  return join(folder, `.oakling-${COMPUTER}-${process.pid}-${randomUUID().slice(0, 8)}.partial`)
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}

/** Removes what killed processes were writing there. Never rejects. */
export async function removeDeadPartials(folder: string): Promise<void> {
  async function removeIfDead([name, computer, pid]: RegExpExecArray): Promise<void> {
    const path = join(folder, name)
    const hasDied = computer === COMPUTER && !isRunning(Number(pid))
    if (hasDied || Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path)
  }
  const matches = (await readdir(folder).catch(() => [])).map((name) => PARTIAL.exec(name))
  await Promise.allSettled(matches.filter((match) => match !== null).map(removeIfDead))
}
