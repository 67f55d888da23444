import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tallyOf } from '../../../../core/sessions/marks'
import { defaultLayout, shownPanes, withPaneMoved, withPlaced } from '../../../../renderer/ui/traces/pane-layout'
import { explainMarks, tallyText } from '../../../../renderer/ui/traces/trace-marks'
import { wordRuns } from '../../../../renderer/ui/traces/trace-points'
import { strokeLine } from '../../../../renderer/ui/traces/trace-strokes'

const NAMES = ['a', 'millis', 'b', '__proto__']
const layout = defaultLayout(NAMES.map((name) => ({ name, role: name === 'millis' ? 'clock' : 'sensor' })))

test('every channel stays in exactly one pane, however it is moved', () => {
  const name = fc.constantFrom(...NAMES)
  const moves = fc.array(fc.tuple(name, fc.constantFrom('above', 'with', 'below'), name))
  const keepsAll = (steps) => {
    const { panes } = steps.reduce((before, step) => withPlaced(before, ...step), layout)
    expect(panes.flat().sort()).toEqual([...NAMES].sort())
    expect(panes).not.toContainEqual([])
  }
  fc.assert(fc.property(moves, keepsAll), { seed: 1 })
})

test('a clock starts hidden, and a pane moves past it', () => {
  expect(shownPanes(withPaneMoved(layout, 'b', -1))).toEqual([['b'], ['a'], ['__proto__']])
})

test('a spike of one sample is painted to its full height, however crowded the line', () => {
  let reach = 0
  const skip = () => undefined
  const putImageData = ({ data, width }) =>
    (reach = Math.max(reach, Math.floor(data.findLastIndex(Boolean) / 4 / width)))
  vi.stubGlobal('OffscreenCanvas', function () {
    return { getContext: () => ({ putImageData }) }
  })
  vi.stubGlobal('ImageData', function (width, height) {
    return { width, height, data: new Uint8ClampedArray(4 * width * height) }
  })
  onTestFinished(() => void vi.unstubAllGlobals())
  const reachesSpike = (count, place) => {
    const points = Array.from({ length: count }, (_, x) => ({ x, y: x === place % count ? 40 : 0 }))
    reach = 0
    const fillRect = (_x, y, _width, height) => (reach = Math.max(reach, y + height))
    const lineTo = (_x, y) => (reach = Math.max(reach, y))
    const surface = { canvas: { width: 100, height: 50 }, getTransform: () => ({ a: 1 }), drawImage: skip }
    const ctx = { ...surface, fillRect, lineTo, moveTo: lineTo, beginPath: skip, stroke: skip }
    strokeLine(ctx, points, '#ff0000', { x: (timeS) => (timeS / count) * 100, y: (value) => value, widthPx: 100 })
    expect(reach).toBeGreaterThanOrEqual(40)
  }
  fc.assert(fc.property(fc.integer({ min: 1, max: 1000 }), fc.nat(), reachesSpike), { seed: 1 })
})

test('a word holds until the next one or a break', () => {
  const points = [0, 0, 1, NaN, 1].map((y, x) => ({ x, y }))
  expect(wordRuns(points, 9)).toEqual([
    { code: 0, fromS: 0, toS: 2 },
    { code: 1, fromS: 2, toS: 3 },
    { code: 1, fromS: 4, toS: 9 },
  ])
})

test('marks are counted, and explained', () => {
  const gap = { kind: 'gap', timeS: 2, durationS: 3, text: 'Unplugged', count: 1 }
  const marks = [gap, { kind: 'rejected', timeS: 8, text: '?', count: 4 }]
  expect(tallyText(tallyOf(marks))).toBe('1 gap, 4 rejected lines')
  expect(explainMarks(tallyOf([gap]))).toBe('1 gap of 3 s at 00:02.0: Unplugged')
  expect(explainMarks([])).toBe('')
})
