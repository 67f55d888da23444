import type { EventQuery } from '../core/api/sessions'
import type { SessionEvent } from '../core/signals/batch'
import { statement, type Database } from './connection'
import { ROWS_OF } from './sessions'

export function insertEvents(db: Database, sessionId: string, events: SessionEvent[]): void {
  const sql = 'INSERT INTO events (session_id, time_s, duration_s, kind, text, count) VALUES (?, ?, ?, ?, ?, ?)'
  for (const { timeS, durationS, kind, text, count } of events) {
    statement(db, sql).run(sessionId, timeS, durationS ?? null, kind, text, count)
  }
}

const FILTERS = {
  console: "kind IN ('console', 'rejected')",
  marks: "kind <> 'console'",
  link: "(kind = 'gap' OR kind = 'note' AND text GLOB 'Sent: *')",
  all: 'TRUE',
}

export function listEvents(db: Database, query: EventQuery): SessionEvent[] {
  const { sessionId, fromS = -Infinity, toS = Infinity, which, limit } = query
  return statement<Omit<SessionEvent, 'durationS'> & { durationS: number | null }>(
    db,
    `SELECT kind, time_s AS timeS, duration_s AS durationS, text, count FROM events
     WHERE session_id = ${ROWS_OF} AND time_s <= ? AND time_s + coalesce(duration_s, 0) >= ? AND ${FILTERS[which]}
     ORDER BY time_s DESC, rowid DESC LIMIT ?`,
  )
    .all(sessionId, toS, fromS, limit)
    .reverse()
    .map(({ durationS, ...event }) => (durationS === null ? event : { ...event, durationS }))
}
