import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardAt, overlaps } from '../../../renderer/memory/graph/boxes'
import { placeStates } from '../../../renderer/memory/graph/layout'

const upTo = (count) => Array.from({ length: count }, (_, id) => id)

test('a growing graph keeps its old places, and no card covers another', () => {
  const link = fc.record({ from: fc.nat(29), action: fc.constant('go'), to: fc.nat(29) })
  const property = fc.property(fc.array(link, { maxLength: 60, size: 'max' }), fc.nat(29), (links, oldCount) => {
    const before = placeStates(upTo(oldCount), links, new Map())
    const after = placeStates(upTo(30), links, before)
    const cards = [...after.values()].map(cardAt)
    expect(cards).toHaveLength(30)
    for (const [id, place] of before) expect(after.get(id)).toEqual(place)
    expect(cards.some((a) => cards.some((b) => a !== b && overlaps(a, b)))).toBe(false)
  })
  fc.assert(property, { seed: 1, numRuns: 30 })
})
