import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { CONCEPT_FORMAT, conceptFromJson } from '../../core/concepts/concept'
import { settle, toProblem } from '../../core/errors'
import { Workbench } from '../../main/workbench'
import { scratchFolder } from '../support/lab'
import { startWorkbench } from '../support/workbench'

async function start(dataDir, chosenPath = null, labPath = undefined) {
  const choose = async () => chosenPath
  const desktop = { chooseFileToOpen: choose, chooseFileToSave: choose, keepAwake: () => () => undefined }
  const workbench = await Workbench.start({ dataDir, labPath, desktop })
  onTestFinished(() => workbench.close())
  return workbench
}

it('refuses calls that are unknown or ill-formed', async () => {
  const workbench = await start(scratchFolder())
  expect((await workbench.call('constructor', {})).problem.code).toBe('bad-call')
  expect((await workbench.call('replay.seek', { timeS: NaN })).problem.code).toBe('bad-input')
  expect((await workbench.call('lab.openRecent', { path: join(scratchFolder(), 'x') })).problem.code).toBe('no-lab')
})

it('starts in a default lab, comes back to the last one, and never overwrites a lab', async () => {
  const dataDir = scratchFolder()
  const chosenPath = join(scratchFolder(), 'Maze')
  const first = await start(dataDir, chosenPath)
  expect((await first.call('lab.info')).value.name).toBe('My lab')
  await first.call('lab.new')
  await first.close()
  const second = await start(dataDir, chosenPath)
  expect((await second.call('lab.info')).value).toMatchObject({ name: 'Maze', recent: [{ name: 'My lab' }] })
  expect((await second.call('lab.new')).problem.code).toBe('lab-exists')
})

it('comes back to the person’s own lab after quitting in a practice lab', async () => {
  const dataDir = scratchFolder()
  const first = await start(dataDir, join(scratchFolder(), 'Maze'))
  await first.call('lab.new')
  await first.call('lab.openPractice')
  expect((await first.call('lab.info')).value).toMatchObject({ name: 'Tour', isPractice: true })
  await first.close()
  const second = await start(dataDir)
  expect((await second.call('lab.info')).value).toMatchObject({
    name: 'Maze',
    isPractice: false,
    recent: [{ name: 'Tour' }, { name: 'My lab' }],
  })
})

it('says why a file given at the start is not open', async () => {
  const path = join(scratchFolder(), 'notes.oakling')
  writeFileSync(path, 'These are notes. '.repeat(20))
  const workbench = await start(scratchFolder(), null, path)
  expect((await workbench.call('lab.info')).value).toMatchObject({
    name: 'My lab',
    startProblem: { code: 'not-a-lab' },
  })
})

it('puts a failure of the system, of a schema or of the stack in plain words', async () => {
  const { call, close } = await startWorkbench(scratchFolder())
  onTestFinished(close)
  await expect(call('memories.create', { name: 'a', world: 'kitchen', settings: {}, seed: -1 })).rejects.toThrow(
    '"seed" must be at least 0.',
  )
  const tooBig = Object.assign(new Error('EFBIG: file too large, write'), { code: 'EFBIG' })
  expect(toProblem(tooBig).message).toBe(
    'Cannot use a file: the file would be larger than this disk or account allows.',
  )
  const recur = () => recur() + 1
  expect(await settle(recur)).toMatchObject({ problem: { code: 'too-large' } })
  const deep = `{"format":"${CONCEPT_FORMAT}","formatVersion":1,"sensors":${'['.repeat(1e5)}${']'.repeat(1e5)}}`
  expect(() => conceptFromJson(deep, 'a.json')).toThrow('a.json is not a concept file: it is nested more than 200')
})
