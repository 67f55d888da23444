import { expect, onTestFinished, test } from 'vitest'
import { importFile } from '../../../main/files/import-file'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'
import { scratchFile } from '../../support/scratch-file'
import { startWorkbench } from '../../support/workbench'

const TIMES_S = Array.from({ length: 301 }, (_, row) => row / 10)
const turn = (author, startS, endS) => ({ name: 'turn', polarity: 'positive', author, startS, endS })
const query = { name: 'turn', toleranceS: 0.5, stepS: 0.01 }

async function twoCoders() {
  const lab = await openLab()
  const add = (name, labels) => addSession(lab, name, [batchOf(TIMES_S, { x: TIMES_S })], labels)
  const first = [turn('A', 1, 2), turn('A', 5, 6), turn('A', 10, 11)]
  const sessionId = await add('Both', [...first, turn('B', 1.2, 2.2), turn('B', 5, 8), turn('B', 20, 21)])
  const otherId = await add('One', [turn('B', 3, 4)])
  const learned = async (coder?) =>
    (await lab.read('labels.examples', { name: 'turn', coder })).map(
      (each) => `${each.author} ${each.startS}-${each.endS}`,
    )
  return { lab, sessionId, otherId, learned }
}

test('learning takes each event once, then the chosen coder, then the consensus, which keeps the originals', async () => {
  const { lab, learned } = await twoCoders()
  const originals = await lab.read('labels.all')
  const everyone = ['A 1-2', 'A 5-6', 'A 10-11', 'B 20-21', 'B 3-4']
  expect(await learned()).toEqual(everyone)
  expect(await lab.read('labels.names')).toEqual([{ name: 'turn', positives: 5, negatives: 0 }])
  await lab.write('labels.chooseCoder', { coder: 'A' })
  expect(await learned()).toEqual(['A 1-2', 'A 5-6', 'A 10-11', 'B 3-4'])

  async function decide(coder) {
    const [{ versions }] = (await lab.read('agreement.queue', query)).disagreements
    const decision = { labelIds: versions.flatMap(({ labels }) => labels.map(({ id }) => id)), coder }
    await lab.write('labels.settle', { query, decision })
    return decision
  }
  const decision = await decide('B')
  expect(await learned()).toEqual(['A 10-11', 'B 3-4', 'consensus 1.1-2.1', 'consensus 5-8'])
  await expect(lab.write('labels.settle', { query, decision })).rejects.toThrow('has been resolved')
  await decide(null)
  await decide('B')
  expect(await lab.read('agreement.queue', query)).toEqual({ disagreements: [], agreedCount: 0 })
  expect(await learned()).toEqual(['B 3-4', 'consensus 1.1-2.1', 'consensus 5-8', 'consensus 20-21'])
  expect(await learned('A')).toEqual(['A 1-2', 'A 5-6', 'A 10-11'])
  expect((await lab.read('agreement.get', query)).coders).toEqual(['A', 'B'])
  for (let step = 0; step < 4; step++) await lab.write('history.step', 'undo')
  expect(await lab.read('labels.all')).toEqual(originals)
})

test("two coders' identical labels are both imported, and each only once @slow", async () => {
  const { lab, otherId: sessionId } = await twoCoders()
  const take = async (text, coder?) => (await importFile(lab, scratchFile(text), { sessionId, coder })).summary
  const observed = (who) => `start,end,behavior,observer\n3,4,turn,${who}\n`
  expect(await take(observed('C'))).toBe('Imported 1 label.')
  expect(await take(observed('C'))).toMatch('already had 1')
  expect(await take('start,end,name\n3,4,turn\n')).toMatch('already had 1')
  expect(await take('start,end,name\n3,4,turn\n', 'a')).toBe('Imported 1 label.')
  expect((await lab.read('labels.list', { sessionId })).map(({ author }) => author)).toEqual(['B', 'C', 'A'])
})

test("a blind coder neither gets nor changes others' labels, also after a restart", async () => {
  const { lab, sessionId } = await twoCoders()
  await lab.write('labels.add', { sessionId, labels: [turn('A', 25, 26), turn('the condition x > 1', 12, 13)] })
  const others = (await lab.read('labels.all')).filter(({ author }) => author !== 'B')
  await lab.close()
  const dataDir = scratchFolder()
  const before = await startWorkbench(dataDir, lab.path)
  await before.call('coders.setAtWork', { name: 'b', isBlind: true })
  await before.close()
  const { call, close } = await startWorkbench(dataDir, lab.path)
  onTestFinished(close)

  const own = await call('labels.list', { sessionId })
  expect(own.map(({ author }) => author)).toEqual(['B', 'B', 'B'])
  expect(await call('labels.all')).toHaveLength(4)
  expect(await call('labels.names')).toMatchObject([{ positives: 4 }])
  expect((await call('sessions.list')).map(({ labelCount }) => labelCount)).toEqual([1, 3])
  expect(await call('labels.statistics', { by: 'all', coder: 'A' })).toEqual(
    await call('labels.statistics', { by: 'all', coder: 'B' }),
  )
  expect(await call('history.get')).toEqual({ undo: null, redo: null })
  const { id } = others[0]
  for (const [name, input] of Object.entries({
    'agreement.get': query,
    'concepts.examples': { name: 'turn' },
    'history.undo': {},
    'labels.delete': { id },
    'labels.rename': { ids: [own[0].id, id], name: 'spin' },
    'labels.update': { id, note: 'mine' },
    'sessions.delete': { id: sessionId },
  })) {
    await expect(call(name, input), name).rejects.toThrow('code blind')
  }
  await call('labels.merge', { id: own[1].id })
  expect((await call('labels.list', { sessionId }))[1]).toMatchObject({ startS: 5, endS: 21, author: 'B' })
  expect(await call('history.undo')).toBe('Merge labels')
  await call('coders.setAtWork', { name: 'B', isBlind: false })
  expect((await call('labels.all')).filter(({ author }) => author !== 'B')).toEqual(others)
})

test('the command line marks a session as coded, and prints the agreement @slow', async () => {
  const { lab } = await twoCoders()
  await lab.close()
  const marked = await runCli(['coders', lab.path, '--coded', 'One'], { env: { OAKLING_CODER: 'A' } })
  expect(marked.stdout).toMatch(/^A +2 +3 +3$/m)
  const agreement = (...args) => runCli(['agreement', lab.path, '--label', 'turn', ...args])
  const [json, csv, unknown] = await Promise.all([agreement('--json'), agreement('--csv'), agreement('--coder', 'Z')])
  const [pair] = JSON.parse(json.stdout).pairs
  expect(pair).toMatchObject({ sessions: ['Both', 'One'], eventCounts: [3, 4], matched: 2 })
  expect(pair.seconds.matrix.flat()).toEqual([1.8, 1.2, 4.2, 52.8])
  expect(csv.stdout).toContain(`turn,cohen_kappa,A,B,,,${pair.kappa}\n`)
  expect(unknown.stderr).toContain('no coder "Z". Its coders are "A", "B".')
})
