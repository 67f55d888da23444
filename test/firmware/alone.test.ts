import { beforeAll, describe, expect, test } from 'vitest'
import { behaviourToC } from '../../core/behaviours/export/c'
import { learnBehaviour } from '../../core/behaviours/learning/learn'
import { generatedLesson } from '../../core/behaviours/simulated'
import { TASKS } from '../../core/simulator/demonstrators'
import { PAPER_ROBOT } from '../../core/simulator/robot-model'
import { gapToWallCm } from '../../core/simulator/room'
import { ROBOT_RADIUS_CM } from '../../core/simulator/world'
import { clamp } from '../../core/statistics'
import { encodeCommand } from '../../core/wire/lines/protocol'
import { EmulatedRobot } from './emulated-robot'
import { compileSketch, NO_AVR } from './sketch'

const BEAM_DEG = 50
const ROOM = { widthCm: 200, depthCm: 200 }
/** The Uno robot has no sonars at its corners. */
const intent = () => (see) => (see('sonar_front') < 50 ? [0, 15] : [25, clamp(0.25 * (40 - see('sonar_right')), -6, 6)])

describe.skipIf(NO_AVR)(NO_AVR ?? 'a learned behaviour on the emulated Uno, with no computer', () => {
  let sketch
  beforeAll(() => {
    const lesson = generatedLesson({ ...TASKS.walls, intent }, [1, 2, 3], true, { ...PAPER_ROBOT, beamDeg: BEAM_DEG })
    sketch = compileSketch(undefined, behaviourToC(learnBehaviour(lesson)))
  })

  function poweredUp() {
    const robot = new EmulatedRobot(sketch, ROOM, BEAM_DEG)
    robot.world.place({ xCm: 45, yCm: -20, headingRad: Math.PI / 2 })
    return robot
  }
  function press(robot) {
    for (const isDown of [false, true, false]) {
      robot.isButtonDown = isDown
      robot.run(70)
    }
    robot.run(200)
  }
  const isMoving = (robot) => {
    const fromMs = robot.nowMs
    robot.run(150)
    return robot.rolledCm(fromMs).some((cm) => cm !== 0)
  }

  test('follows the walls round a room, across the wrap of millis() @slow', () => {
    const robot = poweredUp()
    robot.run(10)
    robot.setMillis(2 ** 32 - 5000)
    press(robot)
    const [corners, gapsCm] = [[], []]
    while (corners.length < 5 && robot.nowMs < 30_000) {
      robot.run(200)
      const { xCm, yCm } = robot.world.pose
      const corner = `${yCm > 0 ? 'north' : 'south'}-${xCm > 0 ? 'east' : 'west'}`
      if (corner !== corners.at(-1)) corners.push(corner)
      gapsCm.push(gapToWallCm(ROOM, robot.world.pose) - ROBOT_RADIUS_CM)
    }
    expect(corners).toEqual(['south-east', 'north-east', 'north-west', 'south-west', 'south-east'])
    expect(gapsCm.filter((gapCm) => gapCm < 15 || gapCm > 60)).toEqual([])
  }, 180_000)

  test('starts only at a press, and ends at the next, at a stop from the computer or with a dead sonar @slow', () => {
    const robot = poweredUp()
    robot.isButtonDown = true
    expect(isMoving(robot)).toBe(false)
    robot.isButtonDown = false
    robot.run(300)
    expect(robot.steps).toEqual([])
    for (const end of [
      () => press(robot),
      () => robot.send(encodeCommand({ kind: 'stop', number: 1 })),
      () => robot.reset(),
    ]) {
      press(robot)
      expect(isMoving(robot)).toBe(true)
      end()
      robot.steps = []
      robot.run(50)
      expect([isMoving(robot), isMoving(robot)]).toEqual([false, false])
    }
    press(robot)
    robot.sonars[0] = 'dead'
    robot.run(1000)
    robot.sonars[0] = 'working'
    expect([isMoving(robot), isMoving(robot), isMoving(robot)]).toEqual([false, false, false])
  })
})
