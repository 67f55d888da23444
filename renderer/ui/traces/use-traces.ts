import { computed, type ComputedRef } from 'vue'
import type { Overlay } from '../../../core/api/driving'
import type { TraceQuery, Traces } from '../../../core/api/traces'
import type { SessionEvent } from '../../../core/signals/batch'
import type { Channel } from '../../../core/signals/channel'
import type { Envelope } from '../../../core/signals/downsample'
import { call } from '../api'
import { colorOf } from '../colors'
import { formatNumber } from '../format'
import { useQuery } from '../use-query'
import type { TimeRange } from './time-range'
import type { TraceDrawing } from './trace-chart'
import { tracePoints } from './trace-points'
import { useOverlayPoints } from './use-overlay-points'

interface PaneRows {
  traces: Traces
  envelope: Envelope
  words?: string[]
}

/** Something computed from channels that is plotted like one. */
export interface DerivedTrace {
  title: string
  unit: string
  /** A formula to compute row by row, or a function that brings rows from reactive state. */
  query: TraceQuery['derived'][number] | (() => PaneRows | undefined)
  bands?: TraceDrawing['bands']
}

export interface TraceSubject {
  /** Null shows the live stream. */
  sessionId: string | null
  channels: Channel[]
  derived?: DerivedTrace[]
  view: TimeRange
  /** All that there is to see. With it, the stack shows an overview strip. */
  extent?: TimeRange
  /** Gaps, reboots and losses. */
  marks?: SessionEvent[]
  /** Drawn dashed, in the panes of the channels that it shares. */
  overlay?: Overlay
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
      const formulas = derived.flatMap(({ title, query }) => (typeof query === 'function' ? [] : [{ title, query }]))
      const texts = channels.filter(({ kind }) => kind === 'text')
      const [traces, ...words] = await Promise.all([
        call('traces.get', {
          sessionId,
          ...view,
          widthPx: Math.max(1, Math.round(widthPx())),
          channels: channels.map(({ name }) => name),
          derived: formulas.map(({ query }) => query),
        }),
        ...texts.map(({ name }) => call('traces.words', { sessionId, channel: name })),
      ])
      const keys = [...channels.map(({ name }) => name), ...formulas.map(({ title }) => `= ${title}`)]
      return {
        traces,
        envelopes: new Map(keys.map((key, index) => [key, traces.envelopes[index]])),
        words: new Map(texts.map(({ name }, index) => [name, words[index]])),
      }
    },
    null,
  )

  const overlaid = useOverlayPoints(subject, widthPx)

  function askedRows(key: string): PaneRows | undefined {
    const envelope = data.value?.envelopes.get(key)
    return envelope && { traces: data.value!.traces, envelope, words: data.value!.words.get(key) }
  }

  function pane(key: string, { title, unit, bands, query }: Omit<DerivedTrace, 'query'> & Partial<DerivedTrace>): Pane {
    const rows = typeof query === 'function' ? query : (): PaneRows | undefined => askedRows(key)
    const color = colorOf(key)
    return {
      key,
      title,
      unit,
      color,
      draw: () => {
        const own = rows()
        const points = own ? tracePoints(own.traces, own.envelope, subject.marks ?? []) : []
        return { view: subject.view, points, overlaid: overlaid.value.get(key), color, bands, words: own?.words }
      },
      reading: (timeS) => {
        const own = rows()
        if (!own) return ''
        const { last, hasInvalid } = own.envelope
        const bucket = own.traces.startsS.findLastIndex(
          (startS, index) => startS <= timeS && (!Number.isNaN(last[index]) || hasInvalid[index] === 1),
        )
        return formatNumber(own.words?.[last[bucket]] ?? last[bucket])
      },
    }
  }

  return computed(() => [
    ...subject.channels.map(({ name, unit }) => pane(name, { title: name, unit })),
    ...(subject.derived ?? []).map((trace) => pane(`= ${trace.title}`, trace)),
  ])
}
