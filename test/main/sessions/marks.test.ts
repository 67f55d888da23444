import { expect, test } from 'vitest'
import { LiveBuffer } from '../../../main/sessions/live-buffer'
import { tracePoints } from '../../../renderer/ui/traces/trace-points'
import { addSession, batchOf, openLab } from '../../support/lab'

const GAP = { kind: 'gap', timeS: 9.9, durationS: 10.1, text: 'Unplugged', count: 1 }
const REBOOT = { kind: 'reboot', timeS: 20, text: '', count: 1 }
const TIMES_S = Array.from({ length: 1000 }, (_, row) => row / 10).filter((timeS) => timeS < 10 || timeS >= 20)
const REJECTED = Array.from({ length: 7000 }, (_, at) => ({
  kind: 'rejected',
  timeS: 25 + at / 100,
  text: '?',
  count: 2,
}))
const batch = () => batchOf(TIMES_S, { v: TIMES_S }, { events: [GAP, REBOOT, ...REJECTED] })
const totals = (tally) => tally.map(({ kind, total }) => [kind, total])
const TOTALS = [
  ['gap', 1],
  ['reboot', 1],
  ['rejected', 14_000],
]

test('a gap before thousands of rejected lines breaks the line at any zoom, and all are counted', async () => {
  const lab = await openLab()
  const sessionId = await addSession(lab, 'Noisy', [batch()])
  for (const [fromS, toS] of [
    [0, 100],
    [9, 11],
    [14, 14.001],
    [19, 60],
  ]) {
    const view = { sessionId, fromS, toS, widthPx: 200 }
    const marks = await lab.read('traces.marks', view)
    const traces = await lab.read('traces.get', { ...view, channels: ['v'], derived: [] })
    expect(tracePoints(traces, traces.envelopes[0], marks).filter(({ y }) => Number.isNaN(y))).toEqual([
      { x: 9.9, y: NaN },
    ])
    expect(marks.length).toBeLessThan(210)
  }
  expect(totals(await lab.read('traces.tally', { sessionId }))).toEqual(TOTALS)
  const near = (fromS, toS) => lab.read('traces.tally', { sessionId, range: { fromS, toS } })
  expect(await near(14, 15)).toEqual([{ ...GAP, total: 1 }])
  expect(await near(21, 22)).toEqual([])
  expect(totals(await near(30, 31))).toEqual([['rejected', 202]])
  const next = (afterS) => lab.read('traces.nextMark', { sessionId, afterS })
  expect([await next(null), await next(9.9), await next(99)]).toEqual([9.9, 20, null])
})

test('a long gap is kept among short ones and those of other devices in the same pixel', async () => {
  const lab = await openLab()
  const gap = (timeS, durationS, device) => ({ kind: 'gap', timeS, durationS, device, text: '', count: 1 })
  const events = [gap(1, 0.1, 'a'), gap(1.2, 50, 'a'), gap(1.3, 0.1, 'b')]
  const sessionId = await addSession(lab, 'Two', [batchOf([0, 100], { v: [0, 1] }, { events })])
  expect(await lab.read('traces.marks', { sessionId, fromS: 0, toS: 100, widthPx: 10 })).toEqual(events.slice(1))
})

test('the live stream keeps its gap and its count too', () => {
  const live = new LiveBuffer()
  live.append(batch())
  expect(live.marks.ofView({ fromS: 0, toS: 22 })).toEqual([GAP, REBOOT])
  expect(totals(live.marks.tally({}))).toEqual(TOTALS)
})
