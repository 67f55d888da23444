import { type Concept, usedRecipe } from '../../../core/concepts/concept'
import type { WheelOf } from '../../../core/concepts/demonstrations'
import { channelMismatch } from '../../../core/concepts/instances/inputs'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { OaklingError } from '../../../core/errors'
import { whyNotPerformable } from '../../../core/perform/solve'
import type { Channel } from '../../../core/signals/channel'
import { listed } from '../../../core/wording'
import { channelsOf, parseCondition } from '../../../core/worlds/robot/conditions'
import { presentName, type RobotSetup, watchedConditions, watchedNames } from '../../../core/worlds/robot/setup'
import { conceptsHoldingNow } from '../../concepts/lanes/live-lanes'
import { refuse } from '../../robot/driving/problems'
import type { LiveBuffer } from '../../sessions/live-buffer'
import { conceptNamed } from './named-concepts'

/** The lab's concepts that a world sees by. */
export interface Sight {
  concepts: StoredConcept[]
  /** Each name that the world reads, and what those concepts call it. */
  watched: Map<string, string>
}

export function sightOf(setup: RobotSetup, all: StoredConcept[]): Sight {
  const watched = new Map(watchedNames(setup).map((each) => [each, presentName(setup, each)]))
  return { watched, concepts: [...watched.values()].map((each) => conceptNamed(all, each)) }
}

export function holdingNow(live: LiveBuffer, { concepts, watched }: Sight): Set<string> {
  const holds = conceptsHoldingNow(live, concepts)
  return new Set([...watched].filter(([, present]) => holds.get(present)).map(([name]) => name))
}

/** Throws where a fact could never be judged on these channels. `robot` begins the sentence that says so. */
export function checkFacts(setup: RobotSetup, { concepts }: Sight, channels: Channel[], robot: string): void {
  for (const { concept } of concepts) {
    const mismatch = channelMismatch(usedRecipe(concept), channels, robot)
    if (mismatch) throw mismatch
  }
  const names = channels.filter(({ kind }) => kind === 'number').map(({ name }) => name)
  for (const text of watchedConditions(setup)) {
    const lacking = channelsOf(parseCondition(text)).filter((name) => !names.includes(name))
    if (lacking.length === 0) continue
    const message = `${robot} has no ${listed(lacking)}, so “${text}” can never be true.`
    throw new OaklingError('missing-channel', message, `Its channels are ${listed(names)}.`)
  }
}

/** By the world's names for them. Throws where this robot cannot perform one. */
export function performedConcepts(
  setup: RobotSetup,
  all: StoredConcept[],
  robot: { name: string; channels: Channel[]; wheelOf: WheelOf },
): Map<string, Concept> {
  return new Map(
    setup.performed.map((each) => {
      const { concept } = conceptNamed(all, presentName(setup, each))
      const fault =
        whyNotPerformable(concept, robot.wheelOf) ?? channelMismatch(concept.recipe, robot.channels, robot.name)
      return fault ? refuse(fault) : [each, concept]
    }),
  )
}
