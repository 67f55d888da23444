import { statSync } from 'node:fs'
import type { Database } from './connection'

export const WAL_LIMIT_BYTES = 32 * 1024 * 1024
const READER_WAIT_MS = 50

/**
 * SQLite starts its WAL afresh only at a moment with no reader, which overlapping reads may never leave.
 * Past the limit, this waits briefly for such a moment.
 */
export function trimWal(db: Database): void {
  if ((statSync(`${db.name}-wal`, { throwIfNoEntry: false })?.size ?? 0) <= WAL_LIMIT_BYTES) return
  const usualWaitMs = db.pragma('busy_timeout', { simple: true }) as number
  db.pragma(`busy_timeout = ${READER_WAIT_MS}`)
  try {
    db.pragma('wal_checkpoint(RESTART)')
  } catch {
    // What was committed stays safe in the WAL, and the next write reports a disk that is full or failing.
  }
  db.pragma(`busy_timeout = ${usualWaitMs}`)
}
