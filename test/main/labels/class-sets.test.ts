import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exampleConflicts } from '../../../core/concepts/class-conflicts'
import { learnLabel } from '../../../main/concepts/learn-label'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'

const label = (name, startS, endS = startS + 1) => ({ name, polarity: 'positive', startS, endS, author: 'generated' })

async function labWithSet() {
  const lab = await openLab()
  const timesS = [...Array(20).keys()]
  const rows = batchOf(timesS, { speed: timesS.map((timeS) => (timeS % 4 < 2 ? 1 : 5)) })
  const labels = [label('walk', 0), label('run', 2), label('walk', 4), label('run', 6), label('bump', 8)]
  const sessionId = await addSession(lab, 'Laps', [rows], labels)
  await lab.write('labels.setClasses', { name: 'gait', names: ['walk', 'run'] })
  const classes = async () =>
    (await lab.read('labels.classSets')).flatMap((set) =>
      set.classes.map(({ name, positives }) => `${set.name}: ${positives} ${name}`),
    )
  return { lab, sessionId, classes }
}

test('a class set is made and split up in one edit each, and its concept goes and comes with it', async () => {
  const { lab, classes } = await labWithSet()
  expect(await classes()).toEqual(['gait: 2 run', 'gait: 2 walk'])
  await learnLabel(lab, { name: 'gait' })
  await lab.write('labels.setClasses', { name: 'gait', names: [] })
  expect([await classes(), await lab.read('concepts.list')]).toEqual([[], []])
  expect(await lab.write('history.step', 'undo')).toBe('Ungroup the class set gait')
  expect(await lab.read('concepts.list')).toMatchObject([{ concept: { name: 'gait' }, labelsChanged: false }])
  await lab.write('history.step', 'undo')
  expect(await lab.write('history.step', 'undo')).toBe('Make the class set gait')
  expect(await classes()).toEqual([])
})

test('a label joins the set of its name, however it gets that name', async () => {
  const { lab, sessionId, classes } = await labWithSet()
  const [added] = await lab.write('labels.add', { sessionId, labels: [label('walk', 12)] })
  await lab.write('labels.open', { sessionId, ...label('run', 14) })
  expect(await classes()).toEqual(['gait: 3 run', 'gait: 3 walk'])
  await lab.write('labels.rename', { ids: [added.id], name: 'bump' })
  expect(await classes()).toEqual(['gait: 3 run', 'gait: 2 walk'])
  await lab.write('labels.update', { id: added.id, name: 'run' })
  await lab.write('labels.rename', { ids: [added.id], name: 'trot' })
  expect(await classes()).toEqual(['gait: 3 run', 'gait: 1 trot', 'gait: 2 walk'])
})

test('a set and a label or a channel never share a name', async () => {
  const { lab, sessionId } = await labWithSet()
  await expect(lab.write('labels.add', { sessionId, labels: [label('gait', 12)] })).rejects.toThrow('is a class set')
  const names = ['walk', 'bump']
  await expect(lab.write('labels.setClasses', { name: 'run', names })).rejects.toThrow('name of a label')
  await expect(lab.write('labels.setClasses', { name: 'speed', names })).rejects.toThrow('name of a channel')
})

test('two classes at one time are a conflict', async () => {
  const { lab, sessionId } = await labWithSet()
  await lab.write('labels.add', { sessionId, labels: [label('run', 0.5, 1.5), label('run', 2.5, 3.5)] })
  expect(exampleConflicts(await lab.read('labels.examples', { name: 'gait' }))).toEqual([
    { sessionId, startS: 0.5, endS: 1 },
  ])
})

test('a renamed set keeps its labels and its concept, in one edit', async () => {
  const { lab, classes } = await labWithSet()
  await learnLabel(lab, { name: 'gait' })
  const rename = (name) => lab.write('labels.setClasses', { name, names: ['walk', 'run'], formerName: 'gait' })
  await expect(rename('bump')).rejects.toThrow('name of a label')
  await rename('pace')
  expect(await classes()).toEqual(['pace: 2 run', 'pace: 2 walk'])
  expect(await lab.read('concepts.list')).toMatchObject([{ concept: { name: 'pace' }, labelsChanged: false }])
  expect(await lab.write('history.step', 'undo')).toBe('Rename the class set gait')
  expect(await classes()).toEqual(['gait: 2 run', 'gait: 2 walk'])
  expect(await lab.read('concepts.list')).toMatchObject([{ concept: { name: 'gait' } }])
})

test('a set is not renamed into another', async () => {
  const { lab, sessionId } = await labWithSet()
  await lab.write('labels.add', { sessionId, labels: [label('scrape', 12)] })
  await lab.write('labels.setClasses', { name: 'knock', names: ['bump', 'scrape'] })
  const renaming = { name: 'knock', names: ['walk', 'run'], formerName: 'gait' }
  await expect(lab.write('labels.setClasses', renaming)).rejects.toThrow('"knock" already')
})

test('a column that is imported after its set was renamed joins that set, and another column does not @slow', async () => {
  const folder = scratchFolder()
  const [labPath, tablePath] = [join(folder, 'lab.oakling'), join(folder, 'run.csv')]
  async function importColumn(column) {
    writeFileSync(tablePath, `speed,${column}\n1,yes\n1,yes\n5,no\n5,no\n`)
    expect(await runCli(['import', labPath, tablePath, '--label', column, '--rate', '1'])).toMatchObject({ status: 0 })
  }
  await importColumn('col7')
  const lab = await openLab(labPath)
  await lab.write('labels.setClasses', { name: 'wet', names: ['yes', 'no'], formerName: 'col7' })
  await lab.close()
  for (const column of ['col7', 'dark']) await importColumn(column)
  const sets = await (await openLab(labPath)).read('labels.classSets')
  expect(sets.map(({ name, classes }) => [name, ...classes.map(({ positives }) => positives)])).toEqual([
    ['dark', 1, 1],
    ['wet', 2, 2],
  ])
})
