import { OaklingError } from '../../errors'
import type { Readings } from '../../perform/solve'
import type { Observation } from '../world'
import { type Condition, conditionHolds, parseCondition } from './conditions'
import { actionsOf, BLOCKED, factsOf, type RobotNeed, type RobotSetup, watchedConditions } from './setup'

/** What a robot knows at one moment, live or recorded. */
export interface Senses {
  timeS: number
  /** The names of the concepts that hold. */
  holding: ReadonlySet<string>
  readings: Readings
  /** Those pressed since the last action began. */
  keys: ReadonlySet<string>
}

/** An agent serves no need at level 0, and a robot with nothing else to do should still practise. */
export const LEAST_LEVEL = 0.01

/** Turns a robot's senses into observations, and keeps its needs. */
export class Observer {
  private held: Senses['holding'] = new Set()
  private readonly metAtS = new Map<string, number>()

  private readonly conditions: [string, Condition][]

  constructor(private readonly setup: RobotSetup) {
    this.conditions = watchedConditions(setup).map((text) => [text, parseCondition(text)])
  }

  /** Whether anything that the agent reads has changed since it last looked. */
  hasNews(senses: Senses): boolean {
    const holding = this.holding(senses)
    const hasChanged = holding.size !== this.held.size || [...holding].some((name) => !this.held.has(name))
    return hasChanged || this.setup.needs.some(({ metBy }) => metBy.kind === 'key' && senses.keys.has(metBy.key))
  }

  /** Without an action before it, so that no need is met. */
  look(senses: Senses, isBlocked = false): Observation {
    const { setup } = this
    this.held = this.holding(senses)
    return {
      facts: [...factsOf(setup).filter((name) => this.held.has(name)), ...(isBlocked ? [BLOCKED] : [])],
      isCoarse: true,
      actions: actionsOf(setup),
      needs: Object.fromEntries(setup.needs.map((need) => [need.name, this.level(need, senses)])),
      satisfied: [],
      done: false,
    }
  }

  /** A fact meets a need when it begins to hold: standing on the charger is no way of reaching it. */
  afterAction(senses: Senses, isBlocked = false): Observation {
    const holding = this.holding(senses)
    const isMet = ({ metBy }: RobotNeed): boolean =>
      metBy.kind === 'key' ? senses.keys.has(metBy.key) : holding.has(metBy.name) && !this.held.has(metBy.name)
    const satisfied = this.setup.needs.filter(isMet).map(({ name }) => name)
    for (const name of satisfied) this.metAtS.set(name, senses.timeS)
    return { ...this.look(senses, isBlocked), satisfied, done: satisfied.length > 0 }
  }

  private holding({ holding, readings }: Senses): Set<string> {
    const met = this.conditions.filter(([, condition]) => conditionHolds(condition, readings))
    return new Set([...holding, ...met.map(([text]) => text)])
  }

  private level({ name, rise }: RobotNeed, { timeS, readings }: Senses): number {
    if (!this.metAtS.has(name)) this.metAtS.set(name, timeS)
    const bounded = (level: number): number => Math.min(1, Math.max(LEAST_LEVEL, level))
    if (rise.kind === 'time') return bounded((timeS - this.metAtS.get(name)!) / rise.fullAfterS)
    const reading = readings.get(rise.channel)
    if (reading !== undefined) return bounded((reading - rise.noneAt) / (rise.fullAt - rise.noneAt))
    const message = `There is no reading of ${rise.channel}, which sets the level of the need "${name}".`
    throw new OaklingError('missing-channel', message, 'Check that the robot sends this channel.')
  }
}
