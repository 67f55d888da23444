import { computed, type ComputedRef } from 'vue'
import type { TraceQuery } from '../../../core/api/traces'
import type { SessionEvent } from '../../../core/signals/batch'
import type { Channel } from '../../../core/signals/channel'
import { call } from '../api'
import { colorOf } from '../colors'
import { formatNumber } from '../format'
import { useQuery } from '../use-query'
import type { TimeRange } from './time-range'
import type { TraceDrawing } from './trace-chart'
import { tracePoints } from './trace-points'

/** A formula over channels that is plotted like one. */
export interface DerivedTrace {
  title: string
  unit: string
  query: TraceQuery['derived'][number]
  bands?: TraceDrawing['bands']
}

export interface TraceSubject {
  /** Null shows the live stream. */
  sessionId: string | null
  channels: Channel[]
  derived?: DerivedTrace[]
  view: TimeRange
  /** Gaps, reboots and losses. */
  marks?: SessionEvent[]
}

export interface Pane {
  key: string
  title: string
  unit: string
  color: string
  /** Reads reactive state, so a pane that calls it redraws when there is something new. */
  draw(): TraceDrawing
  reading(timeS: number): string
}

/** The panes of a subject, fed with rows that the main process has reduced to the plot's width. */
export function useTraces(subject: Readonly<TraceSubject>, widthPx: () => number): ComputedRef<Pane[]> {
  const { data } = useQuery(
    ['samples'],
    async () => {
      const { sessionId, view, channels, derived = [] } = subject
      const texts = channels.filter(({ kind }) => kind === 'text')
      const [traces, ...words] = await Promise.all([
        call('traces.get', {
          sessionId,
          ...view,
          widthPx: Math.max(1, Math.round(widthPx())),
          channels: channels.map(({ name }) => name),
          derived: derived.map(({ query }) => query),
        }),
        ...texts.map(({ name }) => call('traces.words', { sessionId, channel: name })),
      ])
      const keys = [...channels.map(({ name }) => name), ...derived.map(({ title }) => `= ${title}`)]
      return {
        traces,
        envelopes: new Map(keys.map((key, index) => [key, traces.envelopes[index]])),
        words: new Map(texts.map(({ name }, index) => [name, words[index]])),
      }
    },
    null,
  )

  function pane(key: string, title: string, unit: string, bands?: TraceDrawing['bands']): Pane {
    const color = colorOf(key)
    return {
      key,
      title,
      unit,
      color,
      draw: () => {
        const envelope = data.value?.envelopes.get(key)
        const points = envelope ? tracePoints(data.value!.traces, envelope, subject.marks ?? []) : []
        return { view: subject.view, points, color, bands, words: data.value?.words.get(key) }
      },
      reading: (timeS) => {
        const envelope = data.value?.envelopes.get(key)
        if (!envelope) return ''
        const { last, hasInvalid } = envelope
        const bucket = data.value!.traces.startsS.findLastIndex(
          (startS, index) => startS <= timeS && (!Number.isNaN(last[index]) || hasInvalid[index] === 1),
        )
        return formatNumber(data.value!.words.get(key)?.[last[bucket]] ?? last[bucket])
      },
    }
  }

  return computed(() => [
    ...subject.channels.map(({ name, unit }) => pane(name, name, unit)),
    ...(subject.derived ?? []).map(({ title, unit, bands }) => pane(`= ${title}`, title, unit, bands)),
  ])
}
