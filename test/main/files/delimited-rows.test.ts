import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readNumber } from '../../../core/tables/cells'
import { delimitedRows, parsedRows } from '../../../main/files/delimited-rows'
import { scratchFile } from '../../support/scratch-file'

async function outcome(chunks) {
  const rows = []
  try {
    for await (const chunk of chunks) rows.push(...chunk.rows)
    return rows
  } catch (error) {
    return error.message
  }
}

test('the quick reader equals csv-parse', async () => {
  const piece = fc.constantFrom('1.5', '-2', 'é', ',', ',', '\t', ' ', '\n', '\n', '\r\n', '\r', '"a"', '"b,c"', '"')
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 14 }), fc.constantFrom(',', '\t'), async (pieces, delimiter) => {
      const path = scratchFile(`a,b\n${pieces.join('')}\n1`)
      expect(await outcome(delimitedRows(path, [delimiter], 2))).toEqual(
        await outcome(parsedRows(path, [delimiter], 2)),
      )
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('csv-parse takes over in the middle of a file without losing a line', async () => {
  const path = scratchFile(`${'1.25,2\r\n'.repeat(10_000)}"a,\nb",3\n4,"5`)
  expect(await outcome(delimitedRows(path, [',']))).toEqual(await outcome(parsedRows(path, [','], 1)))
})

test('short decimals are read as the nearest double', () => {
  const decimal = fc.stringMatching(/^-?\d{1,9}(\.\d{0,9})?$/)
  fc.assert(
    fc.property(decimal, (cell) => Object.is(readNumber(cell, ''), Number(cell))),
    { seed: 1, numRuns: 5000 },
  )
})
