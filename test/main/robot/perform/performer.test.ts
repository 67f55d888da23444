import { expect, onTestFinished, test } from 'vitest'
import { binary, input } from '../../../../core/signals/formula'
import { Performer } from '../../../../main/robot/perform/performer'
import { LiveBuffer } from '../../../../main/sessions/live-buffer'
import { batchOf } from '../../../support/lab'
import { NO_PTY } from '../../../support/pty'
import { connectPilot, keepRenewing, until } from '../driving/rig'

const REQUEST = { name: 'Approach', nearLimitCm: 10, maxSpeedCmPerS: 200 }
const concept = {
  name: 'Approach',
  recipe: {
    from: 'intervals',
    inputs: [
      { name: 'sonar', channel: 'sonar', summary: 'first', unit: 'cm', role: 'sensor' },
      { name: 'command_left', channel: 'command_left', summary: 'mean', unit: 'cm/s', role: 'actuator' },
    ],
  },
  sensors: [{ formula: binary('/', input('command_left'), input('sonar')), scale: 1, aim: 0.5 }],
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

/** The robot reports `world.columns` every 20 ms, or nothing while that is null. */
async function standing(columns = { sonar: [100] }) {
  const rig = await connectPilot('protocol')
  const live = new LiveBuffer()
  const world = { columns }
  const report = () => world.columns && live.append(batchOf([performance.now() / 1000], world.columns))
  const reporting = setInterval(report, 20)
  onTestFinished(() => clearInterval(reporting))
  report()
  const cuts = []
  const lab = { read: async () => [{ id: 'one', concept }] }
  const performer = new Performer({ lab, live, pilot: rig.pilot, emit: (_, problem) => cuts.push(problem.code) })
  return { ...rig, world, cuts, performer }
}

test.skipIf(NO_PTY).each([
  ['too-near', { sonar: [9] }],
  ['no-readings', null],
])('drives only once confirmed, and stops for %s', async (code, columns) => {
  const { performer, board, world, cuts } = await standing()
  const offer = await performer.offer(REQUEST)
  expect(board.kinds()).not.toContain('drive')
  const lease = await performer.confirm(offer.id)
  keepRenewing(lease)
  await until(() => expect(board.commands().find((each) => each?.kind === 'drive').leftCmPerS).toBeCloseTo(50, 0))
  world.columns = columns
  expect(await lease.ended).toBe('halted')
  await until(() => expect([cuts, board.kinds().at(-1)]).toEqual([[code], 'stop']))
  await expect(performer.confirm(offer.id)).rejects.toMatchObject({ code: 'offer-out-of-date' })
})

test.skipIf(NO_PTY)('obeys no confirmation after the readings have changed, or after a STOP', async () => {
  const { performer, board, world, pilot } = await standing()
  for (const change of [() => (world.columns = { sonar: [80] }), () => (pilot.stop(), pilot.rearm())]) {
    const { id } = await performer.offer(REQUEST)
    change()
    await expect(performer.confirm(id)).rejects.toMatchObject({ code: 'offer-out-of-date' })
  }
  expect(board.kinds()).not.toContain('drive')
})

test.skipIf(NO_PTY)('names a missing channel', async () => {
  const { performer } = await standing({ light: [3] })
  await expect(performer.offer(REQUEST)).rejects.toThrow(/lacks .*sonar/)
})
