import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeDoubles, encodeDoubles } from '../../db/codecs'

const special = fc.constantFrom(NaN, Infinity, -0, 0)
const decimals = (limit, places) =>
  fc.integer({ min: -limit, max: limit }).map((whole) => Number(`${whole}e-${places}`))

function roundTrip(values, laneCount) {
  const page = Float64Array.from(values.slice(0, values.length - (values.length % laneCount)))
  const [codec, data] = encodeDoubles(page, laneCount, true)
  expect([...decodeDoubles(codec, data)]).toEqual([...page])
  return codec
}

test('printed decimals, gaps and minus zero are packed, and come back exactly', () => {
  const pages = fc
    .tuple(fc.constantFrom(100, 30_000, 5e6, 2 ** 29 - 1), fc.nat(9))
    .chain(([limit, places]) => fc.array(fc.oneof(decimals(limit, places), special), { maxLength: 60 }))
  fc.assert(
    fc.property(pages, fc.constantFrom(1, 2, 5), (values, lanes) => roundTrip(values, lanes) === 'decimal'),
    { seed: 1, numRuns: 500 },
  )
})

test('any doubles come back exactly', () => {
  const edges = fc.constantFrom(-Infinity, 2 ** 30 - 1, 2 ** 30, -(2 ** 30), 2 ** 53, 2 ** 53 + 2, 1e308, 5e-324, 0.1)
  const value = fc.oneof(fc.double(), edges, special, decimals(2 ** 31 - 1, 3))
  fc.assert(
    fc.property(
      fc.array(value, { maxLength: 5 }),
      fc.constantFrom(1, 2),
      (values, lanes) => void roundTrip(values, lanes),
    ),
    { seed: 1, numRuns: 3000 },
  )
})

test('byte offsets past 4 GB are packed', () => {
  expect(roundTrip([2 ** 40, 2 ** 40 + 91, 2 ** 40 + 180], 1)).toBe('decimal')
})
