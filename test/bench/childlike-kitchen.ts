import { Agent } from '../../core/childlike/agent'
import { Memory } from '../../core/childlike/memory'
import { agentSettings } from '../../core/childlike/settings'
import { KITCHEN_TEXT } from '../../core/childlike/worlds/kitchen'
import { parseWorldFile } from '../../core/childlike/worlds/world-file'

export const kitchen = parseWorldFile(KITCHEN_TEXT)
/** Six of the nine tasks need one pick-up, which works 8 times in 10. */
export const CEILING = (6 * 0.8 + 3) / 9
export const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1)

export function childlike(settings = {}) {
  const memory = new Memory(agentSettings.parse(settings))
  let position = 0
  return { memory, agent: new Agent(memory), learn: (experience) => memory.learn(experience, position++) }
}
