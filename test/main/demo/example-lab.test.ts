import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startWorkbench } from '../../support/workbench'

test('the example lab holds a little of everything, can be performed, and keeps changes @slow', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'oakling-test-'))
  const { call, close, chosen } = await startWorkbench(dir)
  onTestFinished(async () => {
    await close()
    rmSync(dir, { recursive: true, force: true })
  })
  const generated = Promise.all([call('lab.openExample'), call('lab.openExample')])
  chosen.path = join(dir, 'mine.oakling')
  await call('lab.new')
  await generated
  expect(await call('lab.info'), 'a lab that was opened meanwhile stays open').toMatchObject({ name: 'mine' })
  await call('lab.openExample')
  const sessions = await call('sessions.list')
  expect(sessions).toHaveLength(19)
  expect((await call('behaviours.list')).map(({ behaviour }) => behaviour.name)).toEqual([
    'Follow the walls',
    'Wander',
    'Go to the charger',
  ])
  expect(sessions[0].attributes).toEqual([['room', '800 cm']])
  const names = await call('labels.names')
  expect(names.map(({ name }) => name).sort()).toEqual(['Big Turn', 'boards', 'carpet', 'tile'])
  expect(names.find(({ name }) => name === 'Big Turn')).toMatchObject({ positives: 24, negatives: 24 })
  const memories = await call('memories.list')
  expect(memories).toMatchObject([{ name: 'Patrol and charge' }, { name: 'Kitchen', trialCount: 100 }])
  expect(await call('agent.trials', { memoryId: memories[0].id })).toMatchObject([
    { satisfied: true },
    { satisfied: true },
  ])
  expect((await call('words.vocabulary')).words.length).toBeGreaterThan(10)

  const [{ sessionId, startS, endS }] = await call('concepts.examples', { name: 'Big Turn' })
  await call('replay.load', { sessionId })
  await call('replay.enter', { fromS: startS, toS: endS })
  const { cursorS } = await call('replay.state')
  expect(cursorS - startS, 'an example opens on its own first sample').toSatisfy((lateS) => lateS >= 0 && lateS < 0.02)
  expect(await call('traces.readings', { sessionId, timeS: cursorS })).toMatchObject({ timeS: cursorS })

  await call('robot.connect', { kind: 'simulator' })
  await expect.poll(async () => (await call('driving.status')).ability).toBe('protocol')
  const request = { name: 'Big Turn', nearLimitCm: 10, maxSpeedCmPerS: 200 }
  async function expectBigTurnOf(sideCm) {
    await call('perform.placeSimulated')
    const { leftCmPerS: left, rightCmPerS: right } = (await call('perform.solve', request)).speeds
    const spanOfRoom = (30 * (right + left)) / (right - left) / sideCm
    expect(spanOfRoom).toBeGreaterThan(0.7)
    expect(spanOfRoom).toBeLessThan(0.85)
  }
  await expectBigTurnOf(400)
  await call('simulator.setRoom', { widthCm: 620, depthCm: 620 })
  await call('perform.placeSimulated')
  await call('simulator.setRoom', { widthCm: 620, depthCm: 400 })
  await expect(call('perform.solve', request)).rejects.toMatchObject({ code: 'path-does-not-fit' })
  await expectBigTurnOf(400)

  await call('lab.addExampleDrives')
  expect(await call('sessions.list')).toHaveLength(19)

  await call('sessions.update', { id: sessions[0].id, name: 'Mine' })
  await call('lab.openPractice')
  expect(await call('sessions.list')).toEqual([])
  await call('lab.openExample')
  expect((await call('sessions.list'))[0].name).toBe('Mine')
}, 90_000)
