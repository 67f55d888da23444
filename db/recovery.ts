import { statement, transact, type Database } from './connection'
import { restoreHeldRows } from './held-rows'
import { dropUnfinishedMemories } from './memories'
import { recoverSessions } from './session-writes'

/** Completes recordings from their bytes, marks them as interrupted, and clears imports away. Only for a lab that nobody else writes. */
export function endUnfinishedWork(db: Database): void {
  db.pragma('foreign_keys = ON')
  for (const sessionId of statement<string>(db, "SELECT id FROM sessions WHERE status = 'recording'").pluck().all()) {
    try {
      transact(db, () => restoreHeldRows(db, sessionId))
    } catch {
      // Bytes that cannot be decoded, or a full disk, must not keep the lab from opening. The bytes stay in the session.
    }
  }
  transact(db, () => recoverSessions(db))
  transact(db, () => dropUnfinishedMemories(db))
}
