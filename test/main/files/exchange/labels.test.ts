import fc from 'fast-check'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exportLabels, importLabels, offerLabels, sniffExchange } from '../../../../main/files/exchange'
import { readLabelFile } from '../../../../main/files/exchange/read-files'
import { addSession, batchOf, openLab, scratchFolder } from '../../../support/lab'

const DATA = '../shared/data'
const TIMES = [0, 25, 50, 75, 100]
const ramp = () => [batchOf(TIMES, { x: TIMES })]

function fileOf(text) {
  const path = join(scratchFolder(), 'marks.txt')
  writeFileSync(path, text)
  return path
}

const spans = async (lab, sessionId) =>
  (await lab.read('labels.list', { sessionId })).map(({ name, startS, endS }) => [name, startS, endS])

test("reads BORIS's and Audacity's files, and takes no log for labels", async ({ skip }) => {
  skip(!existsSync(DATA) && !process.env.CI, 'The shared data is absent.')
  const [boris, audacity] = ['boris-aggregated.tsv', 'audacity.txt'].map((name) => `${DATA}/labels/${name}`)
  expect([await sniffExchange(boris), await sniffExchange(audacity)]).toEqual(['labels', 'labels'])
  const events = (await readLabelFile(boris)).labels
  expect(events).toHaveLength(18)
  expect(events[0]).toMatchObject({ name: 's', start: { value: 1.8 }, end: { value: 8.125 } })
  expect((await readLabelFile(audacity)).labels.map(({ name, start, end }) => [name, start.value, end.value])).toEqual([
    ['ça va', 6.088501, 11.074773],
    ['sadf', 51.857231, 51.857231],
    ['Ssd', 55.08, 55.08],
    ['très bien', 58.260654, 62.827029],
    ['même là', 29, 34],
  ])
  for (const log of ['acc-unfiltered.log', 'putty-162812.log', 'coolterm.txt', 'turtle.csv']) {
    expect(await sniffExchange(`${DATA}/logs/${log}`)).toBeNull()
  }
})

test.each([
  'start,end,name\n1.5,62.25,Café',
  '\ufeffMy labels\r\n\r\nSTART (s);Stop (s);Behavior\r\n;;\r\n1,5;62,25;Cafe\u0301\r\n',
  'label\tbegin\tduration\rCafé\t1.5\t60.75\r',
  'Name,Start Time,End Time\nCafé,00:01.5,1:02.25\n',
  'start_ms|end_ms|label\n1500|62250|Café\n',
  '1,5\t62,25\tCafé\n\\\t100\t200\n',
])('reads %j', async (text) => {
  const path = fileOf(text)
  const seconds = ({ value, unit }) => value / (unit === 'ms' ? 1000 : 1)
  expect(await sniffExchange(path)).toBe('labels')
  expect(
    (await readLabelFile(path)).labels.map(({ name, start, end }) => [name, seconds(start), seconds(end)]),
  ).toEqual([['Café', 1.5, 62.25]])
})

test.each([
  ['', /empty/],
  ['start,end,name\n1,2,a\nsoon,3,b\n', /Line 3 has "soon"/],
  ['start,end,name\n1,5,2,5,a\n', /Line 2 has more cells/],
  ['start_ms,end_ms,name\n"1,500","2,500",a\n', /thousands/],
  ['[{"annotations": [', /cut short/],
])('refuses %j', (text, message) => expect(readLabelFile(fileOf(text))).rejects.toThrow(message))

test('imports once, as one edit, and reports what lies outside', async () => {
  const lab = await openLab()
  const sessionId = await addSession(lab, 'Run', ramp())
  const path = fileOf('start,end,name\n1,2,a\n90,120,b\n150,160,c\n')
  expect(await offerLabels(lab, path)).toMatchObject({ labelCount: 3, needsSession: true })
  const result = await importLabels(lab, path, { sessionId })
  expect(result).toMatchObject({ added: 2, outside: 1 })
  expect(result.notes.join()).toMatch(/Line 3 reaches beyond.*Line 4 .* outside/)
  expect(await importLabels(lab, path, { sessionId })).toMatchObject({ added: 0, duplicates: 2 })
  expect(await lab.read('labels.list', { sessionId })).toMatchObject([
    { author: 'marks.txt' },
    { startS: 90, endS: 100 },
  ])
  await lab.write('history.step', 'undo')
  expect(await spans(lab, sessionId)).toEqual([])
})

test("reads Label Studio's times on the session's clock", async () => {
  const lab = await openLab()
  const batch = batchOf(TIMES, { millis: TIMES.map((timeS) => 5000 + timeS * 1000) })
  batch.channels[0].role = 'clock'
  const sessionId = await addSession(lab, 'Run', [batch])
  const result = [{ type: 'timeserieslabels', value: { start: 30_000, end: 42_500, timeserieslabels: ['Turn'] } }]
  await importLabels(
    lab,
    fileOf(JSON.stringify([{ data: { csv: '/data/upload/1/0a1b2c3d-Run.csv' }, annotations: [{ result }] }])),
    {},
  )
  expect(await spans(lab, sessionId)).toEqual([['Turn', 25, 37.5]])
})

test.each(['labels-csv', 'label-studio'])('%s returns every label', async (format) => {
  const text = fc.string({ unit: fc.constantFrom(...'aé=\'",;1 |@-'), minLength: 1 }).map((each) => each.trim() || 'x')
  const time = fc.double({ min: 0, max: 100, noNaN: true })
  const label = fc.record(
    {
      name: text,
      note: fc.array(text, { maxLength: 2 }).map((lines) => lines.join('\n')),
      classSet: fc.option(text),
      polarity: fc.constantFrom('positive', 'negative'),
      startS: time,
      endS: time,
      author: fc.constant('marks.txt'),
    },
    { noNullPrototype: true },
  )
  const returnsAll = async (labels) => {
    const [from, to] = [await openLab(), await openLab()]
    const [fromId, toId] = [await addSession(from, 'Run', ramp(), labels), await addSession(to, 'Run', ramp())]
    const path = fileOf('')
    await exportLabels(from, [fromId], format, path)
    await importLabels(to, path, {})
    const content = async (lab, sessionId) =>
      (await lab.read('labels.list', { sessionId })).map((each) => ({ ...each, id: '', sessionId: '' }))
    expect(await content(to, toId)).toEqual(await content(from, fromId))
  }
  await fc.assert(fc.asyncProperty(fc.array(label, { minLength: 300, maxLength: 300 }), returnsAll), {
    seed: 7,
    numRuns: 1,
    endOnFailure: true,
  })
})
