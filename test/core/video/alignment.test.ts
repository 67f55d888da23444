import fc from 'fast-check'
import { expect, test } from 'vitest'
import { faultOfMarks, toSessionS, toVideoS } from '../../../core/video/alignment'
import { ArrivalClock } from '../../../core/video/arrival-clock'

test('two marks give back any offset and drift, in either order', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true })
  const property = fc.property(between(-99, 99), between(0.95, 1.05), between(0, 3600), (offsetS, rate, timeS) => {
    const marks = [10, 3000].map((sessionS) => ({ sessionS, videoS: offsetS + rate * sessionS }))
    for (const alignment of [
      { startS: 7, marks },
      { startS: 7, marks: marks.toReversed() },
    ]) {
      expect(faultOfMarks(alignment.marks)).toBeNull()
      expect(toVideoS(alignment, timeS)).toBeCloseTo(offsetS + rate * timeS, 6)
      expect(toSessionS(alignment, offsetS + rate * timeS)).toBeCloseTo(timeS, 6)
    }
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  [5.5, 2.5, 'less than 1 s apart'],
  [25, 12, '20.00 s apart in the video and 10.00 s apart in the session'],
  [1, 6, '-4.00 s apart in the video'],
])('a second mark at %d = %d is refused', (videoS, sessionS, cause) => {
  expect(
    faultOfMarks([
      { videoS: 5, sessionS: 2 },
      { videoS, sessionS },
    ])?.message,
  ).toContain(cause)
})

test('a clock that drifts is followed through late arrivals', () => {
  const clock = new ArrivalClock()
  for (let tick = 0; tick < 3000; tick++) {
    const [ourS, theirS] = [tick / 5, 40 + (tick / 5) * 1.0002]
    clock.note(theirS, ourS + (tick % 7) * 0.02)
    expect(theirS + clock.leadS).toBeCloseTo(ourS, 2)
  }
})
