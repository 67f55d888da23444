import { DOES_NOT_HOLD } from '../../../core/concepts/lanes/runner'
import type { Traces } from '../../../core/sessions/traces'
import type { SessionEvent } from '../../../core/signals/batch'
import type { PaneRows } from '../../ui/traces/trace-subject'

export type LaneState = 'holds' | 'does not hold' | 'unknown'

export interface LaneSpan {
  state: LaneState
  /** Which of the concept's classes holds, or -1. */
  classIndex: number
  fromS: number
  toS: number
}

/**
 * Runs of buckets in one state, which end at a gap. A pixel is lit where a class holds in any of its rows, and takes the
 * first row's class.
 */
export function laneSpans({ startsS, endsS, envelopes: [states] }: Traces, marks: SessionEvent[] = []): LaneSpan[] {
  // The gap of one device among several has rows, at which the concept gives its own answer.
  const gaps = marks.filter(({ kind, device }) => kind === 'gap' && !device)
  const gapMiddlesS = gaps.map(({ timeS, durationS = 0 }) => timeS + durationS / 2).sort((one, other) => one - other)
  let nextGap = 0
  const spans: LaneSpan[] = []
  startsS.forEach((fromS, bucket) => {
    const lit = [states.first[bucket], states.max[bucket]].find((value) => value > DOES_NOT_HOLD)
    const state = lit ? 'holds' : states.hasInvalid[bucket] ? 'unknown' : 'does not hold'
    const classIndex = (lit ?? 0) - 1
    while (gapMiddlesS[nextGap] < endsS[bucket]) nextGap++
    const nextS = startsS[bucket + 1] ?? endsS[bucket]
    const toS = gapMiddlesS[nextGap] < nextS ? endsS[bucket] : nextS
    const last = spans.at(-1)
    if (last?.state === state && last.classIndex === classIndex && last.toS === fromS) last.toS = toS
    else spans.push({ state, classIndex, fromS, toS })
  })
  return spans
}

/** Undefined where the lane has no rows yet, or is still that of an earlier version with fewer sensors. */
export function sensorRows(traces: Traces | undefined, sensorIndex: number): PaneRows | undefined {
  const envelope = traces?.envelopes.at(sensorIndex + 1)
  return traces && envelope && { traces, envelope }
}

/** For names that exclude each other but were learned apart: where a rival holds too, the answer is unknown. */
export function withoutClashes(spans: LaneSpan[], rivals: LaneSpan[]): LaneSpan[] {
  const lit = rivals.filter(({ state }) => state === 'holds')
  return spans.flatMap((span) => {
    const clashes = span.state === 'holds' ? lit.filter(({ fromS, toS }) => fromS < span.toS && toS > span.fromS) : []
    if (clashes.length === 0) return [span]
    const innerS = clashes
      .flatMap(({ fromS, toS }) => [fromS, toS])
      .filter((timeS) => timeS > span.fromS && timeS < span.toS)
    const edgesS = [...new Set([span.fromS, ...innerS, span.toS])].sort((one, other) => one - other)
    return edgesS.slice(1).map((toS, at): LaneSpan => {
      const part = { ...span, fromS: edgesS[at], toS }
      return clashes.some((rival) => rival.fromS < toS && rival.toS > part.fromS)
        ? { ...part, state: 'unknown', classIndex: -1 }
        : part
    })
  })
}
