import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { OaklingError } from '../../../core/errors'
import { Random } from '../../../core/random'
import { MAX_WHEEL_SPEED_CM_PER_S } from '../../../core/robot/driving'
import type { SimulatedRobot } from '../../../core/simulator/robot'
import { practiceRobot } from '../../../core/worlds/robot/practice'
import { RobotWorld } from '../../../core/worlds/robot/robot-world'
import type { RobotSetup } from '../../../core/worlds/robot/setup'
import type { Observation, Reset, World } from '../../../core/worlds/world'
import { checkFacts, performedConcepts, sightOf } from './sight'
import { SimulatedBody } from './simulated-body'

const LONGEST_TRIAL_S = 600
const LEAST_FIRST_CHARGE = 0.3
const NAME = 'The simulated robot'

/** A memory's world on this simulated robot, which stays where it is between trials. */
export function worldOn(
  robot: SimulatedRobot,
  setup: RobotSetup,
  concepts: StoredConcept[],
): { world: RobotWorld; body: SimulatedBody } {
  const sight = sightOf(setup, concepts)
  const body = new SimulatedBody(robot, setup, sight)
  const { channels } = body.described
  checkFacts(setup, sight, channels, NAME)
  const performed = performedConcepts(setup, concepts, { name: NAME, channels, wheelOf: body.wheelOf })
  return { world: new RobotWorld(setup, body, performed, MAX_WHEEL_SPEED_CM_PER_S), body }
}

/** A robot memory's world with no robot connected. A trial also ends when its time is up, or the battery is empty. */
export class SimulatedWorld implements World {
  private trial!: ReturnType<typeof worldOn>

  constructor(
    private readonly setup: RobotSetup,
    private readonly concepts: StoredConcept[],
  ) {
    if (setup.needs.every(({ metBy }) => metBy.kind === 'key')) {
      const message = 'Only a key press meets this memory’s needs, so it cannot be trained or tested in simulation.'
      throw new OaklingError('robot-world', message, 'Train it on the connected robot.')
    }
  }

  reset(reset: Reset): Promise<Observation> {
    const robot = practiceRobot(this.setup, reset.seed)
    robot.batteryShare = new Random(reset.seed + 1e9).uniform(LEAST_FIRST_CHARGE, 1)
    this.trial = worldOn(robot, this.setup, this.concepts)
    return this.trial.world.reset(reset)
  }

  async act(action: string): Promise<Observation> {
    const { world, body } = this.trial
    const seen = await world.act(action)
    return { ...seen, done: seen.done || body.timeS >= LONGEST_TRIAL_S || body.robot.batteryShare === 0 }
  }
}
