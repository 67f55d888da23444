import { mean } from '../../statistics'
import type { World } from '../../worlds/world'
import { Agent } from '../acting/agent'
import type { Memory } from '../memory'
import { playTrial, Trial, type TrialResult } from './trial'

/** Ten times each of the kitchen's nine tasks. */
export const DEFAULT_TEST_TRIALS = 90
export const MAX_HALF_LIFE = 1000
const LIVES = 9
/** What the paper's untrained agent examines, and so the least that a failure counts. */
export const FAILURE_STEPS = 120

/** Success and states examined, from at least one test trial. */
export function summarize(results: TrialResult[]): Omit<Measures, 'halfLife'> {
  const examined = results.map(({ stepsToNeed, steps }) => stepsToNeed ?? Math.max(steps, FAILURE_STEPS))
  examined.sort((a, b) => a - b)
  const shortest = results.map(({ stepsToNeed, optimalSteps }) => Number((stepsToNeed ?? Infinity) <= optimalSteps!))
  return {
    success: results.every(({ optimalSteps }) => optimalSteps !== null) ? mean(shortest) : null,
    needMet: mean(results.map(({ satisfied }) => Number(satisfied))),
    statesExamined: {
      mean: mean(examined),
      max: examined[examined.length - 1],
      maxOfBest95: examined[Math.ceil(0.95 * examined.length) - 1],
    },
  }
}

/** Mean steps until energy, 1 − the mean need, falls to a half. Null where the world cannot go on without trials. */
export async function halfLife(memory: Memory, world: World, seed: number): Promise<number | null> {
  const life = world.life?.()
  if (!life) return null
  const agent = new Agent(memory)
  const spans: number[] = []
  for (let index = 0; index < LIVES; index++) {
    const trial = await Trial.begin({ world: life, agent, seed, trial: index, test: true, maxSteps: MAX_HALF_LIFE })
    while (!trial.done && mean(Object.values(trial.observation.needs)) < 0.5) await trial.step()
    spans.push(trial.result.steps)
  }
  return mean(spans)
}

/** Table 1's measures of a memory, which stays as it is. */
export async function measure(
  memory: Memory,
  world: World,
  { seed, trials = DEFAULT_TEST_TRIALS, maxSteps }: { seed: number; trials?: number; maxSteps?: number },
): Promise<Measures> {
  const agent = new Agent(memory)
  const results: TrialResult[] = []
  for (let trial = 0; trial < trials; trial++) {
    results.push((await playTrial({ world, agent, seed, trial, test: true, maxSteps })).result)
  }
  return { ...summarize(results), halfLife: await halfLife(memory, world, seed) }
}

/** The three measures of the paper's Table 1. One is null where the world cannot give it. */
export interface Measures {
  success: number | null
  /** The share of tests that met the need at all. */
  needMet: number
  statesExamined: { mean: number; max: number; maxOfBest95: number }
  halfLife: number | null
}
