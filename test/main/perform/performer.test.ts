import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { binary, input } from '../../../core/signals/formula'
import { encodeBoardMessage } from '../../../core/wire/lines/protocol'
import { Performer } from '../../../main/perform/performer'
import { prepareCircle } from '../../../main/robot/driving/circle'
import { findProfile } from '../../../main/robot/profiles'
import { createRobotParts } from '../../../main/robot/robot-parts'
import { readingsOf } from '../../../main/sessions/traces'
import { NO_PTY } from '../../support/pty'
import { connectDevice } from '../robot/driving/device-rig'
import { connectPilot, keepRenewing, until } from '../robot/driving/rig'

const REQUEST = { name: 'Approach', nearLimitCm: 10, maxSpeedCmPerS: 200 }
const concept = {
  name: 'Approach',
  recipe: {
    from: 'intervals',
    inputs: [
      { name: 'front', channel: 'front', summary: 'first', unit: 'cm', role: 'sensor' },
      { name: 'command_left', channel: 'command_left', summary: 'mean', unit: 'cm/s', role: 'actuator' },
    ],
  },
  sensors: [{ formula: binary('/', input('command_left'), input('front')), scale: 1, aim: 0.5 }],
  demonstrated: {
    leftCmPerS: 30,
    rightCmPerS: 30,
    forwardSpreadCmPerS: 10,
    leadSpreadCmPerS: 0,
    measure: 'time',
    amount: 60,
  },
  classes: [{ name: 'positive', regions: [{ bounds: [{ range: [0.4, 0.6], orMissing: false }], support: 9 }] }],
  otherwise: 'negative',
}

const CLEAR = { front: 100, left: 50, odometer: 0 }

/** The robot reports `world.readings`, in cm, every 20 ms, or nothing while that is null. */
async function standing(readings = CLEAR) {
  const rig = await connectPilot('protocol')
  const { board, dir, stations, live, pilot } = rig
  const world = { readings }
  const channels = Object.keys(readings).map((name) => ({ name, unit: 'cm', role: 'sensor' }))
  await board.pty.write(encodeBoardMessage({ kind: 'board', name: 'bot', channels }))
  let sequence = 0
  const reporting = setInterval(() => {
    if (!world.readings) return
    const sample = { sequence: sequence++, boardMs: performance.now(), values: Object.values(world.readings) }
    void board.pty.write(encodeBoardMessage({ kind: 'sample', ...sample }))
  }, 20)
  onTestFinished(() => clearInterval(reporting))
  const cuts = []
  const lab = { read: async () => [{ id: 'one', concept }] }
  const emit = (_, problem) => cuts.push(problem.message)
  return { ...rig, world, cuts, performer: new Performer({ lab, live, stations, pilot, dataDir: dir, emit }) }
}

test.skipIf(NO_PTY)('an e-puck performs within its top speed, and its proximity sensors stop it', async () => {
  const { dir, standIn, call, path, profile } = await connectDevice('epuck')
  await call('robot.disconnect')
  const parts = createRobotParts(dir)
  onTestFinished(() => parts.stations.disconnect())
  await parts.stations.connect({ kind: 'serial', path, baud: 115_200 }, profile)
  await until(() => expect(parts.pilot.status().ability).toBe('described'))
  const light = { name: 'front', channel: 'light_0', summary: 'first', unit: '', role: 'sensor' }
  const taught = {
    ...concept,
    recipe: { ...concept.recipe, inputs: [light, concept.recipe.inputs[1]] },
    sensors: [{ ...concept.sensors[0], aim: 0.005 }],
    classes: [{ name: 'positive', regions: [{ bounds: [{ range: [0.003, 0.007], orMissing: false }], support: 9 }] }],
  }
  const cuts = []
  const lab = { read: async () => [{ id: 'one', concept: taught }] }
  const performer = new Performer({ ...parts, lab, emit: (_, problem) => cuts.push(problem.message) })
  const { id, speeds } = await performer.solve(REQUEST)
  expect(speeds.leftCmPerS).toBeCloseTo(1100 / 77.6)
  const lease = await performer.confirm(id)
  keepRenewing(lease)
  await until(() => expect(standIn.wheels.leftCmPerS).toBeCloseTo(speeds.leftCmPerS))
  while (standIn.gapCm(0) > 3) standIn.world.roll(speeds, 0.05)
  expect(await lease.ended).toBe('halted')
  expect(cuts).toEqual([expect.stringMatching(/proximity_\d has detected an obstacle/)])
})

test.skipIf(NO_PTY).each([
  ['an obstacle', { ...CLEAR, left: 9 }, /left reads 9.0 cm, nearer/],
  ['one within its stopping distance', { ...CLEAR, front: 25 }, /front reads 25.0 cm, and the robot needs/],
  ['silence', null, /readings stopped/],
  ['a dead front sensor', { ...CLEAR, front: NaN }, /from "front", so/],
  [
    'sensors that all print -1 beside an odometer',
    { front: -1, left: -1, odometer: 80 },
    /No distance readings are coming from "front"/,
  ],
])('drives only once confirmed, and stops for %s', async (_name, readings, cause) => {
  const { performer, board, world, cuts } = await standing()
  const solved = await performer.solve(REQUEST)
  expect(board.kinds()).not.toContain('drive')
  const lease = await performer.confirm(solved.id)
  keepRenewing(lease)
  await until(() => expect(board.commands().find((each) => each?.kind === 'drive').leftCmPerS).toBeCloseTo(50, 0))
  world.readings = readings
  expect(await lease.ended).toBe('halted')
  await until(() => expect([cuts, board.kinds().at(-1)]).toEqual([[expect.stringMatching(cause)], 'stop']))
  await expect(performer.confirm(solved.id)).rejects.toMatchObject({ code: 'command-out-of-date' })
})

test.skipIf(NO_PTY)('a profile of format 1 gains its chassis once, and a dead side sensor stops nothing', async () => {
  const { performer, world, dir, profile } = await standing()
  const { id, chassis: _, ...released } = profile
  mkdirSync(join(dir, 'profiles'))
  writeFileSync(join(dir, 'profiles', `${id}.json`), JSON.stringify(released))
  const solved = await performer.solve(REQUEST)
  expect(solved.warnings).toEqual([
    expect.stringMatching(/needs (299\d|300\d) cm in the direction of front, which reads 100 cm/),
  ])
  const rangeSensors = [
    { channel: 'front', directionDeg: 0 },
    { channel: 'left', directionDeg: 90 },
  ]
  expect(await findProfile(dir, id)).toMatchObject({ ...released, chassis: { trackCm: 30, rangeSensors } })
  const lease = await performer.confirm(solved.id)
  keepRenewing(lease)
  world.readings = { ...CLEAR, left: -1 }
  await sleep(1300)
  expect(lease.endReason).toBeNull()
})

test.skipIf(NO_PTY)('the profile decides what guards the robot, and it does not set off blind', async () => {
  const { performer, profile, board, stations } = await standing({ ...CLEAR, probe: -1 })
  const rangeSensors = [{ channel: 'probe', directionDeg: 0, unit: 'cm' }]
  await stations.useProfile({ ...profile, chassis: { trackCm: 10, brakingCmPerS2: 100, wheels: [], rangeSensors } })
  await expect(performer.solve(REQUEST)).rejects.toThrow('No distance readings are coming from "probe"')
  expect(board.kinds()).not.toContain('drive')
  const { speeds } = prepareCircle(stations, 20)
  expect(speeds.leftCmPerS / speeds.rightCmPerS).toBeCloseTo(15 / 25)
})

test.skipIf(NO_PTY)('obeys no confirmation after the readings have changed, or after a STOP', async () => {
  const { performer, board, world, pilot, live } = await standing()
  async function comeNearer() {
    world.readings = { ...CLEAR, front: 80 }
    await until(() => expect(readingsOf(live.signals(), Infinity).values[0]).toBe(80))
  }
  for (const change of [comeNearer, () => (pilot.stop(), pilot.rearm())]) {
    const { id } = await performer.solve(REQUEST)
    await change()
    await expect(performer.confirm(id)).rejects.toMatchObject({ code: 'command-out-of-date' })
  }
  expect(board.kinds()).not.toContain('drive')
})

test.skipIf(NO_PTY)('names a missing channel', async () => {
  const { performer } = await standing({ light: 3 })
  await expect(performer.solve(REQUEST)).rejects.toThrow(/lacks .*front/)
})
