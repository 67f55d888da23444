import fc from 'fast-check'
import { expect, it } from 'vitest'
import { figureTable } from '../../../core/figures/figure'
import { figureToSvg } from '../../../core/figures/figure-svg'

const figureOf = (name, points, y = {}) => ({
  title: name,
  x: { title: 'Time (s)' },
  panels: [
    {
      y: { title: name, ...y },
      series: ['line', 'crosses'].map((style, color) => ({ name: name + color, color, style, points })),
    },
  ],
})

it('has the width and font size asked for, and keeps names as text', () => {
  const svg = figureToSvg(figureOf('<b>a&b</b>', [{ x: 0, y: 1 }]), { widthMm: 85, fontSizePt: 9 })
  expect(svg).toMatch(/^<svg [^>]*width="85mm"[^>]*viewBox="0 0 240.94 [^>]*font-size="9"/)
  expect(svg).not.toContain('<b>')
  expect(svg).toContain('&#60;b&#62;a&#38;b')
})

it('draws the ends of fixed axes on the corners of the frame', () => {
  const figure = figureOf(
    'a',
    [
      { x: 0, y: 0 },
      { x: 4, y: 10 },
    ],
    { min: 0, max: 10 },
  )
  const svg = figureToSvg({ ...figure, x: { title: '', min: 0, max: 4 } }, { widthMm: 100, fontSizePt: 8 })
  const [left, top, width, height] = svg
    .match(/<clipPath[^>]*><rect x="(.+?)" y="(.+?)" width="(.+?)" height="(.+?)"/)
    .slice(1)
    .map(Number)
  const ends = svg
    .match(/clip-path.*?d="M(\S+) (\S+)h0L(\S+) (\S+?)"/)
    .slice(1)
    .map(Number)
  ends.forEach((end, index) => expect(end).toBeCloseTo([left, top + height, left + width, top][index], 1))
})

it('never writes a number that is not finite, whatever the data', () => {
  const value = fc.oneof(fc.double({ min: -1e30, max: 1e30, noNaN: true }).map(Math.fround), fc.constantFrom(0, 1, NaN))
  fc.assert(
    fc.property(fc.array(fc.record({ x: fc.integer(), y: value }), { maxLength: 8 }), (points) => {
      expect(figureToSvg(figureOf('a', points), { widthMm: 85, fontSizePt: 8 })).not.toMatch(/NaN|Infinity/)
    }),
    { seed: 3 },
  )
})

it('lists each plotted point with its spread', () => {
  const [header, first] = figureTable(figureOf('a', [{ x: 1, y: 2, low: 1.5, high: 3 }]))
  expect(header).toEqual(['series', 'quantity', 'Time (s)', 'value', 'low', 'high'])
  expect(first).toEqual(['a0', 'a', 1, 2, 1.5, 3])
})
