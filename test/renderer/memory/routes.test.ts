import { expect, test } from 'vitest'
import { CARD, overlaps } from '../../../renderer/memory/graph/boxes'
import { routeLinks } from '../../../renderer/memory/graph/routes'

test('the labels of two opposite links part, also where another label leaves little room', () => {
  const places = new Map([
    [1, { x: 0, y: 0 }],
    [2, { x: 0, y: 162 }],
    [3, { x: 290, y: 162 }],
    [4, { x: -290, y: 162 }],
  ])
  const links = [
    { from: 1, to: 3, width: 90 },
    { from: 1, to: 4, width: 90 },
    { from: 2, to: 1, width: 60 },
    { from: 1, to: 2, width: 84 },
  ]
  const style = { card: CARD, keyOf: JSON.stringify, labelOf: ({ width }) => ({ width, height: 30 }) }
  const labels = routeLinks(links, places, style).map(({ label }) => label)
  expect(labels.filter((a) => labels.some((b) => a !== b && overlaps(a, b)))).toEqual([])
})
