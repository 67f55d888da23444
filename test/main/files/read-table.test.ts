import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readTable } from '../../../main/files/read-table'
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
  ['a,b\n1,2\n3,oops\n5,6\n', /Line 3 has "oops" in the column "b"/],
  ['a,b\noops,2\n3,4\n5,6\n', /Line 2 has "oops" in the column "a"/],
  ['a,b\n1,2\n3,4,5\n6,7\n', /Line 3 has 3 cells where the table has 2/],
  ['a,b,c\n1,2,"x\ny"\n3,4\n6,7,z\n8,9,z\n', /Line 4 has 2 cells/],
  ['a,b\n1,2\n3,"4\n5,6\n', /Line 3 has a quote that is never closed/],
  ['a,b\n1,2\nb,a\n3,4\n5,6\n', /Line 3 starts a second table/],
  ['a,b\n0,5,1,25\n1,5,2,25\n', /header on line 1 has 2 names, but the rows have 4/],
  ['a,b\n"1,234",2\n5,6\n', /line 2, the comma in "1,234"/],
  ['a\n1,5\n2,25\n', /Line 1 has one name/],
  ['left:1,right:2\nleft:3,right:4\n', /log of named values/],
  [Buffer.from('a,Höhe\n1,2\n', 'latin1'), /Line 1 is not UTF-8/],
  ['1'.repeat(2_000_000), /Line 1 starts a row of more than 1 MB/],
])('refusal %#', async (content, message) => {
  await expect(readTable(scratchFile(content))).rejects.toThrow(message)
})
