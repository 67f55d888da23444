import {
  byTime,
  endOf,
  type MarkQuery,
  type MarkTally,
  type NextMarkQuery,
  tallyOf,
  type TallyQuery,
} from '../core/sessions/marks'
import type { SessionEvent } from '../core/signals/batch'
import { statement, type Database } from './connection'
import { EVENT_COLUMNS, type EventRow, toEvent } from './events'
import { ROWS_OF } from './sessions'

type Stored<Query> = Query & { sessionId: string }

/** The marks of one kind and one device, which never overlap each other. */
type Track = [sessionId: string, kind: string, device: string]

const MARKS = `events WHERE session_id = ${ROWS_OF} AND kind <> 'console'`
const TRACK = `${MARKS} AND kind = ? AND device = ?`

function tracksOf(db: Database, sessionId: string): Track[] {
  const sql = `SELECT kind, device FROM ${MARKS} AND (kind, device, time_s) > (?, ?, ?) ORDER BY kind, device LIMIT 1`
  const after = statement<[kind: string, device: string]>(db, sql).raw()
  const tracks: Track[] = []
  for (let found = after.get(sessionId, '', '', Infinity); found; found = after.get(sessionId, ...found, Infinity))
    tracks.push([sessionId, ...found])
  return tracks
}

function nearest(db: Database, track: Track, side: '<' | '<=' | '>' | '>=', timeS: number): SessionEvent | undefined {
  const order = side.startsWith('<') ? 'DESC' : 'ASC'
  const sql = `SELECT ${EVENT_COLUMNS} FROM ${TRACK} AND time_s ${side} ? ORDER BY time_s ${order} LIMIT 1`
  const row = statement<EventRow>(db, sql).get(...track, timeS)
  return row && toEvent(row)
}

/**
 * Of each track, the last mark that starts in each pixel, since only that one can reach beyond it, and one more on
 * either side of the view. The cost depends on the width alone.
 */
export function marksOfView(db: Database, { sessionId, fromS, toS, widthPx }: Stored<MarkQuery>): SessionEvent[] {
  const pixelS = (toS - fromS) / widthPx
  const marks: SessionEvent[] = []
  for (const track of tracksOf(db, sessionId)) {
    const beyond = nearest(db, track, '>', toS)
    if (beyond) marks.push(beyond)
    for (let mark = nearest(db, track, '<=', toS); mark;) {
      marks.push(mark)
      if (mark.timeS < fromS || !(pixelS > 0)) break
      const pixelStartS = fromS + Math.floor((mark.timeS - fromS) / pixelS) * pixelS
      mark = nearest(db, track, '<', Math.min(mark.timeS, pixelStartS))
    }
  }
  return marks.sort(byTime)
}

export function tallyMarks(db: Database, { sessionId, range }: Stored<TallyQuery>): MarkTally[] {
  const { fromS, toS } = range ?? { fromS: -Infinity, toS: Infinity }
  const sql = `SELECT sum(iif(kind = 'rejected', count, 1)) FROM ${TRACK} AND time_s BETWEEN ? AND ?`
  return tallyOf(
    tracksOf(db, sessionId).flatMap((track) => {
      const before = nearest(db, track, '<', fromS)
      const first = before && endOf(before) >= fromS ? before : nearest(db, track, '>=', fromS)
      if (!first || first.timeS > toS) return []
      const total = statement<number>(db, sql)
        .pluck()
        .get(...track, first.timeS, toS)!
      return { ...first, total }
    }),
  )
}

export function nextMarkS(db: Database, { sessionId, afterS }: Stored<NextMarkQuery>): number | null {
  const sql = `SELECT time_s FROM ${MARKS} AND time_s > ? ORDER BY time_s LIMIT 1`
  return (
    statement<number>(db, sql)
      .pluck()
      .get(sessionId, afterS ?? -Infinity) ?? null
  )
}
