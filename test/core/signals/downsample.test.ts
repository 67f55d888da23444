import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Random } from '../../../core/random'
import { ABSENT, INVALID } from '../../../core/signals/channel'
import { bucketEdges, envelopeOf } from '../../../core/signals/downsample'
import { LiveBuffer } from '../../../main/sessions/live-buffer'
import { batchOf } from '../../support/lab'

/** Uneven times with repeats and long gaps; values with spikes, absent rows and invalid readings. */
function generate(seed, rowCount) {
  const random = new Random(seed)
  let timeS = 0
  const timesS = Array.from({ length: rowCount }, () => (timeS += random.uniform() < 1e-4 ? 50 : random.below(3) / 100))
  const values = timesS.map(() => {
    const draw = random.uniform()
    return draw < 0.2 ? ABSENT : draw < 0.201 ? INVALID : draw < 0.202 ? random.normal(0, 1e3) : random.normal()
  })
  const live = new LiveBuffer()
  for (let from = 0; from < rowCount;) {
    const to = from + 1 + random.below(9000)
    live.append(batchOf(timesS.slice(from, to), { a: values.slice(from, to) }))
    from = to
  }
  return { timesS, values, signals: live.signals() }
}

describe('downsampling', () => {
  it('gives the brute-force first, min, max and last of buckets that cover the view and are about a pixel wide', () => {
    const fraction = fc.double({ min: 0, max: 1, noNaN: true })
    const rowCount = fc.oneof(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 30_000, max: 80_000 }))
    fc.assert(
      fc.property(
        fc.nat(),
        rowCount,
        fraction,
        fraction,
        fc.integer({ min: 1, max: 300 }),
        (seed, rows, a, b, widthPx) => {
          const { timesS, values, signals } = generate(seed, rows)
          const [fromS, toS] = [Math.min(a, b) * timesS.at(-1), Math.max(a, b) * timesS.at(-1)]
          const edges = bucketEdges(signals, fromS, toS, widthPx)
          const envelope = envelopeOf(signals.series('a'), edges)

          expect(edges.length).toBeLessThanOrEqual(widthPx + 4)
          expect(
            timesS.every((timeS, row) => timeS < fromS || timeS > toS || (row >= edges[0] && row < edges.at(-1))),
          ).toBe(true)
          const widthsS = edges.slice(1).map((end, bucket) => timesS[end - 1] - timesS[edges[bucket]])
          expect(Math.max(0, ...widthsS)).toBeLessThanOrEqual((1.5 * (toS - fromS)) / widthPx + 1e-9)
          const buckets = edges.slice(1).map((end, bucket) => values.slice(edges[bucket], end))
          const each = (pick) =>
            buckets.map((rows) => rows.filter(Number.isFinite)).map((valid) => (valid.length ? pick(valid) : NaN))
          expect([...envelope.first]).toEqual(each((valid) => valid[0]))
          expect([...envelope.min]).toEqual(each((valid) => valid.reduce((x, y) => Math.min(x, y))))
          expect([...envelope.max]).toEqual(each((valid) => valid.reduce((x, y) => Math.max(x, y))))
          expect([...envelope.last]).toEqual(each((valid) => valid.at(-1)))
          expect([...envelope.hasInvalid]).toEqual(buckets.map((rows) => Number(rows.includes(INVALID))))
        },
      ),
      { seed: 1, numRuns: 40 },
    )
  })

  it('finds the rows of a moment exactly, also among equal times', () => {
    const { timesS, signals } = generate(7, 50_000)
    for (const row of [0, 63, 64, 4095, 4096, 32_768, 49_151, 49_999]) {
      expect(signals.time.rowAt(timesS[row])).toBe(timesS.indexOf(timesS[row]))
      expect(signals.time.rowAfter(timesS[row])).toBe(timesS.lastIndexOf(timesS[row]) + 1)
    }
  })
})
