import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { behaviourToJson } from '../../../core/behaviours/behaviour'
import { lapsText, summaryOf, testRun } from '../../../core/behaviours/room-test'
import { testRobots } from '../../../core/behaviours/test-robots'
import { Random } from '../../../core/random'
import { circleCommand } from '../../../core/simulator/circle'
import { SimulatedRobot } from '../../../core/simulator/robot'
import { PAPER_ROBOT, ROVER } from '../../../core/simulator/robot-model'
import { WALL_FOLLOWER } from '../../support/behaviours'
import { scratchFolder } from '../../support/lab'
import { startWorkbench } from '../../support/workbench'

const alsoReading = (name, unit) => ({
  ...WALL_FOLLOWER,
  inputs: [...WALL_FOLLOWER.inputs, { name, unit, low: 0, high: 100, holdS: 0.5 }],
})
const titles = (...given) => testRobots(...given).map(({ title }) => title)

test('a test offers the robots that have the channels, first the one that was demonstrated on', () => {
  expect(titles(WALL_FOLLOWER, [PAPER_ROBOT, PAPER_ROBOT], ROVER)).toEqual(['Ideal robot, as demonstrated', 'Rover'])
  expect(titles(alsoReading('bumper', ''), [PAPER_ROBOT], PAPER_ROBOT)).toEqual(['Rover'])
  const [{ model }] = testRobots(alsoReading('sonar_330', 'cm'), [], PAPER_ROBOT)
  expect(model.sonars.map(({ bearingRad }) => Math.round((bearingRad * 180) / Math.PI))).toEqual([0, -90, -30])
})

test('a behaviour of another robot is refused with the reason', () => {
  expect(() => titles(alsoReading('cliff', ''), [], ROVER)).toThrow('reads "cliff", which the simulated robot does not')
  expect(() => titles(alsoReading('sonar_left', 'mm'), [], ROVER)).toThrow('has "sonar_left" in mm')
  expect(() => titles({ ...WALL_FOLLOWER, wheels: undefined }, [], ROVER)).toThrow('does not drive two wheels')
})

test('the summary counts what happened, and an unfinished lap is not rounded up', () => {
  const run = { collisions: [], laps: 0.97, travelCm: 900, isDocked: false, stopReason: null }
  const runs = [run, { ...run, laps: 1.2, collisions: [{}] }, { ...run, isDocked: true }, { ...run, stopReason: 'No.' }]
  expect(summaryOf(runs)).toBe(
    'The robot had no collision in 3 of 4 rooms. It made a whole lap along the walls in 1. It docked at the charger in 1. It had to stop early in 1.',
  )
  expect(lapsText(run)).toBe('0.9 laps')
})

test('circling at one end of a room makes no lap, and spinning on the charger is no docking', () => {
  const run = (room, xCm, speeds) => {
    const start = { xCm, yCm: 0, headingRad: Math.PI / 2 }
    return testRun(new SimulatedRobot(PAPER_ROBOT, { ...room, start }, new Random(1)), () => speeds)
  }
  expect(run({ widthCm: 900, depthCm: 240 }, 400, circleCommand(60, 10)).laps).toBeLessThan(0.2)
  expect(run({ widthCm: 400, depthCm: 400 }, 160, circleCommand(160, 50)).laps).toBeCloseTo(3, 1)
  const room = { widthCm: 400, depthCm: 400, charger: { xCm: 0, yCm: 0 } }
  const docked = [0, 15].map((speed) => run(room, 0, { leftCmPerS: -speed, rightCmPerS: speed }).isDocked)
  expect(docked).toEqual([true, false])
})

test('a test runs as a job that can be cancelled, and each room opens in the simulator at its start', async () => {
  const folder = scratchFolder()
  const { call, chosen, close } = await startWorkbench(folder)
  onTestFinished(close)
  // Shown only a narrow range, it gives up soon in each room.
  const inputs = WALL_FOLLOWER.inputs.map((input) => ({ ...input, low: 1, high: 2 }))
  writeFileSync((chosen.path = join(folder, 'a.json')), behaviourToJson({ ...WALL_FOLLOWER, inputs }))
  const id = await call('behaviours.import')

  const cancelled = call('roomTest.run', { id, model: ROVER }).catch((error) => error.code)
  let jobs = []
  while (jobs.length === 0) jobs = await new Promise(setImmediate).then(() => call('jobs.list'))
  await call('jobs.cancel', { id: jobs[0].id })
  expect(await cancelled).toBe('cancelled')

  const runs = await call('roomTest.run', { id, model: ROVER })
  expect(runs.map(({ stopReason }) => stopReason)).toEqual(
    Array(20).fill(expect.stringContaining('far outside the demonstrated range')),
  )
  await call('robot.connect', { kind: 'simulator' })
  for (const { room, path } of runs) {
    await call('simulator.set', { room })
    const { xCm, yCm } = path[0]
    expect((await call('simulator.view')).pose).toMatchObject({ xCm, yCm })
  }
})
