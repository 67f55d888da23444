import { statement, type Database } from './connection'

/** The longest that a write runs before it lets the recorder in. */
const TURN_MS = 20
const ROWS_PER_DELETE = 64

let turn: { endMs: number; serveRecorder(): void } | undefined

/** Runs a write whose calls of `giveWay` let the recorder in. */
export function givingWayTo<Value>(serveRecorder: () => void, write: () => Value): Value {
  turn = { endMs: performance.now() + TURN_MS, serveRecorder }
  try {
    return write()
  } finally {
    turn = undefined
  }
}

/**
 * Where a write has had its turn, commits it so far and lets the recorder in. So call it only while all that was
 * written is still hidden, and would be cleared away after a kill.
 */
export function giveWay(db: Database): void {
  if (!turn || performance.now() < turn.endMs) return
  const { serveRecorder } = turn
  turn = undefined
  db.exec('COMMIT')
  serveRecorder()
  db.exec('BEGIN')
  turn = { endMs: performance.now() + TURN_MS, serveRecorder }
}

/** Removes hidden rows a few at a time. `table`, `key` and `where` come from our own code, never from a user. */
export function deleteGivingWay(db: Database, table: string, where: string, id: string, key = 'rowid'): void {
  const sql = `DELETE FROM ${table} WHERE (${key}) IN (SELECT ${key} FROM ${table} WHERE ${where} LIMIT ${ROWS_PER_DELETE})`
  while (statement(db, sql).run(id).changes > 0) giveWay(db)
}
