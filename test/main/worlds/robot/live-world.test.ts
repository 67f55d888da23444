import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { PAPER_ROBOT } from '../../../../core/simulator/robot-model'
import { REAL_SONAR_MODEL } from '../../../../core/simulator/sonars'
import { DEFAULT_CHOICES } from '../../../../core/concepts/recipe'
import { DEFAULT_SETTINGS } from '../../../../core/concepts/settings'
import { memoryFileToCode } from '../../../../main/memory/convert-memory'
import { BLOCKED } from '../../../../core/worlds/robot/setup'
import { WALL_FOLLOWER } from '../../../support/behaviours'
import { startWorkbench } from '../../../support/workbench'
import { scratchDir, until } from '../../robot/driving/rig'

const robot = {
  facts: ['Near'],
  commands: [{ name: 'Forward', leftCmPerS: 50, rightCmPerS: 50, durationS: 0.2 }],
  needs: [{ name: 'praise', rise: { kind: 'time', fullAfterS: 9 }, metBy: { kind: 'key', key: '1' } }],
  pauseS: 0,
  maxRepeats: 1,
}

/** A simulated robot, and a concept of its front sonar learned from labels on its recordings. */
async function labWithRobot() {
  const bench = await startWorkbench(scratchDir())
  onTestFinished(bench.close)
  const { call } = bench
  await call('robot.connect', { kind: 'simulator' })
  for (const [sideCm, polarity] of [
    [100, 'positive'],
    [2000, 'negative'],
  ]) {
    await call('simulator.setRoom', { widthCm: sideCm, depthCm: sideCm })
    const { sessionId } = await call('robot.startRecording')
    await until(async () => expect((await call('live.state')).toS).toBeGreaterThan(0.2))
    await call('robot.stopRecording')
    for (const atS of [0.1, 0.15])
      await call('labels.add', { sessionId, name: 'Near', polarity, startS: atS, endS: atS })
  }
  const choices = { ...DEFAULT_CHOICES, channels: ['sonar_front'] }
  await call('concepts.learn', { name: 'Near', settings: DEFAULT_SETTINGS, choices })
  const create = (world) => call('memories.create', { name: 'Bot', world, settings: {}, seed: 1 })
  const { id: memoryId } = await create({ robot })
  const untilDriving = () => until(async () => expect((await call('driving.status')).source?.kind).toBe('agent'))
  return { ...bench, create, memoryId, untilDriving }
}

test('only a person’s step drives; it is recorded, and that session can teach another memory @slow', async () => {
  const { call, create, memoryId, events, chosen, untilDriving } = await labWithRobot()
  await call('agent.newTrial', { memoryId })
  await expect(call('agent.measure', { memoryId, checkpoints: 0 })).rejects.toThrow('Only a key press meets')
  expect(events.filter(({ name, payload }) => name === 'driving.status' && payload.source)).toEqual([])

  const stepping = call('agent.step', { memoryId })
  await untilDriving()
  await expect(call('agent.step', { memoryId })).rejects.toThrow('still busy')
  await call('agent.press', { key: '1' })
  await stepping
  expect(await call('agent.trials', { memoryId })).toMatchObject([{ steps: 1, satisfied: true }])
  const { sessionId } = await call('robot.stopRecording')
  const [moment] = await call('memories.moments', { memoryId, sessionId })
  expect(moment.endS - moment.startS).toBeGreaterThan(0.2)

  const built = await create({ robot, recorded: { sessionIds: [sessionId], factsFrom: 'concepts' } })
  const [rebuilt] = await call('memories.moments', { memoryId: built.id, sessionId })
  expect(rebuilt.action).toBe('Forward')
  expect(rebuilt.startS).toBeCloseTo(moment.startS, 0)

  const label = (name, startS, endS) => call('labels.add', { sessionId, name, polarity: 'positive', startS, endS })
  await Promise.all([label('Lunge', 0.05, 0.2), label('Near', 0.15, 0.25)])
  const byLabels = await create({
    robot: { ...robot, commands: [], performed: ['Lunge'] },
    recorded: { sessionIds: [sessionId], factsFrom: 'labels' },
  })
  const { states, links } = await call('memories.graph', { memoryId: byLabels.id, scope: { kind: 'all' } })
  const factsOf = (state) => states.find(({ id }) => id === state).facts
  expect(links.map(({ from, action, to }) => [factsOf(from), action, factsOf(to)])).toEqual([[[], 'Lunge', ['Near']]])

  chosen.path = join(scratchDir(), 'bot.json')
  await call('memories.export', { memoryId, format: 'json' })
  const copy = await call('memories.import')
  expect(copy.robot).toMatchObject(robot)
  expect(await call('memories.moments', { memoryId: copy.id, sessionId })).toEqual([moment])
})

test('STOP and a lost link end a run with their cause, and keep what was learned', async () => {
  const { call, memoryId, untilDriving } = await labWithRobot()
  const status = () => call('agent.status', { memoryId })
  for (const [calls, cause] of [
    [['driving.stop', 'driving.rearm'], /STOP|halted/],
    [['robot.disconnect'], /connection to the robot was lost/],
  ]) {
    await call('agent.run', { memoryId, stepsPerS: 1 })
    await until(async () => expect((await status()).step).toBeGreaterThan(0))
    await untilDriving()
    for (const name of calls) await call(name)
    await until(async () => expect((await status()).activity).toBe('idle'))
    expect((await status()).problem.message).toMatch(cause)
    expect((await call('driving.status')).source).toBeNull()
    expect((await call('robot.status')).recording).toBeNull()
  }
  expect(await call('agent.trials', { memoryId })).toHaveLength(2)
})

test('the guard stops a step that is taken without looking', async () => {
  const { call, create } = await labWithRobot()
  const { id: memoryId } = await create({ robot: { ...robot, nearLimitCm: 60 } })
  const edit = (edit) => call('memories.edit', { memoryId, edit })
  const [[clear], [near]] = [
    await edit({ kind: 'add-state', facts: [] }),
    await edit({ kind: 'add-state', facts: ['Near'] }),
  ]
  await edit({ kind: 'add-link', link: { from: clear, action: 'Forward', to: near } })
  for (const state of [clear, near]) await edit({ kind: 'instruct', state, action: 'Forward' })
  await edit({ kind: 'settings', settings: { caution: 0 } })
  await call('agent.step', { memoryId })
  expect((await call('agent.status', { memoryId })).observation.facts).toEqual([])
  await call('robot.stopRecording')
  await call('simulator.setRoom', { widthCm: 100, depthCm: 100 })
  expect(await call('agent.explain', { memoryId })).toMatchObject({ basis: 'unseen', action: 'Forward' })
  await call('agent.step', { memoryId })
  expect((await call('agent.status', { memoryId })).observation.facts).toContain(BLOCKED)
})

test('no robot is driven by simulated training, nor while the sensor that faces its way has no echo', async () => {
  const { call, create, memoryId, events } = await labWithRobot()
  const practised = await create({
    robot: {
      ...robot,
      commands: [{ name: 'Forward', leftCmPerS: 100, rightCmPerS: 100, durationS: 1 }],
      needs: [{ ...robot.needs[0], metBy: { kind: 'concept', name: 'Near' } }],
      maxSteps: 25,
      simulation: { model: PAPER_ROBOT, room: { widthCm: 2000, depthCm: 2000 } },
    },
  })
  await call('agent.train', { memoryId: practised.id, trials: 4, isSimulated: true })
  const trials = await call('agent.trials', { memoryId: practised.id })
  expect(trials.some(({ satisfied, steps }) => satisfied && steps > 1)).toBe(true)

  await call('simulator.set', { model: { ...PAPER_ROBOT, sonar: REAL_SONAR_MODEL } })
  await expect(call('agent.step', { memoryId })).rejects.toThrow(/No distance readings are coming from "sonar_front"/)
  expect(events.filter(({ name, payload }) => name === 'driving.status' && payload.source)).toEqual([])
})

test('a world goes on reading a concept that is renamed, under the name that its memory knows', async () => {
  const { call, memoryId } = await labWithRobot()
  await call('simulator.setRoom', { widthCm: 100, depthCm: 100 })
  await call('agent.newTrial', { memoryId })
  const ids = (await call('labels.all')).map(({ id }) => id)
  for (const name of ['Close', 'At the wall']) await call('labels.rename', { ids, name })
  await call('agent.step', { memoryId })
  const { states } = await call('memories.graph', { memoryId, scope: { kind: 'all' } })
  expect(states.flatMap(({ facts }) => facts)).toContain('Near')
  expect((await call('memories.list'))[0].robot.renamed).toEqual([['Near', 'At the wall']])
})

const behaviourOf = (name, base) => ({
  id: randomUUID(),
  behaviour: { ...WALL_FOLLOWER, name, states: [{ name, when: [], base, terms: [] }] },
})

test('a hand-written graph of behaviours is followed at every step, under one lease, until STOP', async () => {
  const { call, close, events, chosen } = await startWorkbench(scratchDir())
  onTestFinished(close)
  await call('robot.connect', { kind: 'simulator' })
  await until(async () => expect((await call('driving.status')).ability).toBe('protocol'))
  // Each turn undoes what made the agent choose it, so facts change as fast as steps may.
  const [left, right] = [behaviourOf('Left', [-15, 15]), behaviourOf('Right', [15, -15])]
  const needs = [{ ...robot.needs[0], metBy: { kind: 'condition', name: 'sonar_back<1' } }]
  const world = { robot: { conditions: ['sonar_back<1'], behaviours: [left, right], commands: [], needs, maxSteps: 3 } }
  const { id: memoryId } = await call('memories.create', { name: 'Bot', world, settings: {}, seed: 1 })
  const edit = (edit) => call('memories.edit', { memoryId, edit })
  const write = (...facts) => edit({ kind: 'add-state', facts })
  await expect(write('sonar_frnt < 80')).rejects.toThrow('no channel "sonar_frnt"')
  await expect(write('sonar_front < 8 and sonar_front > 9')).rejects.toThrow('can never be true')
  await expect(write('sonar_back < 1', 'sonar_back > 2')).rejects.toThrow('is never true together')
  await expect(write('Near')).rejects.toThrow('is never true in this world')
  const [[empty], [turning]] = [await write(), await write('motor_left<0')]
  await edit({ kind: 'add-state', facts: ['sonar_back < 1'], meets: ['praise'] })
  expect((await call('memories.pickLists', { memoryId })).facts).toEqual([
    'blocked',
    'motor_left < 0',
    'sonar_back < 1',
  ])
  await expect(edit({ kind: 'instruct', state: empty, action: 'Fly' })).rejects.toThrow('never offers')
  await edit({ kind: 'instruct', state: empty, action: 'Left' })
  await edit({ kind: 'instruct', state: turning, action: 'Right' })
  const sources = () =>
    events.filter(({ name }) => name === 'driving.status').map(({ payload }) => payload.source?.kind)
  const leaseCount = () => sources().filter((kind, at, all) => kind && !all[at - 1]).length

  expect(await call('agent.measure', { memoryId, checkpoints: 0 })).toMatchObject([{ trial: 0, needMet: 0 }])
  expect(leaseCount()).toBe(0)
  await call('agent.step', { memoryId })
  expect([leaseCount(), (await call('driving.status')).source]).toEqual([1, null])

  await call('agent.run', { memoryId, stepsPerS: 1 })
  await until(async () => expect((await call('agent.trials', { memoryId })).length).toBeGreaterThan(3))
  const { sessionId } = (await call('robot.status')).recording
  await call('driving.stop')
  expect((await call('driving.status')).source).toBeNull()
  await until(async () => expect((await call('agent.status', { memoryId })).problem?.message).toMatch('STOP'))
  expect(leaseCount()).toBe(2)
  const moments = await call('memories.moments', { memoryId, sessionId })
  expect(moments.length).toBeGreaterThan(9)
  expect(new Set(moments.map(({ from, action }) => `${from} ${action}`))).toEqual(
    new Set([`${empty} Left`, `${turning} Right`]),
  )

  const folder = scratchDir()
  for (const format of ['json', 'python']) {
    chosen.path = join(folder, format === 'json' ? 'bot.json' : 'bot.py')
    await call('memories.export', { memoryId, format })
  }
  const code = await memoryFileToCode(join(folder, 'bot.json'), 'python')
  expect(code).toContain('With motor_left < 0: Right.')
  expect(code).toBe(readFileSync(chosen.path, 'utf8'))
})

test('the guard stops a behaviour before a wall, and the agent hears that it is blocked', async () => {
  const { call, create, untilDriving } = await labWithRobot()
  await call('simulator.setRoom', { widthCm: 100, depthCm: 100 })
  const { id: memoryId } = await create({ robot: { ...robot, behaviours: [behaviourOf('Ahead', [27, 27])] } })
  const stepping = call('agent.step', { memoryId, action: 'Ahead' })
  await untilDriving()
  await stepping
  expect((await call('agent.status', { memoryId })).observation.facts).toContain('blocked')
  expect((await call('simulator.view')).rays[0].distanceCm).toBeGreaterThan(5)
  expect((await call('driving.status')).source).toBeNull()
})
