import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unguardText } from '../../../core/tables/cells'
import { examplesIn, labelCells } from '../../../core/tables/exported/label-cells'
import { exportSessions } from '../../../main/files/export-sessions'
import { importFile } from '../../../main/files/import-file'
import { runCli } from '../../support/cli'
import { addSession, batchOf, openLab, scratchFolder } from '../../support/lab'
import { scratchFile } from '../../support/scratch-file'
import { storedSession } from '../../support/stored-session'
import { tableSession } from '../../support/table-session'

const label = (name, startS, endS, polarity = 'positive') => ({ name, startS, endS, polarity, author: 'test' })
const placeOf = ({ name, startS, endS, polarity }) => [name, startS, endS, polarity]
const ramp = (count) => {
  const rows = Array.from({ length: count }, (_, at) => at)
  const channels = [{ name: 'x', kind: 'number', unit: 'cm', role: 'actuator' }]
  return batchOf(
    rows.map((at) => at / 2),
    { x: rows },
    { channels },
  )
}

/** Without `described`, the CSV travels alone, as when it is printed. */
async function exported(lab, choices, described) {
  const path = join(scratchFolder(), 'out.csv')
  await exportSessions(lab, { format: 'csv', ...choices }, path)
  if (!described) rmSync(`${path}.oakling.json`)
  return path
}

test('any names come back from a label cell', () => {
  const word = fc.constantFrom('a', 'not', '+', '"', '\\', 'NA', '=', "'", 'é')
  const name = fc
    .tuple(fc.array(word, { minLength: 1, maxLength: 4 }), fc.constantFrom('', ' '))
    .map(([words, by]) => words.join(by))
  const example = fc.record({ name, polarity: fc.constantFrom('positive', 'negative') }, { noNullPrototype: true })
  fc.assert(
    fc.property(fc.uniqueArray(example, { selector: JSON.stringify, maxLength: 3 }), (examples) => {
      const cell = labelCells(examples.map((each) => ({ ...each, startS: 0, endS: 1 })))(0)
      expect(new Set(examplesIn(unguardText(cell)))).toEqual(new Set(examples))
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('the label column alone gives back overlaps, negatives and names that look like them', async () => {
  const lab = await openLab()
  const labels = [
    label('a', 0, 2),
    label('b', 1, 3),
    label('a + b', 2.5, 4),
    label('a', 3.5, 4, 'negative'),
    label('not a', 5, 5),
  ]
  const sessionIds = [await addSession(lab, 'run', [ramp(12)], labels)]
  const back = await tableSession(await exported(lab, { sessionIds, withLabels: true }, false), {
    labelColumn: 'label',
  })
  expect(back.labels.map(placeOf)).toEqual(labels.map(placeOf))
  expect(back.labels.filter(({ classSet }) => classSet)).toEqual([])
})

test("another tool's class called `not moving` stays a class", async () => {
  const { labels } = await tableSession(scratchFile('time,x,label\n0,1,moving\n1,0,not moving\n'), {
    labelColumn: 'label',
  })
  expect(labels).toMatchObject([{ name: 'moving' }, { name: 'not moving', polarity: 'positive', classSet: 'label' }])
})

test('what was edited in a spreadsheet prevails over the description', async () => {
  const lab = await openLab()
  const sessionIds = [await addSession(lab, 'run', [ramp(3)], [label('a', 0.2, 0.7)])]
  const path = await exported(lab, { sessionIds, withLabels: true }, true)
  expect(readFileSync(path, 'utf8')).toBe('time,x,label\n0,0,\n0.5,1,a\n1,2,\n')
  expect((await tableSession(path)).labels).toMatchObject([label('a', 0.2, 0.7)])
  writeFileSync(path, 'time;x;label;y\n0;0;;4\n0,5;1;a;5\n1;2;a;6\n')
  const edited = await tableSession(path)
  expect(edited.labels.map(placeOf)).toEqual([['a', 0.5, 1, 'positive']])
  expect(edited.channels).toMatchObject([{ name: 'x', unit: 'cm', role: 'actuator' }, { name: 'y' }])
  writeFileSync(path, 'time,z\n0,1\n')
  expect((await tableSession(path)).notes).toMatch(/Did not use out.csv.oakling.json/)
})

test.each([true, false])(
  'a selection and its label file meet on the same samples (described: %s) @slow',
  async (described) => {
    const [from, to, labelPath] = [await openLab(), await openLab(), join(scratchFolder(), 'labels.csv')]
    const sessionIds = [await addSession(from, 'run', [ramp(100)], [label('early', 2, 3), label('turn', 22, 24.5)])]
    await exportSessions(from, { sessionIds, format: 'labels-csv' }, labelPath)
    const { sessionId } = await importFile(to, await exported(from, { sessionIds, fromS: 20, toS: 30 }, described), {})
    await importFile(to, labelPath, { sessionId })
    const { timesS, columns, labels } = storedSession(to, sessionId)
    const under = ({ name, startS, endS }) => [
      name,
      ...columns[0].filter((_, at) => timesS[at] >= startS && timesS[at] <= endS),
    ]
    expect(labels.map(under)).toEqual([['turn', 44, 45, 46, 47, 48, 49]])
  },
)

test('one session returns under its own name, unless another is given @slow', async () => {
  const [from, to] = [await openLab(), await openLab()]
  const path = await exported(from, { sessionIds: [await addSession(from, 'run', [ramp(3)])] }, true)
  await importFile(to, path, {})
  await importFile(to, path, { name: 'other' })
  expect((await to.read('sessions.list')).map(({ name }) => name)).toEqual(['other', 'run'])
})

test('three sessions return as three from the table alone @slow', async () => {
  const [from, to] = [await openLab(), await openLab()]
  const sessionIds = [
    await addSession(from, 'one', [batchOf([0, 0.5], { x: [1, 2] })], [label('a', 0.5, 0.5)]),
    await addSession(from, '=two', [batchOf([0, 0.25], { y: [3, 4] })], [label('a', 0, 0.25)]),
    await addSession(from, '3', [batchOf([0], { x: [5], y: [6] })]),
  ]
  await importFile(to, await exported(from, { sessionIds, withLabels: true }, false), {
    labelColumn: 'label',
    name: 'out',
  })
  const back = (await to.read('sessions.list')).reverse().map(({ id, name }) => {
    const { channels, timesS, columns, labels } = storedSession(to, id)
    return [name, channels.map((each) => each.name).join(), timesS, columns[0], labels.map(placeOf)]
  })
  expect(back).toEqual([
    ['one', 'x,label', [0, 0.5], [1, 2], [['a', 0.5, 0.5, 'positive']]],
    ['=two', 'y,label', [0, 0.25], [3, 4], [['a', 0, 0.25, 'positive']]],
    ['3', 'x,y', [0], [5], []],
  ])
})

test('the command resamples, labels, cuts and joins sessions, and names what it leaves @slow', async () => {
  const lab = await openLab()
  const events = [{ kind: 'gap', timeS: 1.2, durationS: 0.8, text: '', count: 1 }]
  const labels = [label('a', 0, 1), label('b', 1, 1.2, 'negative')]
  await addSession(lab, 'one', [batchOf([0, 0.4, 1, 1.2, 2], { x: [1, 2, NaN, 4, 5] }, { events })], labels)
  await addSession(lab, 'two', [batchOf([0], { y: [7] })])
  const run = (...args) => runCli(['export', lab.path, ...args])
  expect(await run('one', '--rate', '2', '--labels')).toMatchObject({
    stdout: 'time,x,label\n0,1,a\n0.5,2,a\n1,2,a + not b\n1.5,,\n2,5,\n',
    stderr: expect.stringContaining("cannot store: the labels' exact ends"),
  })
  expect(await run('one', '--from', '0.4', '--to', '1')).toMatchObject({
    stdout: 'time,x\n0.4,2\n1,\n',
    stderr: expect.stringContaining('The labels are left out'),
  })
  expect((await run('--all', '--to', '0')).stdout).toBe('time,x,y,session\n0,1,,one\n0,,7,two\n')
  expect(await run('one', '--from', '50')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no rows from 50 s on. The rows of "one" run from 0 to 2 s'),
  })
  expect((await run()).status).toBe(2)
})

test('the label column has the labels that count, and the description brings back those of every coder', async () => {
  const lab = await openLab()
  const labels = [
    { ...label('Turn', 0, 1.5), author: 'first' },
    { ...label('Turn', 0.5, 2), author: 'second' },
  ]
  const sessionId = await addSession(lab, 'Run', [ramp(5)], labels)
  const counted = await lab.read('labels.counted', { sessionId })
  expect(counted).toMatchObject([{ author: 'first' }])
  const path = await exported(lab, { sessionIds: [sessionId], withLabels: true }, true)
  const labelledS = readFileSync(path, 'utf8')
    .match(/^[\d.]+(?=,.*Turn)/gm)
    .map(Number)
  expect(labelledS).toEqual([0, 0.5, 1, 1.5])
  const other = await openLab()
  await importFile(other, path, {})
  const [{ id }] = await other.read('sessions.list')
  expect(await other.read('labels.list', { sessionId: id })).toMatchObject(labels)
})

test('a table of over 1,000 sessions without its description is refused, and not read as one', async () => {
  const rows = Array.from({ length: 1001 }, (_, at) => `0,1,Run ${at}\n0.5,2,Run ${at}\n`)
  await expect(tableSession(scratchFile(`time,x,session\n${rows.join('')}`))).rejects.toThrow(
    'more than 1,000 sessions',
  )
})
