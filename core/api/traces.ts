import { z } from 'zod'
import { id } from '../fields'
import { markQuery, type MarkTally, nextMarkQuery, tallyQuery } from '../sessions/marks'
import { traceQuery, type Traces, type Readings, type LiveState } from '../sessions/traces'
import type { SessionEvent } from '../signals/batch'
import { nothing, returning } from './contract'

export const traceCalls = {
  'traces.get': returning<Traces>()(traceQuery),
  /** The marks that a view needs, by time. Of those that share a pixel, some may be left out. */
  'traces.marks': returning<SessionEvent[]>()(markQuery),
  'traces.tally': returning<MarkTally[]>()(tallyQuery),
  /** The time of the first mark after a moment, or of the very first. */
  'traces.nextMark': returning<number | null>()(nextMarkQuery),
  'traces.readings': returning<Readings>()(z.object({ sessionId: id.nullable(), timeS: z.number() })),
  /** A text channel's words, by code. */
  'traces.words': returning<string[]>()(z.object({ sessionId: id.nullable(), channel: z.string() })),
  'live.state': returning<LiveState>()(nothing),
  /** The latest console lines and other events, oldest first. */
  'live.events': returning<SessionEvent[]>()(nothing),
}
