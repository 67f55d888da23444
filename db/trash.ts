import type { TrashedSession } from '../core/api/sessions'
import { OaklingError } from '../core/errors'
import { statement, type Database } from './connection'
import { edit, forgetPatches } from './edits'
import { giveWay } from './give-way'
import { abandonSession, freeName } from './session-writes'

const IN_TRASH = "deleted AND status <> 'importing' AND rows_for IS NULL"
/** The tables whose editable rows belong to a session. */
const OWNED_TABLES = new Set(['labels', 'series'])
const PAGES_PER_SHRINK = 256

export function listTrash(db: Database): TrashedSession[] {
  const sql = `SELECT id, name, duration_s AS durationS,
      (SELECT count(*) FROM labels WHERE session_id = sessions.id AND NOT labels.deleted) AS labelCount
    FROM sessions WHERE ${IN_TRASH} ORDER BY created_at DESC, rowid DESC`
  return statement<TrashedSession>(db, sql).all()
}

export function restoreSession(db: Database, { id }: { id: string }): void {
  const name = statement<string>(db, `SELECT name FROM sessions WHERE id = ? AND ${IN_TRASH}`).pluck().get(id)
  if (name === undefined) throw new OaklingError('no-session', 'That session is no longer in the trash.')
  edit(db, 'Restore session', (changes) => changes.update('sessions', id, { deleted: 0, name: freeName(db, name) }))
}

/** Removes for good those of `ids` that are still in the trash, with every decoding of them. */
export function eraseSessions(db: Database, { ids }: { ids: string[] }): void {
  const sql = `WITH chosen AS (SELECT id FROM sessions WHERE id IN (SELECT value FROM json_each(?)) AND ${IN_TRASH})
    SELECT id FROM sessions WHERE id IN chosen OR rows_for IN chosen`
  const erased = new Set(statement<string>(db, sql).pluck().all(JSON.stringify(ids)))
  const ownerOf = (table: string, id: string): string =>
    statement<string>(db, `SELECT session_id FROM ${table} WHERE id = ?`).pluck().get(id) ?? ''
  forgetPatches(db, (table, id) =>
    table === 'sessions' ? erased.has(id) : OWNED_TABLES.has(table) && erased.has(ownerOf(table, id)),
  )
  // From here they count as unfinished imports: nothing can restore them, and after a kill recovery clears the rest.
  for (const id of erased) statement(db, "UPDATE sessions SET status = 'importing' WHERE id = ?").run(id)
  for (const sessionId of erased) abandonSession(db, { sessionId })
  shrinkFile(db)
}

function shrinkFile(db: Database): void {
  const freePages = db.pragma('freelist_count', { simple: true }) as number
  for (let done = 0; done < freePages; done += PAGES_PER_SHRINK) {
    db.pragma(`incremental_vacuum(${PAGES_PER_SHRINK})`)
    giveWay(db)
  }
}
