import { z } from 'zod'
import type { SessionEvent } from '../signals/batch'
import { traceQuery } from './traces'

// Marks are the events that the traces show: gaps, reboots, losses and notes.

export const markQuery = traceQuery.pick({ sessionId: true, fromS: true, toS: true, widthPx: true })
export type MarkQuery = z.output<typeof markQuery>

/** Without a range, all of the session. */
export const tallyQuery = traceQuery
  .pick({ sessionId: true })
  .extend({ range: traceQuery.pick({ fromS: true, toS: true }).optional() })
export type TallyQuery = z.output<typeof tallyQuery>

export const nextMarkQuery = traceQuery.pick({ sessionId: true }).extend({ afterS: z.number().nullable() })
export type NextMarkQuery = z.output<typeof nextMarkQuery>

/** The first mark of one kind, with the number of all of that kind. Rejected lines are counted one by one. */
export type MarkTally = SessionEvent & { total: number }

export const endOf = ({ timeS, durationS = 0 }: SessionEvent): number => timeS + durationS
export const byTime = (one: SessionEvent, other: SessionEvent): number => one.timeS - other.timeS

/** One for each kind, in the order of their times. Takes marks as well as tallies. */
export function tallyOf(marks: (SessionEvent & { total?: number })[]): MarkTally[] {
  return [...Map.groupBy(marks.toSorted(byTime), ({ kind }) => kind).values()].map((alike) => ({
    ...alike[0],
    total: alike.reduce((sum, { kind, count, total }) => sum + (total ?? (kind === 'rejected' ? count : 1)), 0),
  }))
}
