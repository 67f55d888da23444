import { z } from 'zod'
import type { ProposedInterval } from '../acorn/instances/proposer'
import { id, returning } from './contract'
import { type Label, polarity } from './labels'
import { traceQuery, type Traces } from './traces'

/** A concept over a view. The first envelope holds its states, and the others its plotted sensors. */
export type Lane = { traces: Traces; obstacle?: undefined } | { traces?: undefined; obstacle: string }

export const laneQuery = traceQuery
  .pick({ sessionId: true, fromS: true, toS: true, widthPx: true })
  .extend({ conceptId: id })
export type LaneQuery = z.output<typeof laneQuery>

export interface Proposal extends ProposedInterval {
  sessionId: string
}

export interface Proposals {
  /** Least certain first. */
  proposals: Proposal[]
  /** What was left out, in sentences for the user. */
  notes: string[]
}

export const laneCalls = {
  /** The first question about a long stored session runs as a job. */
  'lanes.get': returning<Lane>()(laneQuery),
  /** Runs as a job, over the unlabelled parts of every session. It stores nothing. */
  'proposals.find': returning<Proposals>()(z.object({ conceptId: id })),
  /** Stores a proposal as a label, with the concept as its author. */
  'proposals.keep': returning<Label>()(
    z.object({ conceptId: id, sessionId: id, startS: z.number(), endS: z.number(), polarity }),
  ),
}
