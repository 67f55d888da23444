import type { Progress } from '../progress'
import { Random } from '../random'
import { anyPointIn, generatedRoom } from '../simulator/generated-rooms'
import { SimulatedRobot } from '../simulator/robot'
import type { RobotModel } from '../simulator/robot-model'
import { isFree, type Pose, type Room } from '../simulator/room'
import { type Controller, runRobot, type RunResult } from '../simulator/run'
import { ROBOT_RADIUS_CM } from '../simulator/world'
import { least } from '../statistics'
import type { Behaviour } from './behaviour'
import { behaviourController } from './simulated'

export const TEST_ROOM_COUNT = 20
export const TEST_RUN_S = 150
/** Far from the seeds of the rooms that the example and the tour demonstrate in. */
const FIRST_SEED = 10_000
const [START_TRIES, START_CLEARANCE_CM] = [150, 20]

export interface RoomRun extends RunResult {
  seed: number
  /** With the start that the run had. */
  room: Room
}

/** Of some free places, the one where the sensors read most like the start of a demonstration. */
export function startLike({ inputs, starts }: Behaviour, robot: SimulatedRobot, random: Random): Pose {
  const places = inputs.map(({ name }) => robot.channels.findIndex((each) => each.name === name))
  let best = { pose: robot.world.pose, distance: Infinity }
  for (let count = 0; count < (starts.length > 0 ? START_TRIES : 1);) {
    const pose = { ...anyPointIn(robot.world.room, random), headingRad: random.uniform(-Math.PI, Math.PI) }
    if (!isFree(robot.world.room, pose, ROBOT_RADIUS_CM + START_CLEARANCE_CM)) continue
    count++
    robot.world.place(pose)
    const readings = robot.readings()
    // By ratio, since 30 cm and 60 cm differ more than 330 cm and 360 cm do.
    const gapsTo = (start: number[]): number[] =>
      start.map(
        (value, at) =>
          (readings[places[at]] - value) /
          (Math.abs(readings[places[at]]) + Math.abs(value) + (inputs[at].high - inputs[at].low) / 20),
      )
    const distance = starts.length > 0 ? least(starts.map((start) => Math.hypot(...gapsTo(start)))) : 0
    if (distance < best.distance) best = { pose, distance }
  }
  return best.pose
}

/** It ends early on the charger, or where the controller stops. */
export function testRun(robot: SimulatedRobot, controller: Controller): RunResult {
  return runRobot(robot, controller, TEST_RUN_S, ({ isDocked }) => isDocked)
}

/** Runs a behaviour in generated rooms, with no guard. */
export function testInRooms(behaviour: Behaviour, model: RobotModel, onProgress: Progress = () => {}): RoomRun[] {
  return Array.from({ length: TEST_ROOM_COUNT }, (_, at) => {
    const seed = FIRST_SEED + at
    const [room, random] = [generatedRoom(seed), new Random(seed)]
    const robot = new SimulatedRobot(model, room, random)
    const controller = behaviourController(behaviour, robot)
    robot.world.place(startLike(behaviour, robot, random))
    onProgress(at / TEST_ROOM_COUNT)
    const named = { ...room, name: `Test room ${at + 1}`, start: robot.world.pose }
    return { seed, room: named, ...testRun(robot, controller) }
  })
}

export const testJobTitle = ({ name }: Behaviour): string => `Testing ${name}`

/** Rounded down, so that a lap that is nearly done does not read as a whole one. */
export const lapsText = ({ laps }: RunResult): string => `${(Math.floor(10 * laps) / 10).toFixed(1)} laps`

/** What happened, without a verdict, since only the user knows what the behaviour is for. */
export function summaryOf(runs: RunResult[]): string {
  const countOf = (happened: (run: RunResult) => unknown): number => runs.filter(happened).length
  const others: [what: string, count: number][] = [
    ['made a whole lap along the walls', countOf(({ laps }) => laps >= 1)],
    ['docked at the charger', countOf(({ isDocked }) => isDocked)],
    ['drove less than a metre', countOf(({ travelCm, isDocked }) => travelCm < 100 && !isDocked)],
    ['had to stop early', countOf(({ stopReason }) => stopReason)],
  ]
  return [
    `The robot had no collision in ${countOf(({ collisions }) => collisions.length === 0)} of ${runs.length} rooms.`,
    ...others.flatMap(([what, count]) => (count > 0 ? `It ${what} in ${count}.` : [])),
  ].join(' ')
}
