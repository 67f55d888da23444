import { Random } from '../random'
import type { Experience } from './experience'
import { findChoice, type Choice } from './graph'
import type { Memory } from './memory'
import { randomActionChance } from './paper-rule'
import { appraise, bestOf, pressingNeeds } from './scoring'
import type { Observation } from './worlds/world'

export interface Decision {
  action: string
  chosenBy: 'agent' | 'chance'
}

/** Chooses by a memory, and never changes it. All that it holds itself lasts for one trial. */
export class Agent {
  private random = new Random(0)
  private serving: string | null = null

  constructor(readonly memory: Memory) {}

  beginTrial(seed: number): void {
    this.random = new Random(seed)
    this.serving = null
  }

  /** Null when no action is offered, or all are forbidden. */
  choose(observation: Observation, { test }: { test: boolean }): Decision | null {
    const { memory } = this
    const { graph, settings } = memory
    const scene = memory.perceive(observation)
    const id = memory.match(observation)
    const state = id === null ? undefined : graph.states.get(id)
    const choices = scene.actions.map(
      (action): Choice => (state && findChoice(state, action)) ?? { action, cost: 0, outcomes: [], forbidden: false },
    )
    const pressing = pressingNeeds(observation.needs)
    const needs = this.serving !== null && pressing.includes(this.serving) ? [this.serving, ...pressing] : pressing
    const { need, candidates } = appraise(memory, choices, needs, { levels: observation.needs, curious: !test })
    this.serving = need
    const byChance =
      settings.mode === 'paper' && !test && this.random.uniform() < randomActionChance(settings, observation.needs)
    const options = byChance ? candidates.filter(({ forbidden }) => !forbidden) : bestOf(memory, candidates)
    if (options.length === 0) return null
    const action = observation.actions[candidates.indexOf(this.random.pick(options))]
    return { action, chosenBy: byChance ? 'chance' : 'agent' }
  }

  /** Call after every step, frozen or not, whoever chose it. */
  notice(experience: Experience): void {
    if (this.serving !== null && experience.satisfied.includes(this.serving)) this.serving = null
  }
}
