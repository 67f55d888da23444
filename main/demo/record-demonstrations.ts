import { setImmediate as nextTurn } from 'node:timers/promises'
import type { BehaviourPlan } from '../../core/behaviours/plan'
import { CANCELLED, OaklingError } from '../../core/errors'
import { Random } from '../../core/random'
import { SimulatedBoard } from '../../core/simulator/board'
import { sloppyDriver, type TaskName, TASKS } from '../../core/simulator/demonstrators'
import { ROVER } from '../../core/simulator/robot-model'
import { numberedRoom } from '../../core/simulator/simulation'
import type { WheelSpeeds } from '../../core/wire/wheel-speeds'
import { type JobOptions, partOf } from '../jobs/job'
import type { Lab } from '../lab/lab'
import { FastLink, SAMPLE_INTERVAL_S } from './fast-link'

/** About one lap of a generated room. */
export const DEMONSTRATION_S = 80
const ROWS_PER_TURN = 100
const NOTES = 'Driven with the arrow keys by a simulated driver, who reacts late, wanders and pauses.'

export const FOLLOW_WALLS: BehaviourPlan = { name: TASKS.walls.title, outputs: ['motor_left', 'motor_right'] }

const SESSION_NAMES: Record<TaskName, string> = {
  walls: 'Along the walls',
  wander: 'Wandering',
  dock: 'To the charger',
}
/** The driver stays on the charger for this long, and then starts again from another place. */
const LINGER_S = 3

async function recordDemonstration(
  lab: Lab,
  { name, seed, task }: { name: string; seed: number; task: TaskName },
  job: JobOptions,
): Promise<string> {
  const [room, random] = [numberedRoom(seed), new Random(seed)]
  const board = new SimulatedBoard({ seed: random.below(2 ** 31), room, model: ROVER })
  board.place(TASKS[task].start(room, random))
  const drive = sloppyDriver(board.robot, TASKS[task].intent(), true, random)
  const id = await FastLink.record(lab, { name, board }, async (link) => {
    let chargedS = 0
    for (let row = 1; link.nowS < DEMONSTRATION_S - SAMPLE_INTERVAL_S / 2; row++) {
      link.hold({ kind: 'drive', ...(drive(link.nowS, board.robot.readings()) as WheelSpeeds) }, SAMPLE_INTERVAL_S)
      if (task === 'dock' && board.robot.isCharging && (chargedS += SAMPLE_INTERVAL_S) > LINGER_S) {
        board.place(TASKS.dock.start(room, random))
        chargedS = 0
      }
      if (row % ROWS_PER_TURN > 0) continue
      link.save()
      job.onProgress?.(link.nowS / DEMONSTRATION_S)
      await nextTurn()
      if (job.signal?.aborted) throw new OaklingError(CANCELLED, 'Cancelled.')
    }
  })
  await lab.write('sessions.update', { id, notes: NOTES })
  return id
}

/**
 * Has a generated driver show a task on the rover, by default following the walls, faster than real time, in a session each. The rooms count up
 * from `firstSeed`, past those that the lab has a drive in. Returns the sessions' ids.
 */
export async function recordDemonstrations(
  lab: Lab,
  { count, firstSeed, task = 'walls' }: { count: number; firstSeed: number; task?: TaskName },
  job: JobOptions = {},
): Promise<string[]> {
  const taken = new Set((await lab.read('sessions.list')).map(({ name }) => name))
  const ids: string[] = []
  for (let seed = firstSeed; ids.length < count; seed++) {
    const [name, part] = [
      `${SESSION_NAMES[task]}, room ${seed}`,
      partOf(job, ids.length / count, (ids.length + 1) / count),
    ]
    if (!taken.has(name)) ids.push(await recordDemonstration(lab, { name, seed, task }, part))
  }
  return ids
}
