import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { cellsOf } from '../../../main/concepts/tables'
import { readTable } from '../../../main/tables/read-table'
import { scratchFile } from '../../support/scratch-file'

async function columnsOf(content: string | Uint8Array) {
  const { columns } = await readTable(scratchFile(content))
  return columns.map(({ name, numbers, texts }) => [name, ...(numbers ?? texts)])
}

const CLEAN = 't,a,state\n0.5,1.25,go\n1,-2,go on\n1.5,3,stop\n'

test.each([
  ['clean', CLEAN],
  ['semicolons and decimal commas', 't;a;state\n0,5;1,25;go\n1;-2;go on\n1,5;3;stop\n'],
  ['tabs and decimal commas', 't\ta\tstate\n0,5\t1,25\tgo\n1\t-2\tgo on\n1,5\t3\tstop\n'],
  ['quoted decimal commas', 't,a,state\n"0,5","1,25",go\n1,-2,go on\n"1,5",3,stop\n'],
  ['aligned with spaces', '# t    a  state\n 0.5  1.25 go\n 1   -2    "go on"\n 1.5  3    stop\n'],
  ['spaces after commas', 't, a, state\n0.5, 1.25, go\n1, -2, "go on"\n1.5, 3, stop'],
  ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['titles', `Run 4, hallway\n\nRate: 50\n${CLEAN}`],
  ['titles padded by a spreadsheet', `Run 4,,\n2024,,\n,,\n${CLEAN},,\n`],
  ['a repeated header and empty rows', CLEAN.replace('\n1,', '\n\nt,a,state\n\n1,')],
  ['units in the header', CLEAN.replace('t,a', 't (s),a [cm]')],
  ['a row of units', CLEAN.replace('state\n', 'state\ns,cm,\n')],
  ['a separator at the end of each line', CLEAN.replaceAll('\n', ',\n')],
  [
    'JSON Lines',
    '{"t":0.5,"a":1.25,"state":"go"}\r\n\r\n{"a":-2,"t":1,"state":"go on"}\n{"t":1.5,"a":3,"state":"stop"}\n{"t":2,',
  ],
  [
    'ARFF',
    "% Note\n@RELATION r\n@attribute t real\n@attribute 'a' NUMERIC\n@attribute state{go, 'go on',stop}\n@data\n{0 0.5, 1 1.25}\n1,-2,'go on' % why\n1.5, 3, stop,{2}\n2,4,'st",
  ],
  ['a PuTTY log', `=~=~=~=~=~=~= PuTTY log 2022.04.06 16:37:34 =~=~=\nBooting...\n${CLEAN}2,4,st`],
  ['rows of totals', `${CLEAN}Total,2.25,\nAverage:,0.75,\n`],
  ['wide digits and brackets', CLEAN.replace('1.25', '１．２５').replace(',a,', ',a （cm）,')],
  ['a last row cut short', `${CLEAN}2,4`],
  ['a last row cut inside a quote', `${CLEAN}2,4,"st`],
])('%s', async (_, content) => {
  expect(await columnsOf(content)).toEqual([
    ['t', 0.5, 1, 1.5],
    ['a', 1.25, -2, 3],
    ['state', 'go', 'go on', 'stop'],
  ])
})

test('columns without a header are numbered', async () => {
  expect(await columnsOf('B,1,?\nR,2,5\n')).toEqual([
    ['c1', 'B', 'R'],
    ['c2', 1, 2],
    ['c3', NaN, 5],
  ])
})

test('a column that is blank in the head is still found to be text', async () => {
  const [, notes] = await columnsOf(`a,note\n${'1,\n'.repeat(30_000)}2,bump\n`)
  expect(notes.at(-1)).toBe('bump')
})

test('nested keys are joined by dots, and a key may first come late', async () => {
  const columns = await columnsOf(`${'{"imu":{"x":1.234,"y":[NaN]}}\n'.repeat(5000)}{"__proto__":true}`)
  expect(columns.map((column) => [column[0], column[1], column.at(-1)])).toEqual([
    ['imu.x', 1.234, NaN],
    ['imu.y.0', NaN, NaN],
    ['__proto__', NaN, 1],
  ])
})

test('ARFF keeps nominal numbers as words, and reads dates, escapes and missing values', async () => {
  const head = '@relation r\n@attribute n {1,2}\n@attribute d date "dd/MM/yyyy HH:mm"\n@attribute s string\n@data\n'
  expect(await columnsOf(`${head}2,"03/04/2021 10:00",'it\\'s 5%'\n?,?,'?'\n`)).toEqual([
    ['n', '2', ''],
    ['d', '2021-04-03T10:00:00.000', ''],
    ['s', "it's 5%", '?'],
  ])
})

test('a log of named values is read as a live port would be', async () => {
  expect(await columnsOf('ft:9\nleft:1,right:2\nReady\nleft:3,right:4\nleft:5\n')).toEqual([
    ['left', 1, 3, 5],
    ['right', 2, 4, NaN],
  ])
})

test.each([
  ['a,b\n1,2\n3,oops\n5,6\n', 1, /Line 3 has "oops" in the column "b"/],
  ['a,b\noops,2\n3,4\n5,6\n', 0, /Line 2 has "oops" in the column "a"/],
])('a stray word is refused where its column is used: %#', async (content, index, message) => {
  const { columns } = await readTable(scratchFile(content))
  expect(() => cellsOf(columns[index])).toThrow(message)
  expect(cellsOf(columns[1 - index]).every(Number.isFinite)).toBe(true)
})

test('numbers in brackets are negative, however many, and that is said', async () => {
  const { columns, notes } = await readTable(scratchFile('a,b\n(3.5),1\n2.5,2\n(4),3\n"(1,200.5)",4\n(0.5),5\n'))
  expect([...cellsOf(columns[0])]).toEqual([-3.5, 2.5, -4, -1200.5, -0.5])
  expect(notes).toEqual(['Line 2 has "(3.5)", which is read as -3.5, as in accounting (3 more like it).'])
})

test('skipped lines are counted', async () => {
  const { notes } = await readTable(scratchFile('Title\n"a,b",c\n1,2\n\n\n3,4\n5'))
  expect(notes).toEqual([
    'Skipped line 1, above the table: "Title".',
    'Skipped the empty line 4 (1 more like it).',
    'Left out the last row, on line 7, which is cut short.',
  ])
})

test.each([
  ['\n\n', /is empty/],
  ['a,b\n', /no rows of data after line 1/],
  [gzipSync(Array.from({ length: 500 }, (_, row) => row * row).join('\n')), /binary data/],
  ['a,b\n1,2\n3,4,5\n6,7\n', /Line 3 has 3 cells where the table has 2/],
  ['a,b,c\n1,2,"x\ny"\n3,4\n6,7,z\n8,9,z\n', /Line 4 has 2 cells/],
  ['a,b\n1,2\n3,"4\n5,6\n', /Line 3 has a quote that is never closed/],
  ['a,b\n1,2\nb,a\n3,4\n5,6\n', /Line 3 starts a second table/],
  ['a,b\n0,5,1,25\n1,5,2,25\n', /header on line 1 has 2 names, but the rows have 4/],
  ['a,b\n"1,234",2\n5,6\n', /line 2, the comma in "1,234"/],
  ['a\n1,5\n2,25\n', /Line 1 has one name/],
  ['{"a":1}\n{"a":\n{"a":3}\n', /Line 2 is not a complete JSON object/],
  ['{"a.b":1,"a":{"b":2}}\n', /Line 1 has two values for "a.b"/],
  ['@relation r\n@attribute a {x,y}\n@data\nz\n', /Line 4 has "z" for "a"/],
  ['@relation r\n@attribute a real\n@data\n1,2\n', /Line 4 has 2 values for 1 attributes/],
  ['@relation r\n@attribute a relational\n', /Line 2 declares the type "relational"/],
  ['@relation r\n@attribute a real\n', /no complete row/],
  ['1'.repeat(2_000_000), /Line 1 starts a row of more than 1 MB/],
])('refusal %#', async (content, message) => {
  await expect(readTable(scratchFile(content))).rejects.toThrow(message)
})
