import type { NeedLevels } from './worlds/world'

/** Never used again within a memory, and the same however often its log is replayed. */
export type StateId = number

/** One step of the agent, whole: replaying a memory's experiences and edits in order rebuilds it exactly. */
export interface Experience {
  trial: number
  /** Counts from 0 within the trial. */
  step: number
  facts: string[]
  actions: string[]
  needs: NeedLevels
  action: string
  nextFacts: string[]
  nextActions: string[]
  nextNeeds: NeedLevels
  satisfied: string[]
  done: boolean
  cost: number
  chosenBy: 'agent' | 'chance' | 'person'
  /** False where memory was frozen. */
  trained: boolean
}

/** In a `Match`, where a person's deletion kept the step from being learned. */
export const NO_STATE: StateId = -1

/** The states that an experience was matched to when it was learned. */
export interface Match {
  from: StateId
  to: StateId
}
