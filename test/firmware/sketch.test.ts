import { beforeAll, describe, expect, test } from 'vitest'
import { BOARD_MS_MODULUS, encodeCommand, parseBoardMessage, WATCHDOG_MS } from '../../core/wire/lines/protocol'
import { EmulatedRobot } from './emulated-robot'
import { near } from './near'
import { compileSketch, NO_AVR } from './sketch'

const drive = (leftCmPerS, rightCmPerS) => encodeCommand({ kind: 'drive', number: 1, leftCmPerS, rightCmPerS })
/** A drive command with a good checksum round any text. */
const driveText = (left, right) => drive({ toFixed: () => left }, { toFixed: () => right })

function heard(robot, kind) {
  const messages = robot.printed.split('\n').slice(0, -1).map(parseBoardMessage)
  expect(messages).not.toContain(undefined)
  return messages.filter((message) => message.kind === kind)
}

function hold(robot, line, durationMs) {
  for (let ms = 0; ms < durationMs; ms += 50) {
    robot.send(line)
    robot.run(50)
  }
}

describe.skipIf(NO_AVR)(NO_AVR ?? 'the sketch on an emulated Uno', () => {
  let sketch
  beforeAll(() => void (sketch = compileSketch()))

  function start(room = { widthCm: 400, depthCm: 400 }) {
    const robot = new EmulatedRobot(sketch, room)
    robot.run(5)
    return robot
  }

  test('a wall out of range or a lost echo is no reading, never the one before', () => {
    const robot = start({ widthCm: 850, depthCm: 820 })
    robot.run(250)
    expect(heard(robot, 'sample')[1].values).toEqual([near(395, 0.5), NaN, NaN, near(395, 0.5), 0, 0])
    robot.sonars = ['unanswered', 'working', 'working', 'dead']
    robot.world.place({ xCm: 407, yCm: 0, headingRad: Math.PI / 2 })
    robot.run(240)
    expect(heard(robot, 'sample')[3].values).toEqual([NaN, NaN, near(3, 0.5), NaN, 0, 0])
  })

  test('speeds are ramped and limited along the same curve, and a stop is immediate', () => {
    const robot = start()
    hold(robot, drive(-100, 200), 400)
    expect(robot.rolledCm()).toEqual([near(-3.9, 0.2), near(7.8, 0.4)])
    hold(robot, drive(-100, 200), 450)
    const fromMs = robot.nowMs
    hold(robot, drive(-100, 200), 100)
    expect(robot.rolledCm(fromMs)).toEqual([near(-4, 0.03), near(8, 0.03)])
    robot.send(encodeCommand({ kind: 'stop', number: 65_535 }))
    robot.run(50)
    expect(robot.steps.at(-1).atMs - robot.lineArrivedAtMs).toBeLessThan(3)
    expect(heard(robot, 'ack').map(({ number }) => number)).toEqual([...Array(19).fill(1), 65_535])
    robot.run(1040)
    expect(robot.areMotorsOn, 'they hold the robot on a slope').toBe(true)
    expect(heard(robot, 'board')).toHaveLength(2)
  })

  test.each([
    ['silence', ''],
    [
      'invalid commands',
      [
        drive(10, 10).replace('10.', '70.'),
        drive(10, 10).replace('@', '@\0'),
        driveText('10', `10.${'0'.repeat(60)}`),
        ...['nan', '-inf', '1e39', '', '1x', '1,1'].map((text) => driveText('10', text)),
      ].join(''),
    ],
    ['more greetings than it can answer', encodeCommand({ kind: 'hello', number: 2 }).repeat(36)],
  ])('through %s and the wrap of millis(), the wheels stop within 500 ms', (_name, noise) => {
    const robot = start()
    robot.setMillis(BOARD_MS_MODULUS - 250)
    robot.send(drive(20, 20))
    robot.run(5)
    const drivenAtMs = robot.lineArrivedAtMs
    hold(robot, noise, 650)
    expect(robot.steps.at(-1).atMs - drivenAtMs).toEqual(near(WATCHDOG_MS - 6, 6))
    expect(heard(robot, 'ack').filter(({ number }) => number === 1)).toHaveLength(1)
    const samples = heard(robot, 'sample')
    expect(samples.map(({ sequence }) => sequence)).toEqual([0, 1, 2, 3, 4])
    expect(samples[0].boardMs).toBeGreaterThan(samples[4].boardMs)
    expect(samples.map(({ values }) => values[4]).slice(2)).toEqual([20, 20, 0])
  })

  test('a reset in mid-drive leaves it standing, with its motors off', () => {
    const robot = start()
    hold(robot, drive(20, 20), 100)
    expect(robot.steps.splice(0)).not.toEqual([])
    robot.reset()
    robot.run(150)
    expect(robot.steps).toEqual([])
    expect(robot.areMotorsOn).toBe(false)
    expect(heard(robot, 'board')).toHaveLength(2)
  })
})
