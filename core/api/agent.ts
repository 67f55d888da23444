import { z } from 'zod'
import type { StateId } from '../childlike/experience'
import type { Observation } from '../childlike/worlds/world'
import type { Problem } from '../errors'
import { id, returning } from './contract'

export interface AgentStatus {
  memoryId: string
  activity: 'idle' | 'running' | 'training'
  trial: number
  step: number
  /** Null before the first trial has begun. */
  observation: Observation | null
  /** The state that the observation matches, if memory has one. */
  state: StateId | null
  lastAction: string | null
  /** What ended the last run. What was learned until then is kept. */
  problem: Problem | null
}

export interface TrialRecord {
  trial: number
  steps: number
  /** Whether it met a need. */
  satisfied: boolean
  optimalSteps: number | null
  cost: number
  stateCount: number
}

/** The three measures of the paper's Table 1. One is null where the world cannot give it. */
export interface Measures {
  success: number | null
  statesExamined: { mean: number; max: number; maxOfBest95: number }
  halfLife: number | null
}

/** `command` starts a program world. It only ever comes from the person, and is never stored in a lab. */
const run = { memoryId: id, command: z.string().max(4096).optional() }

export const agentCalls = {
  'agent.status': returning<AgentStatus>()(z.object({ memoryId: id })),
  /** Ends the trial under way, if any, and shows the start of the next. */
  'agent.newTrial': returning<void>()(z.object(run)),
  /** With an `action`, the person demonstrates it. */
  'agent.step': returning<void>()(z.object({ ...run, action: z.string().max(500).optional() })),
  /** Steps until paused. */
  'agent.run': returning<void>()(z.object({ ...run, stepsPerS: z.number().min(0.2).max(50) })),
  /** A key that meets a need of the robot. It counts for the action under way. */
  'agent.press': returning<void>()(z.object({ key: z.string().max(1) })),
  'agent.pause': returning<void>()(z.object({ memoryId: id })),
  /** As fast as it can, shown as a job. */
  'agent.train': returning<void>()(z.object({ ...run, trials: z.int().min(1).max(100_000) })),
  'agent.trials': returning<TrialRecord[]>()(z.object({ memoryId: id })),
  /** Tests the memory frozen: empty, at `checkpoints` trials along its history, and as it is. Shown as a job. */
  'agent.measure': returning<(Measures & { trial: number })[]>()(
    z.object({ ...run, checkpoints: z.int().min(0).max(50) }),
  ),
}

export interface AgentEvents {
  'agent.status': AgentStatus
}
