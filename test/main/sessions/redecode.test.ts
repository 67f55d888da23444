import { expect, test } from 'vitest'
import { encodeCommand } from '../../../core/wire/lines/protocol'
import { NO_SETTINGS } from '../../../core/wire/settings'
import { digestOf } from '../../../db/concepts'
import { redecodeSession } from '../../../main/sessions/redecode'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab } from '../../support/lab'
import { recordBytes } from '../../support/recorded-bytes'

const STEPS = [
  [1, 'k:1000,v:1\nL7\n'],
  [1.5, { sent: encodeCommand({ kind: 'drive', number: 1, leftCmPerS: 5, rightCmPerS: 5 }) }],
  [2, 'k:1400,v:2\nk:1600,v:3\nL8\nk:2000,v:4\nk:2'],
  [5, { lostAtS: 3 }],
  [5.01, '34\nk:10,v:5\n'],
  [6, 'k:1000,v:6\n'],
]

const TYPED = { kind: 'note', timeS: 5.5, text: 'Sent: led on', count: 1 }

async function recorded() {
  const lab = await openLab()
  const sessionId = await recordBytes(lab, 'Run', STEPS, [TYPED])
  const label = (startS, endS) =>
    lab.write('labels.add', {
      sessionId,
      labels: [{ name: 'Turn', polarity: 'positive', author: 'test', startS, endS }],
    })
  const spans = async () =>
    (await lab.read('labels.list', { sessionId })).map(({ startS, endS }) => [startS, endS].map((s) => +s.toFixed(4)))
  const csv = async () => (await runCli(['export', lab.path, 'Run'])).stdout
  const again = (settings, options?) => redecodeSession(lab, sessionId, { ...NO_SETTINGS, ...settings }, options)
  return { lab, sessionId, label, spans, csv, again }
}

test('the same settings give the same rows, commands and events @slow', async () => {
  const { lab, sessionId, csv, again } = await recorded()
  const state = async () => [await csv(), await lab.read('sessions.events', { sessionId, which: 'all', limit: 99 })]
  const before = await state()
  expect(before[1]).toContainEqual(TYPED)
  await again({})
  expect(before[0]).toContain('command_left')
  expect(await state()).toEqual(before)
})

test('labels stay on their lines, between them and in gaps, and one Undo brings everything back', async () => {
  const { lab, sessionId, label, spans, again } = await recorded()
  // The three rows of the read at 2 s were spread to 1.933, 1.967 and 2.
  await label(1.93, 1.95)
  await label(3.5, 4.5)
  await label(5.01, 6)
  const digest = async () => digestOf(await lab.read('labels.examples', { name: 'Turn' }))
  const before = [await lab.read('sessions.get', sessionId), await spans(), await digest()]

  const session = await again({ templates: ['L{left}'], clock: { source: 'k', unit: 'ms' } })
  expect(session.rowCount).toBe(8)
  const [onSecondRow, ...others] = await spans()
  expect(onSecondRow[0]).toBeCloseTo(1.4, 2)
  expect(onSecondRow[1]).toBeCloseTo(1.5, 2)
  expect(others).toEqual([
    [3.5, 4.5],
    [5.01, 6],
  ])
  expect(await lab.read('sessions.list')).toHaveLength(1)

  expect(await lab.write('history.step', 'undo')).toBe('Decode again')
  expect([await lab.read('sessions.get', sessionId), await spans(), await digest()]).toEqual(before)
  await lab.write('history.step', 'redo')
  expect(await lab.read('sessions.get', sessionId)).toEqual(session)
})

test('a label keeps its moment while its rows vanish and return', async () => {
  const lab = await openLab()
  const steps = [
    [1, 'v:1\n'],
    [1.5, 'v:2\n'],
    [2, 'L1\n'],
    [3, 'L2\n'],
  ]
  const sessionId = await recordBytes(lab, 'Run', steps)
  const withLeft = { ...NO_SETTINGS, templates: ['L{left}'] }
  await redecodeSession(lab, sessionId, withLeft)
  await lab.write('labels.add', {
    sessionId,
    labels: [{ name: 'L', polarity: 'positive', author: 'test', startS: 2, endS: 3 }],
  })
  const digest = async () => digestOf(await lab.read('labels.examples', { name: 'L' }))
  const before = await digest()
  expect((await redecodeSession(lab, sessionId, NO_SETTINGS)).rowCount).toBe(2)
  expect(await digest()).not.toBe(before)
  await redecodeSession(lab, sessionId, withLeft)
  expect(await lab.read('labels.list', { sessionId })).toMatchObject([{ startS: 2, endS: 3 }])
})

test('a cancel, bad settings and settings that give no rows change nothing', async () => {
  const { lab, again } = await recorded()
  const textOnly = await recordBytes(lab, 'Text', [[1, 'hello\n']])
  const imported = await addSession(lab, 'Table', [batchOf([0], { v: [1] })])
  const state = async () => [await lab.read('sessions.list'), await lab.read('history.get')]
  const before = await state()
  await expect(again({}, { signal: AbortSignal.abort() })).rejects.toThrow('Cancelled')
  await expect(again({ templates: ['{a'] })).rejects.toThrow('no matching brace')
  await expect(redecodeSession(lab, textOnly, NO_SETTINGS)).rejects.toThrow('no line of Text')
  await expect(redecodeSession(lab, imported, NO_SETTINGS)).rejects.toThrow('was imported')
  expect(await state()).toEqual(before)
})

test('oakling decode keeps a unit that was set afterwards, and refuses a mistyped channel @slow', async () => {
  const { lab, sessionId, csv } = await recorded()
  await lab.write('sessions.updateChannel', { sessionId, channel: 'v', unit: 'cm' })
  await lab.close()
  const decode = (...options) => runCli(['decode', lab.path, 'Run', ...options])
  expect((await decode('--set', 'w.scale=2')).stderr).toContain('no channel "w"')
  const { stdout } = await decode('--template', 'L{left}', '--set', 'v.name=speed', '--set', 'v.scale=10')
  expect(stdout).toContain('8 rows')
  expect(await csv()).toContain(',60')
  const { channels } = await (await openLab(lab.path)).read('sessions.get', sessionId)
  expect(channels).toContainEqual({ name: 'speed', kind: 'number', unit: 'cm', role: 'sensor' })
})
