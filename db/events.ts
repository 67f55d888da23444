import type { EventQuery } from '../core/sessions/session'
import { SENT_PREFIX, type SessionEvent } from '../core/signals/batch'
import { SILENCE_TEXT } from '../core/signals/gaps'
import { statement, type Database } from './connection'
import { ROWS_OF } from './sessions'

export function insertEvents(db: Database, sessionId: string, events: SessionEvent[]): void {
  const sql =
    'INSERT INTO events (session_id, time_s, duration_s, kind, text, count, device) VALUES (?, ?, ?, ?, ?, ?, ?)'
  for (const { timeS, durationS, kind, text, count, device = '' } of events) {
    statement(db, sql).run(sessionId, timeS, durationS ?? null, kind, text, count, device)
  }
}

export const EVENT_COLUMNS = 'kind, time_s AS timeS, duration_s AS durationS, text, count, device'
export type EventRow = Omit<SessionEvent, 'durationS'> & { durationS: number | null }

export function toEvent({ durationS, device, ...event }: EventRow): SessionEvent {
  return { ...event, ...(durationS !== null && { durationS }), ...(device && { device }) }
}

const FILTERS = {
  console: "kind IN ('console', 'rejected')",
  marks: "kind <> 'console'",
  link: `kind <> 'console' AND (kind = 'gap' AND text <> '${SILENCE_TEXT}' OR kind = 'note' AND text GLOB '${SENT_PREFIX}*')`,
  all: 'TRUE',
}

/** As a query's `limit`, which SQLite reads as none. */
export const NO_LIMIT = -1

export function listEvents(db: Database, query: EventQuery): SessionEvent[] {
  const { sessionId, fromS = -Infinity, toS = Infinity, which, device = null, limit } = query
  const earliestS = statement<number | null>(
    db,
    `SELECT min(time_s) FROM events INDEXED BY lasting_events_by_end
     WHERE session_id = ${ROWS_OF} AND duration_s IS NOT NULL AND time_s + duration_s >= ?`,
  )
    .pluck()
    .get(sessionId, fromS)
  return statement<EventRow>(
    db,
    `SELECT ${EVENT_COLUMNS} FROM events
     WHERE session_id = ${ROWS_OF} AND time_s BETWEEN ? AND ? AND time_s + coalesce(duration_s, 0) >= ?
       AND ${FILTERS[which]} AND device = coalesce(?, device)
     ORDER BY time_s DESC, rowid DESC LIMIT ?`,
  )
    .all(sessionId, Math.min(fromS, earliestS ?? fromS), toS, fromS, device, limit)
    .reverse()
    .map(toEvent)
}
