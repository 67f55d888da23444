import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { readRawChunks } from '../../../db/raw-chunks'
import { previewTable } from '../../../main/files/formats/tables/preview'
import { withLab } from '../../../main/lab/lab'
import { importSession } from '../../support/import-session'
import { scratchFile } from '../../support/scratch-file'
import { tableSession as read } from '../../support/table-session'

const stamped = (heading: string, stamps: string[]) =>
  scratchFile(`${heading},a\n${stamps.map((stamp) => `${stamp},7\n`).join('')}`)

test.each([
  ['t', ['0.5', '0.75'], [0.5, 0.75]],
  ['Time (s)', ['100.1', '100.3'], [0, 0.2]],
  ['millis', ['10250', '10270'], [0, 0.02]],
  ['timeUs', ['5', '1005'], [0, 0.001]],
  ['timestamp', ['1700000000000', '1700000000001'], [0, 0.001]],
  ['%time', ['1765344897899927459', '1765344897899927460'], [0, 1e-9]],
  ['when', ['10:00:00.0', '10:00:00.2', '10:00:00.25'], [0, 0.2, 0.25]],
  ['when', ['23:59:59', '00:00:01'], [0, 2]],
  ['when', ['11:59:59 AM', '12:00:01 PM'], [0, 2]],
  ['when', ['2025-03-30 01:59:59', '2025-03-30 02:00:00'], [0, 1]],
  ['when', ['2025-03-30T01:59:59+01:00', '2025-03-30T03:00:00.000001+02:00'], [0, 1.000001]],
  ['when', ['03/04/2021 23:59:59', '04/04/2021 00:00:00'], [0, 1]],
  ['date,clock', ['31.12.2020,23:59:59', '02.01.2021,00:00:00'], [0, 86_401]],
  ['when', ['10:00:05', '10:00:06', '09:20:00', '10:00:07'], [0, 1, 1, 2]],
  ['millis', ['89990', '90000', '15', '25'], [0, 0.01, 0.02, 0.03]],
])('%s %j gives %j', async (heading, stamps, timesS) => {
  expect((await read(stamped(heading, stamps))).timesS).toEqual(timesS)
})

test("the Arduino monitor's stamps are the time", async () => {
  const { timesS, channels } = await read(
    scratchFile('01:56:21.600 -> left,right\n01:56:21.652 -> 1,2\n01:56:21.752 -> 3,4\n'),
  )
  expect(timesS).toEqual([0, 0.1])
  expect(channels.map(({ name }) => name)).toEqual(['time', 'left', 'right'])
})

test.each([
  ['10:00:00.000 -> a:1\n10:00:00.100 -> Hello\n10:00:00.250 -> a:2\n', [0, 0.25]],
  ['2024-05-01 10:00:00\t1,2\r\n2024-05-01 10:00:02\t3,4\r\n', [0, 2]],
  ['{"stamp":1765344897899927459,"a":1}\n{"stamp":1765344897899927460,"a":2}', [0, 1e-9]],
  ['>a:1000:5\n>a:1020:6\n', [0, 0.02]],
])('%j is timed %j', async (content, timesS) => {
  expect((await read(scratchFile(content))).timesS).toEqual(timesS)
})

test("a spreadsheet's serial dates are days", async () => {
  const { timesS, notes } = await read(stamped('time', ['45365.4166666667', '45365.4166782407']))
  expect(timesS[1]).toBeCloseTo(1, 4)
  expect(notes).toMatch(/spreadsheet's days/)
})

test('rows with one stamp are all kept, with one message', async () => {
  const { timesS, notes } = await read(stamped('when', ['10:00:00', '10:00:00', '10:00:00', '10:00:01']))
  expect(timesS).toEqual([0, 0, 0, 1])
  expect(notes).toMatch(/^Line 3 has the same time.*1 more like it\)\.$/)
})

test('markup and formulas stay names, and a slip of letter case is reported', async () => {
  const { channels, notes } = await read(scratchFile('=SUM(A1),<b>x</b>\n-1,go\n2,Go\n'))
  expect(channels.map(({ name }) => name)).toEqual(['=SUM(A1)', '<b>x</b>'])
  expect(notes).toMatch(/Line 3 has "Go".*different from "go"/)
})

test('a preview has the format, the skipped lines and the guesses, until a choice settles them', async () => {
  const path = scratchFile('Run 4\nwhen;a\n03/04/2021 10:00;1,5\n')
  expect(await previewTable(path)).toMatchObject({
    table: { format: 'delimited', separator: ';', decimalMark: ',', headerLine: 2, dayFirst: false },
    notes: [{ text: expect.stringContaining('Run 4') }],
    guesses: [expect.stringMatching(/month/i)],
  })
  expect(await previewTable(path, { dayFirst: true })).toMatchObject({ table: { dayFirst: true }, guesses: [] })
})

test('a log keeps its bytes', async () => {
  const text = '10:00:00.000 -> Hello\r\n10:00:00.100 -> 1,2\r\n'
  const path = scratchFile(text)
  const { session } = await withLab(`${path}.oakling`, 'write', (lab) => importSession(lab, path, {}))
  const db = new Database(`${path}.oakling`, { readonly: true })
  const kept = Buffer.concat([...readRawChunks(db, session.id, 'received')].map(({ bytes }) => bytes))
  db.close()
  expect(kept.toString()).toBe(text)
})

test('corrections override the guesses', async () => {
  const names = async (content, choices) => (await read(scratchFile(content), choices)).channels.map(({ name }) => name)
  expect(await names('1,2\n3,4\n', { headerLine: 1, omitColumns: ['2'] })).toEqual(['1'])
  expect(await names('a,b\nc,d\n', { headerLine: 0 })).toEqual(['c1', 'c2'])
  expect(await names('a\n1,5\n2,25\n', { separator: ';' })).toEqual(['a'])
  expect((await read(stamped('t', ['"1,250"']), { decimalMark: ',' })).timesS).toEqual([1.25])
  expect((await read(stamped('when', ['03/04/2021 10:00']), { dayFirst: true })).startedAt).toBe('2021-04-03T10:00:00')
})

test('time runs on after a clock is set back for good', async () => {
  const stamps = ['02:59:58', '02:59:59', '02:00:00', '02:00:01', '02:00:02', '02:00:03', '02:00:04']
  const { timesS, notes } = await read(stamped('when', stamps))
  expect(timesS).toEqual([0, 1, 1, 1, 1, 2, 3])
  expect(notes).toMatch(/goes backwards on line 4/)
})

test('the start keeps its precision, and its lack of a zone', async () => {
  expect((await read(stamped('%time', ['1765344897899927459']))).startedAt).toBe('2025-12-10T05:34:57.899927459Z')
  expect((await read(stamped('when', ['2025-03-30 02:00:00']))).startedAt).toBe('2025-03-30T02:00:00')
})

test('what the file does not say is reported', async () => {
  expect((await read(stamped('when', ['03/04/2021 10:00']))).notes).toMatch(/read as month\/day/)
  expect((await read(stamped('time', ['0', '20']))).notes).toMatch(/taken as seconds/)
  expect((await read(stamped('T', ['20', '19', '21']))).notes).toMatch(/no time column/)
})

test('a given rate or unit overrides the guess', async () => {
  expect((await read(stamped('time', ['0', '20']), { timeUnit: 'ms' })).timesS).toEqual([0, 0.02])
  expect((await read(stamped('time', ['0', '20']), { rateHz: 4 })).timesS).toEqual([0, 0.25])
})

test('runs of one value become labels, and their column is kept from learners', async () => {
  const { labels, channels } = await read(scratchFile('a,Kind\n1,go\n2,go\n3,\n4,go\n5,stop\n'), {
    labelColumn: 'kind',
  })
  expect(labels).toEqual(
    [
      { name: 'go', startS: 0, endS: 1 },
      { name: 'go', startS: 3, endS: 3 },
      { name: 'stop', startS: 4, endS: 4 },
    ].map((run) => ({ ...run, polarity: 'positive', classSet: 'Kind' })),
  )
  expect(channels.map(({ role }) => role)).toEqual(['sensor', 'auxiliary'])
})

const DATA = join(import.meta.dirname, '../../../../shared/data')

describe.skipIf(!existsSync(DATA) && !process.env.CI)('public logs (skipped without ../shared/data)', () => {
  test.each([
    ['acc-unfiltered.log', 1000, 3, /banner[^]*Filtered: 0/],
    ['putty-162812.log', 389, 2, /line 391, which is cut short/],
    ['coolterm.txt', 3719, 2, /goes backwards on line 5.*436 more/],
    ['cmdvel.csv', 175, 7, /^$/],
    ['imu.csv', 734, 41, /^Took "field.header.stamp" for a clock.*\nTook "field.header.seq" for a counter.*$/],
    ['phyphox-accelerometer.csv', 2000, 4, /^$/],
    ['turtle.csv', 563, 13, /^$/],
    ['simple_parse_timestamp.csv', 5, 5, /^$/],
  ])('%s', async (file, rowCount, channelCount, notes) => {
    const table = await read(join(DATA, 'logs', file))
    expect([table.timesS.length, table.channels.length]).toEqual([rowCount, channelCount])
    expect(table.notes).toMatch(notes)
  })

  test('names, units and times are those of the files', async () => {
    const log = (file) => read(join(DATA, 'logs', file))
    expect((await log('acc-unfiltered.log')).channels.map(({ name }) => name)).toEqual(['X', 'Y', 'Z'])
    const { timesS } = await log('cmdvel.csv')
    expect(timesS[1]).toBe(0.020239197)
    expect(Math.max(...timesS.slice(1).map((timeS, at) => timeS - timesS[at]))).toBeCloseTo(6.6, 1)
    const phyphox = await log('phyphox-accelerometer.csv')
    expect(phyphox.channels[1]).toMatchObject({ name: 'X', unit: 'm/s^2' })
    expect(phyphox.timesS[1]).toBeCloseTo(0.016378, 9)
    expect((await log('simple_parse_timestamp.csv')).startedAt).toBe('2021-01-20T10:11:32.332')
  })

  test('the wall-following classes come in 396 runs', async () => {
    const { labels } = await read(join(DATA, 'wall-following/sensor_readings_4.data'), { labelColumn: 'c5' })
    expect(labels).toHaveLength(396)
  })
})
