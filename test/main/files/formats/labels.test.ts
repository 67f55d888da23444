import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exportSessions } from '../../../../main/files/export-sessions'
import { readLabelFile } from '../../../../main/files/formats/labels/read'
import { importFile, previewFile } from '../../../../main/files/import-file'
import { kindOfFile } from '../../../support/import-session'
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
  expect([await kindOfFile(boris), await kindOfFile(audacity)]).toEqual(['labels', 'labels'])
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
    expect(await kindOfFile(`${DATA}/logs/${log}`)).toBe('table')
  }
})

test.each([
  'start,end,name\n1.5,62.25,Café',
  '\ufeffMy labels\r\n\r\nSTART (s);Stop (s);Behavior\r\n;;\r\n1,5;62,25;Cafe\u0301\r\n',
  'label\tbegin\tduration\rCafé\t1.5\t60.75\r',
  'Name,Start Time,End Time\nCafé,00:01.5,1:02.25\n',
  'start_ms|end_ms|label\n1500|62250|Café\n',
  '1,5\t62,25\tCafé\n\\\t100\t200\n',
  ' 1.5  62.25 Café\n',
  'tier\t\t1500\t62250\t60750\tCafé\n',
  'tier\tP1\t00:00:01.500\t00:01:02.250\tCafé\tclip.eaf\n',
  'tier\t00:00:01.500\t1.5\t1500\t00:01:02.250\t62.25\t62250\tCafé\n',
  '"tier","",1.5,62.25,60.75,"Café"\n',
  'Café\t\t00:00:01.500\t1.5\t00:01:02.250\t62.25\t00:01:00.750\t60.75\t\n',
  '"#file:///clip.eaf"\n\nBegin Time - ss.msec\tEnd Time - ss.msec\tDuration - ss.msec\tEvent\tplace\tFile\n1.5\t62.25\t60.75\t\tCafé\tclip.eaf\n',
  'Temps de départ - msec\tTemps de fin - msec\tlieu\n1500\t62250\tCafé\n',
  'tier\t\t1.5\t00:00:01:12\t62.25\t00:01:02:06\t60.75\t00:01:00:18\tCafé\n',
  'Begin Time - msec\tBegin Time - PAL\tEnd Time - msec\tEnd Time - PAL\tplace\n1500\t00:00:01:12\t62250\t00:01:02:06\tCafé\n',
  'onset\toffset\tlabel\n1.5\t62.25\tCafé\n',
])('reads %j', async (text) => {
  const path = fileOf(text)
  const seconds = ({ value, unit }) => value / (unit === 'ms' ? 1000 : 1)
  expect(await kindOfFile(path)).toBe('labels')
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

test.each([
  'tier\t\t00:00:01:12\t00:01:02:06\t00:01:00:18\tturn\n',
  'Begin Time - NTSC\tEnd Time - NTSC\tplace\n00:00:01:14\t00:01:02:09\tturn\n',
  'start,end,name\n00:00:01:12,00:01:02:06,turn\n',
])('times in frames alone are refused as such: %j', async (text) => {
  expect(await kindOfFile(fileOf(text))).toBe('labels')
  await expect(readLabelFile(fileOf(text))).rejects.toThrow('counts video frames')
})

test('a replacement character that the file really holds is part of the name', async () => {
  const read = await readLabelFile(fileOf('start,end,name\n1,2,T\ufffdr\n'))
  expect(read).toMatchObject({ labels: [{ name: 'T\ufffdr' }], notes: [] })
})

test('a stray byte is refused in a name, where it could merge two, and costs nothing elsewhere', async () => {
  const read = (row) => readLabelFile(fileOf(Buffer.from(`start,end,name,note\n${row}\n`, 'latin1')))
  expect((await read('1,2,turn,90°')).labels).toMatchObject([{ name: 'turn', end: { value: 2 } }])
  await expect(read('1,2,Tür,')).rejects.toThrow('not UTF-8')
})

test('imports once, as one edit, and reports what lies outside @slow', async () => {
  const lab = await openLab()
  const sessionId = await addSession(lab, 'Run', ramp())
  const path = fileOf('start,end,name\n1,2,a\n90,120,b\n150,160,c\n')
  expect(await previewFile(lab, path, {})).toMatchObject({
    summary: 'A table of 3 labels with 3 names.',
    refusal: 'Choose the session that these labels belong to.',
  })
  const result = await importFile(lab, path, { sessionId })
  expect(result.summary).toBe('Imported 2 labels.')
  expect(result.notes.map(({ text }) => text).join()).toMatch(/Line 3 reaches beyond.*Line 4 .* outside/)
  expect(await importFile(lab, path, { sessionId })).toMatchObject({
    summary: 'Imported 0 labels; the lab already had 2 more.',
  })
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
  await importFile(
    lab,
    fileOf(JSON.stringify([{ data: { csv: '/data/upload/1/0a1b2c3d-Run.csv' }, annotations: [{ result }] }])),
    {},
  )
  expect(await spans(lab, sessionId)).toEqual([['Turn', 25, 37.5]])
})

const TURN_AND_STOP = [
  ['turn', 1.5, 2.25],
  ['stop', 3, 4],
]
const TURN_AND_BUMP = [TURN_AND_STOP[0], ['bump', 3, 3]]

test("other tools' label files are told from tables, and placed @slow", async ({ skip }) => {
  skip(!existsSync(DATA) && !process.env.CI, 'The shared data is absent.')
  const lab = await openLab()
  const sessionId = await addSession(lab, 'run', ramp())
  for (const [name, labels] of Object.entries({
    'elan-default.txt': TURN_AND_STOP,
    'elan-msec.txt': TURN_AND_STOP,
    'elan-tiers.txt': TURN_AND_STOP,
    'aud-space.txt': TURN_AND_STOP,
    'boris-tabular.csv': TURN_AND_BUMP,
    'boris-aggregated.tsv': TURN_AND_BUMP,
    'label-studio.csv': [['turn', 10, 20]],
  })) {
    await importFile(lab, `${DATA}/cases/${name}`, { sessionId })
    expect(await spans(lab, sessionId), name).toEqual(labels)
    await lab.write('history.step', 'undo')
  }
  const { notes } = await importFile(lab, `${DATA}/cases/label-case.csv`, { sessionId })
  expect(notes[0].text).toMatch(/"TURN", "turn", "turn\." are treated as different names/)
  const later = await importFile(lab, fileOf('start,end,name\n1,2,Turn\n'), { sessionId })
  expect(later.notes[0].text).toMatch(/"Turn", .*"turn"/)
})

test('BORIS events are paired by behaviour and subject, under the title of their observation', async () => {
  const events = [
    '1,a,turn,,START',
    '2,b,turn,,START',
    '3,a,turn,wide,STOP',
    '5,b,turn,,STOP',
    '6,a,go,,STOP',
    '7,a,go,,START',
  ]
  const title = `Observation id,run 1\n${'variable,value\n\n'.repeat(40)}`
  const path = fileOf(`${title}Time,Subject,Behavior,Comment,Behavior type\n${events.join('\n')}\n`)
  expect(await kindOfFile(path)).toBe('labels')
  const { labels, notes } = await readLabelFile(path)
  expect(labels.map(({ sessionName, start, end, note }) => [sessionName, start.value, end.value, note])).toEqual([
    ['run 1', 1, 3, 'a\nwide'],
    ['run 1', 2, 5, 'b'],
    ['run 1', 7, 7, 'a'],
  ])
  expect(notes.join()).toMatch(/has no start.*has no STOP/)
})

test.each([
  ['0.1 80 Forward\n0.2 81 Forward\n0.3 79 Left\n0.4 60 Left\n'],
  ['0.1\t80\tForward\n0.2\t81\tForward\n0.3\t79\tLeft\n0.4\t60\tLeft\n'],
  ['time,event,status,volts\n0,a,START,3\n1,a,ok,4\n'],
  ['1500,1.5,2000,3.2,4\n2500,2.5,3000,3.3,5\n'],
  ['time,start,stop,label\n0,0,1,a\n1,1,0,a\n2,0,0,b\n'],
])('%j is no label file', async (text) => expect(await kindOfFile(fileOf(text))).toBe('table'))

test('tasks find their sessions under the names that Label Studio gives uploads', async () => {
  const lab = await openLab()
  const names = ['first run', 'run_2', 'Run 3 (fast)']
  const sessionIds = []
  for (const name of names) sessionIds.push(await addSession(lab, name, ramp()))
  const tasks = ['first_run', 'run_2', 'Run_3_fast'].map((name, start) => ({
    data: { csv: `/data/upload/1/0a1b2c3d-${name}.csv` },
    annotations: [{ result: [{ type: 'timeserieslabels', value: { start, end: 9, timeserieslabels: ['a_b'] } }] }],
  }))
  await importFile(lab, fileOf(JSON.stringify(tasks)), {})
  for (const [at, id] of sessionIds.entries()) expect(await spans(lab, id)).toEqual([['a_b', at, 9]])
})

test('labels before an imported selection are left out, and cut to it', async () => {
  const lab = await openLab()
  const sessionId = await addSession(lab, 'Part', [batchOf([12, 20], { x: [1, 2] })])
  expect(await importFile(lab, fileOf('start,end,name\n1,2,a\n10,13,b\n'), { sessionId })).toMatchObject({
    summary: 'Imported 1 label.',
    notes: expect.arrayContaining([{ text: expect.stringMatching(/^Line 2 .* lies outside/), count: 1, lossy: true }]),
  })
  expect(await spans(lab, sessionId)).toEqual([['b', 12, 13]])
})

test('an export for Label Studio has the readings and a configuration, and replaces no other file', async () => {
  const lab = await openLab()
  const turn = { name: '<turn>', polarity: 'positive', startS: 0, endS: 1, author: 'generated' }
  const one = await addSession(lab, 'One', [batchOf([0, 1], { 'Left Sonar': [5, NaN], time: [7, Infinity] })], [turn])
  const two = await addSession(lab, 'Two', [batchOf([0], { 2: [9] })])
  const path = fileOf('')
  writeFileSync(path.replace('.txt', '.xml'), 'Mine')
  expect(await exportSessions(lab, { sessionIds: [one, two], format: 'label-studio' }, path)).toEqual([
    expect.stringContaining('marks (2).xml'),
  ])
  expect(JSON.parse(readFileSync(path, 'utf8')).map(({ data }) => data.series)).toEqual([
    { time: [0, 1], left_sonar: [5, 5], time_2: [7, null], _2: [null, null] },
    { time: [0], left_sonar: [null], time_2: [null], _2: [9] },
  ])
  const configuration = readFileSync(path.replace('.txt', ' (2).xml'), 'utf8')
  const all = (pattern) => [...configuration.matchAll(pattern)].map((match) => match[1])
  expect(all(/column="(.*?)"/g)).toEqual(['left_sonar', 'time_2', '_2'])
  expect(all(/Label value="(.*?)"/g)).toEqual(['&#60;turn&#62;', 'not &#60;turn&#62;'])
  expect(readFileSync(path.replace('.txt', '.xml'), 'utf8')).toBe('Mine')
})

test('readings that are too many for Label Studio keep their spikes, and the export says so @slow', async () => {
  const lab = await openLab()
  const timesS = Float64Array.from({ length: 50_000 }, (_, row) => row / 1000)
  const spike = timesS.map((timeS) => (timeS === 30.001 ? 9 : 0))
  const columns = Object.fromEntries(Array.from({ length: 90 }, (_, at) => [`c${at}`, spike]))
  const path = fileOf('')
  const notes = await exportSessions(
    lab,
    { sessionIds: [await addSession(lab, 'Long', [batchOf(timesS, columns)])], format: 'label-studio' },
    path,
  )
  expect(notes[1]).toMatch(/minimum and maximum of every 3 rows/)
  const { time, c7 } = JSON.parse(readFileSync(path, 'utf8'))[0].data.series
  expect(Math.abs(time[c7.indexOf(9)] - 30.001)).toBeLessThan(0.003)
})
