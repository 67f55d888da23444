import { join } from 'node:path'
import type { Behaviour } from '../../../core/behaviours/behaviour'
import { TEST_RUN_S, testInRooms } from '../../../core/behaviours/room-test'
import { behaviourText } from '../../../core/behaviours/wording'
import type { Random } from '../../../core/random'
import { ROVER } from '../../../core/simulator/robot-model'
import { counted } from '../../../core/wording'
import { learnAndStore } from '../../behaviours/learn-behaviour'
import { DEMONSTRATION_S, FOLLOW_WALLS, recordDemonstrations } from '../../demo/record-demonstrations'
import { type Lab, withLab } from '../../lab/lab'
import { withProgress } from '../with-progress'
import { say } from './say'

const DEMONSTRATION_COUNT = 3
/** The rooms of the test have higher seeds. */
const SEED_COUNT = 1000

async function teach(lab: Lab, random: Random): Promise<Behaviour> {
  const rooms = { count: DEMONSTRATION_COUNT, firstSeed: random.below(SEED_COUNT) }
  await withProgress('Driving', (job) => recordDemonstrations(lab, rooms, job))
  say(
    '1. Drive',
    `A simulated driver steered a simulated robot along the walls of ${rooms.count} furnished rooms,`,
    `for ${DEMONSTRATION_S} s each. It used the arrow keys, reacted late, wandered and paused.`,
    'The serial output was decoded and saved in a temporary lab.',
  )
  const { behaviour } = await withProgress('Learning', (job) => learnAndStore(lab, FOLLOW_WALLS, job))
  say('2. Learn', 'Oakling looked for a few states that explain the driving. It was given no goal and no labels.')
  say('3. Read the rule', behaviourText(behaviour))
  return behaviour
}

/** A behaviour learned from three drives, and tried in other rooms. Its lab is left in `folder`. */
export async function showFollowingWalls(folder: string, random: Random): Promise<void> {
  const behaviour = await withLab(join(folder, 'driving.oakling'), 'write', (lab) => teach(lab, random))
  const runs = testInRooms(behaviour, ROVER)
  const lapped = runs.filter(({ laps }) => laps >= 1)
  const collisionCount = runs.reduce((sum, { collisions }) => sum + collisions.length, 0)
  say(
    '4. Let it drive in new rooms',
    `It drove for ${TEST_RUN_S} s in each of ${runs.length} rooms that it had never seen.`,
    `It completed a lap of the walls in ${lapped.length} of them, with ${counted(collisionCount, 'collision')} in all.`,
  )
}
