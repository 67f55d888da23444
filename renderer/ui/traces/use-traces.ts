import { useTimeoutFn } from '@vueuse/core'
import { computed, type ComputedRef, type ShallowRef, shallowRef, watch } from 'vue'
import type { SessionEvent } from '../../../core/signals/batch'
import { formulaInputs } from '../../../core/signals/formula'
import { eventsOf } from '../../../core/signals/gaps'
import { call } from '../api'
import { colorOf } from '../colors'
import { useQuery } from '../use-query'
import { steady } from './steady'
import type { TimeRange } from './time-range'
import type { LineDrawing } from './trace-chart'
import { tracePoints, wordRuns } from './trace-points'
import type { PaneRows, DerivedTrace, TraceSubject } from './trace-subject'
import { useOverlayPoints } from './use-overlay-points'

/** A channel or a derived trace, ready to be put in a pane. */
export interface Line {
  /** A channel's name, or `derivedKey` of a derived trace. */
  key: string
  title: string
  unit: string
  isText: boolean
  /** Where there are several devices, those that it comes from. */
  devices: (string | undefined)[]
  /** Null until its rows have come. */
  drawing: ComputedRef<LineDrawing | null>
  /** The last value drawn up to a moment. */
  drawnValue(timeS: number): number | null
}

export interface TraceLines {
  lines: ComputedRef<Map<string, Line>>
  /** Those that came with the latest rows. */
  marks: ComputedRef<SessionEvent[]>
  /** Follows the subject's view when its rows come, or sooner where they are slow, so that a move costs one drawing. */
  drawnView: ShallowRef<TimeRange>
  /** The view that the latest rows were asked for. */
  answeredView: ComputedRef<TimeRange | undefined>
}

/** How long the old picture waits for new rows before it moves without them. */
const CATCH_UP_DELAY_MS = 40

export function derivedKey({ title }: Pick<DerivedTrace, 'title'>): string {
  return `= ${title}`
}

/** The lines of a subject. Those that are `wanted` are fed with rows that main has reduced to the plot's width. */
export function useTraces(
  subject: Readonly<TraceSubject>,
  widthPx: () => number,
  isWanted: (key: string) => boolean,
): TraceLines {
  const channels = steady(() => subject.channels.filter(({ name }) => isWanted(name)))
  const formulas = steady(() =>
    (subject.derived ?? []).flatMap(({ title, query }) => (typeof query === 'function' ? [] : [{ title, query }])),
  )
  const { data } = useQuery(
    ['samples'],
    async () => {
      const { sessionId, view } = subject
      if (widthPx() === 0) return null
      const names = channels.value.map(({ name }) => name)
      const keys = [...names, ...formulas.value.map(derivedKey)]
      const texts = channels.value.filter(({ kind }) => kind === 'text')
      const asked = { sessionId, ...view, widthPx: Math.ceil(widthPx()) }
      const [traces, marks, ...words] = await Promise.all([
        call('traces.get', { ...asked, channels: names, derived: formulas.value.map(({ query }) => query) }),
        call('traces.marks', asked),
        ...texts.map(({ name }) => call('traces.words', { sessionId, channel: name })),
      ])
      return {
        view,
        traces,
        marks,
        envelopes: new Map(keys.map((key, index) => [key, traces.envelopes[index]])),
        words: new Map(texts.map(({ name }, index) => [name, words[index]])),
      }
    },
    null,
  )
  const marks = computed(() => data.value?.marks ?? [])
  const overlaid = useOverlayPoints(subject, widthPx, () => channels.value)

  const drawnView = shallowRef(subject.view)
  const catchUpTimer = useTimeoutFn(catchUp, CATCH_UP_DELAY_MS, { immediate: false })
  function catchUp(): void {
    catchUpTimer.stop()
    drawnView.value = subject.view
  }
  watch(data, catchUp)
  watch(
    () => subject.view,
    // A view with no extent follows the stream, where nobody waits for a move to show.
    () => subject.extent && !catchUpTimer.isPending.value && catchUpTimer.start(),
  )

  function askedRows(key: string): PaneRows | undefined {
    const envelope = data.value?.envelopes.get(key)
    return envelope && { traces: data.value!.traces, envelope, words: data.value!.words.get(key) }
  }

  function line(key: string, trace: Omit<DerivedTrace, 'query'> & Partial<DerivedTrace>, isText = false): Line {
    const { title, unit, bands, query } = trace
    const rows = typeof query === 'function' ? query : (): PaneRows | undefined => askedRows(key)
    const names = typeof query === 'object' ? formulaInputs(query) : [key]
    const devices = names.map((name) => deviceOf.value.get(name))
    return {
      key,
      devices,
      title,
      unit,
      isText,
      drawing: computed(() => {
        const own = rows()
        if (!own) return null
        const points = tracePoints(own.traces, own.envelope, eventsOf(marks.value, devices))
        const text = own.words && { words: own.words, runs: wordRuns(points, own.traces.endsS.at(-1) ?? 0) }
        return { points, overlaid: overlaid.value.get(key), color: colorOf(key), bands, text }
      }),
      drawnValue: (timeS) => {
        const own = rows()
        if (!own) return null
        const { last, hasInvalid } = own.envelope
        const bucket = own.traces.startsS.findLastIndex(
          (startS, index) => startS <= timeS && (!Number.isNaN(last[index]) || hasInvalid[index] === 1),
        )
        return last[bucket] ?? null
      },
    }
  }

  const everyChannel = steady(() => subject.channels)
  const deviceOf = computed(() => new Map(everyChannel.value.map(({ name, device }) => [name, device])))
  const channelLines = computed(() =>
    everyChannel.value.map(({ name, unit, kind }) => line(name, { title: name, unit }, kind === 'text')),
  )
  const lines = computed(() => {
    const derived = (subject.derived ?? []).map((trace) => line(derivedKey(trace), trace))
    return new Map([...channelLines.value, ...derived].map((each) => [each.key, each]))
  })
  return { lines, marks, drawnView, answeredView: computed(() => data.value?.view) }
}
