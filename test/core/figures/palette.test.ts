import { expect, test } from 'vitest'
import { PALETTE_LENGTH, paletteEntry, stripeAnglesDeg } from '../../../core/figures/palette'

/** Normal sight, then Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia, on linear RGB. */
const SIGHTS = [
  [1, 0, 0, 0, 1, 0, 0, 0, 1],
  [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
]
const TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63]
const TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087]
/** In Oklab, about the least difference that can be seen. */
const JUST_NOTICEABLE = 0.02

const times = (matrix, rgb) => [0, 3, 6].map((row) => rgb.reduce((sum, value, at) => sum + matrix[row + at] * value, 0))
const linear = (hex) =>
  [1, 3, 5]
    .map((at) => parseInt(hex.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
const brightness = (hex) => 0.05 + linear(hex).reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0)

function seen(hex, sight) {
  const rgb = times(sight, linear(hex)).map((value) => Math.min(1, Math.max(0, value)))
  return times(TO_OKLAB, times(TO_CONES, rgb).map(Math.cbrt))
}

test.each([
  ['light', '#ffffff'],
  ['dark', '#16191c'],
])('twelve %s colours stand out from the background, and differ with every kind of sight', (theme, background) => {
  const colors = Array.from({ length: PALETTE_LENGTH }, (_, index) => paletteEntry(index, theme))
  expect(colors).toHaveLength(12)
  for (const [at, color] of colors.entries()) {
    const ratio = brightness(color) / brightness(background)
    expect(Math.max(ratio, 1 / ratio), color).toBeGreaterThanOrEqual(3)
    for (const other of colors.slice(0, at)) {
      const distances = SIGHTS.map((sight) =>
        Math.hypot(...seen(color, sight).map((value, axis) => value - seen(other, sight)[axis])),
      )
      expect(Math.min(...distances), `${color} and ${other}`).toBeGreaterThan(JUST_NOTICEABLE)
    }
  }
})

test('no two of 60 classes have the same colour and stripes, and only a repeated colour is striped', () => {
  const colors = Array.from({ length: 60 }, (_, at) => at)
  const anglesDeg = stripeAnglesDeg(colors)
  expect(new Set(colors.map((at) => `${paletteEntry(at, 'light')} ${anglesDeg[at]}`)).size).toBe(60)
  expect(anglesDeg.slice(0, PALETTE_LENGTH + 1)).toEqual([...Array(PALETTE_LENGTH).fill(undefined), 45])
  expect(stripeAnglesDeg([3, 5, 3, 3])).toEqual([undefined, undefined, 45, 135])
})
