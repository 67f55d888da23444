import type { ShallowRef } from 'vue'
import type { Channel } from '../../../core/signals/channel'
import { eventsOf } from '../../../core/signals/gaps'
import { call } from '../api'
import { useLab } from '../lab-store'
import { useQuery } from '../use-query'
import { type Point, tracePoints } from './trace-points'
import type { TraceSubject } from './trace-subject'

/** The overlay's lines on the subject's time axis, for each numeric channel that both have. */
export function useOverlayPoints(
  subject: Readonly<TraceSubject>,
  widthPx: () => number,
  plotted: () => Channel[],
): ShallowRef<Map<string, Point[]>> {
  const lab = useLab()
  async function ask(): Promise<Map<string, Point[]>> {
    if (!subject.overlay) return new Map()
    const { sessionId, offsetS } = subject.overlay
    const shown = new Set(plotted().map(({ name }) => name))
    const own = (lab.sessions.find(({ id }) => id === sessionId)?.channels ?? []).filter(
      ({ name, kind, role }) => shown.has(name) && kind !== 'text' && role !== 'clock',
    )
    const channels = own.map(({ name }) => name)
    const view = {
      sessionId,
      fromS: subject.view.fromS - offsetS,
      toS: subject.view.toS - offsetS,
      widthPx: Math.max(1, Math.round(widthPx())),
    }
    const [traces, marks] = await Promise.all([call('traces.get', { ...view, channels }), call('traces.marks', view)])
    const line = (index: number): Point[] =>
      tracePoints(traces, traces.envelopes[index], eventsOf(marks, [own[index].device])).map(({ x, y }) => ({
        x: x + offsetS,
        y,
      }))
    return new Map(channels.map((name, index) => [name, line(index)]))
  }
  return useQuery(['samples'], ask, new Map<string, Point[]>()).data
}
