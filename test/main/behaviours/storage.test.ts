import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { behaviourToJson } from '../../../core/behaviours/behaviour'
import { BehaviourRunner } from '../../../core/behaviours/runner'
import { stateAt } from '../../../core/behaviours/session-states'
import { Random } from '../../../core/random'
import { rescueLab } from '../../../db/rescue/rescue-lab'
import { learnAndStore, relearn } from '../../../main/behaviours/learn-behaviour'
import { exportSessions } from '../../../main/files/export-sessions'
import { importFile } from '../../../main/files/import-file'
import { runJob } from '../../../main/lab/run-job'
import { WALL_FOLLOWER } from '../../support/behaviours'
import { startWorkbench } from '../../support/workbench'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'

const add = (lab, plan = null) =>
  lab.write('behaviours.add', { verb: 'Learn', behaviour: WALL_FOLLOWER, plan, change: 'Learned' })
const setSpeed = (lab, id, value) =>
  lab.write('behaviours.edit', { id, edit: { kind: 'base', state: 3, control: 0, value } })
const speeds = async (lab) => (await lab.read('behaviours.list')).map(({ behaviour }) => behaviour.states[3].base[0])
const changes = async (lab, id) => (await lab.read('behaviours.versions', { id })).map(({ change }) => change)

test('each change is a version, which undo, restore and the trash keep', async () => {
  const lab = await openLab()
  const id = await add(lab)
  const { versionId } = await lab.read('behaviours.get', { id })
  await Promise.all([setSpeed(lab, id, 10), setSpeed(lab, id, 10), setSpeed(lab, id, 12)])
  await expect(setSpeed(lab, id, 99)).rejects.toThrow('the demonstrations only range')
  expect(await lab.read('behaviours.list')).toMatchObject([{ id, version: 3 }])
  await lab.write('history.step', 'undo')
  expect(await speeds(lab)).toEqual([10])
  await lab.write('behaviours.rename', { id, name: 'Walls' })
  await lab.write('behaviours.restore', { id, versionId })
  expect(await lab.read('behaviours.get', { id })).toMatchObject({
    behaviour: { ...WALL_FOLLOWER, name: 'Walls' },
    version: 3,
    change: 'Restored version 1',
  })

  const other = await add(lab)
  expect(new Set((await lab.read('behaviours.list')).map(({ correctionLabel }) => correctionLabel)).size).toBe(2)
  await expect(lab.write('behaviours.rename', { id: other, name: 'Walls' })).rejects.toThrow('already')
  await lab.write('history.step', 'undo')
  await lab.write('behaviours.delete', { id })
  expect((await lab.read('trash.list')).map(({ contents }) => contents)).toEqual(['1 version', '3 versions'])
  await lab.write('history.restore', { id: other })
  await lab.write('history.erase', { ids: [id] })
  expect([await speeds(lab), await changes(lab, id), await lab.read('trash.list')]).toEqual([[22], [], []])
})

test('a behaviour travels with its sessions, through a merge, in a file and through a rescue @slow', async () => {
  const [lab, theirs, folder] = [await openLab(), await openLab(), scratchFolder()]
  const sessionId = await addSession(lab, 'Drive', [batchOf([0, 1], { x: [0, 1] })])
  const id = await add(lab, { name: 'x', outputs: ['x'], sessionIds: [sessionId] })
  await setSpeed(lab, id, 10)
  const mine = await lab.read('behaviours.list')
  await lab.write('behaviours.noteRun', { versionId: mine[0].versionId, sessionId })
  const label = {
    name: mine[0].correctionLabel,
    polarity: 'positive',
    startS: 0,
    endS: 1,
    author: 'generated',
    note: '',
  }
  await lab.write('labels.add', { sessionId, labels: [label] })
  await exportSessions(lab, { format: 'lab', sessionIds: [sessionId] }, join(folder, 'small.oakling'))
  expect((await importFile(theirs, join(folder, 'small.oakling'), {})).summary).toContain('1 behaviour')
  expect(await theirs.read('behaviours.list')).toEqual(mine)
  expect(await theirs.read('behaviours.driverOf', { sessionId })).toEqual(mine[0])
  await theirs.write('history.step', 'undo')
  expect(await speeds(theirs)).toEqual([])
  await add(theirs)
  await importFile(theirs, join(folder, 'small.oakling'), {})
  const [own, merged] = await theirs.read('behaviours.list')
  expect([own, merged].map(({ behaviour }) => behaviour.name)).toEqual(['Follow the walls', 'Follow the walls (2)'])
  expect(merged.correctionLabel).not.toBe(own.correctionLabel)
  expect(await theirs.read('labels.all')).toMatchObject([{ name: merged.correctionLabel }])

  writeFileSync(join(folder, 'walls.json'), `\ufeff${behaviourToJson(WALL_FOLLOWER)}`)
  expect(await importFile(lab, join(folder, 'walls.json'), {})).toMatchObject({ behaviourId: id })
  expect((await changes(lab, id))[0]).toBe('Imported from walls.json')

  const whole = await lab.read('behaviours.list')
  await lab.close()
  writeFileSync(lab.path, readFileSync(lab.path).fill(0, 0, 4096))
  expect(rescueLab(lab.path, join(folder, 'rescued.oakling'))).toMatchObject({ saved: { behaviours: 1 }, lost: [] })
  expect(await (await openLab(join(folder, 'rescued.oakling'))).read('behaviours.list')).toEqual(whole)
})

test('a copy of a lab has its behaviours with all their versions', async () => {
  const [lab, folder] = [await openLab(), scratchFolder()]
  const id = await add(lab)
  await setSpeed(lab, id, 10)
  const [list, versions] = [await lab.read('behaviours.list'), await changes(lab, id)]
  await lab.close()
  const { call, chosen, close } = await startWorkbench(folder, lab.path)
  onTestFinished(() => close())
  chosen.path = join(folder, 'copy.oakling')
  const copy = await openLab(await call('lab.saveCopy'))
  expect([await copy.read('behaviours.list'), await changes(copy, id)]).toEqual([list, versions])
})

test('a switch that was never touched can be used in a condition', async () => {
  const lab = await openLab()
  const timesS = Array.from({ length: 400 }, (_, row) => row / 10)
  const random = new Random(1)
  const levels = Array.from({ length: 40 }, () => random.uniform(20, 80))
  const heat = timesS.map((timeS) => levels[Math.floor(timeS)])
  const columns = { heat, door: heat.map(() => 0), fan: heat.map((value) => (value > 50 ? 4 : 1)) }
  await addSession(lab, 'Shown', [batchOf(timesS, columns)])
  const { id, behaviour: learned } = await learnAndStore(lab, { name: 'Cool', outputs: ['fan'] })
  expect(learned.inputs).toMatchObject([{ name: 'heat' }])
  const edit = (request) => lab.write('behaviours.edit', { id, edit: { state: 0, ...request } })
  await edit({ kind: 'add-state', name: 'Open', condition: { sensor: 'door', is: 'above', value: 0 } })
  const runner = new BehaviourRunner((await lab.read('behaviours.get', { id })).behaviour)
  expect([runner.step(0, [70, 0]).state > 0, runner.step(1, [70, 1]).state]).toEqual([true, 0])
})

test('learning again takes in the corrections, under whatever name, but no later session', async () => {
  const lab = await openLab()
  const timesS = Array.from({ length: 400 }, (_, row) => row / 10)
  const random = new Random(1)
  const levels = [80, 20, ...Array.from({ length: 38 }, () => random.uniform(20, 80))]
  const heat = timesS.map((timeS) => levels[Math.floor(timeS)])
  const drive = (name, fan) => addSession(lab, name, [batchOf(timesS, { heat, fan: heat.map(fan) })])
  const sessionId = await drive('Shown', (value) => (value > 50 ? 4 : 1))
  const { id } = await learnAndStore(lab, { name: 'Cool', outputs: ['fan'] })
  const { versionId, correctionLabel, behaviour } = await lab.read('behaviours.get', { id })
  const spans = await runJob(lab, 'behaviourStates', { id, versionId, sessionId })
  expect([0.5, 1.5].map((timeS) => behaviour.states[stateAt(spans, timeS)].base)).toEqual([[4], [1]])

  const later = await drive('Later', (value) => (value > 70 ? 9 : 2))
  const label = { name: correctionLabel, polarity: 'positive', startS: 0, endS: 0.9, author: 'generated', note: '' }
  const [{ id: labelId }] = await lab.write('labels.add', { sessionId: later, labels: [label] })
  await lab.write('labels.rename', { ids: [labelId], name: 'Too hot' })
  await relearn(lab, id)
  expect(await lab.read('behaviours.get', { id })).toMatchObject({
    change: 'Learned from 1 session and 1 correction',
    behaviour: { outputs: [{ high: 9 }] },
  })
})
