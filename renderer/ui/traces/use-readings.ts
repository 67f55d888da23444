import { refThrottled } from '@vueuse/core'
import { computed, type ComputedRef, type Ref, type ShallowRef } from 'vue'
import { call } from '../api'
import { formatNumber } from '../format'
import { useQuery } from '../use-query'
import { isNear } from './time-range'
import type { TraceSubject } from './trace-subject'
import type { Line } from './use-traces'

interface Answer {
  atS: number
  values: Map<string, number | string | null>
}

export interface Reading {
  value: string
  isMissing?: boolean
  /** Against the second cursor. Empty without one. */
  difference: string
}

/** All the digits that a double keeps of a typed number. */
const EXACT_DIGITS = 15
/** Room for a longitude to the centimetre. What is longer was computed, and its tail is noise. */
const LONGEST_EXACT_TEXT = 12
/** Numbers that change more often than this cannot be read. */
const FOLLOWING_MS = 125

const isMissing = (value: unknown): boolean => typeof value !== 'string' && !Number.isFinite(value)

function formatSample(value: number | string | null | undefined): string {
  const exact = formatNumber(value, EXACT_DIGITS)
  return exact.length <= LONGEST_EXACT_TEXT ? exact : formatNumber(value, 6)
}

/** The values, with the moment that they were asked for. An answer lags behind the cursor. */
function useValuesAt(subject: Readonly<TraceSubject>, timeS: () => number | null): ShallowRef<Answer | null> {
  async function ask(): Promise<Answer | null> {
    const [{ sessionId, channels }, atS] = [subject, timeS()]
    if (atS === null) return null
    const { values } = await call('traces.readings', { sessionId, timeS: atS })
    return { atS, values: new Map(channels.map(({ name }, index) => [name, values[index]])) }
  }
  return useQuery(['samples'], ask, null).data
}

/**
 * What each line reads at the cursor: a channel's stored sample at any zoom, and a derived trace as it is drawn.
 * Without a cursor, it is what they read at the end of the view.
 * `readAtS` is the moment of those values, so that a time is never shown over the values of another.
 */
export function useReadings(
  subject: Readonly<TraceSubject>,
  pointedS: Readonly<Ref<number | undefined>>,
  secondS: Readonly<Ref<number | null>>,
): { readAtS: ComputedRef<number>; readingOf(line: Line): Reading } {
  // A live view is replaced as rows come, even while it fills and its end stays where it is.
  const followed = refThrottled(
    computed(() => subject.view),
    FOLLOWING_MS,
  )
  const cursorS = (): number => pointedS.value ?? followed.value.toS
  const [atCursor, atSecond] = [useValuesAt(subject, cursorS), useValuesAt(subject, () => secondS.value)]
  const shown = computed(() =>
    atCursor.value && isNear(atCursor.value.atS, cursorS(), subject.view) ? atCursor.value : null,
  )
  const readAtS = computed(() => shown.value?.atS ?? cursorS())
  function readingOf(line: Line): Reading {
    if (!shown.value) return { value: '', difference: '' }
    const isChannel = shown.value.values.has(line.key)
    const value = isChannel ? shown.value.values.get(line.key) : line.drawnValue(readAtS.value)
    if (isMissing(value)) return { value: 'no value', isMissing: true, difference: '' }
    const text = isChannel ? formatSample(value) : formatNumber(value)
    if (secondS.value === null) return { value: text, difference: '' }
    const other = isChannel ? atSecond.value?.values.get(line.key) : line.drawnValue(secondS.value)
    if (isMissing(other)) return { value: text, difference: 'Δ unknown' }
    if (line.isText) return { value: text, difference: `from ${formatNumber(other)}` }
    return { value: text, difference: `Δ ${formatNumber(Number(value) - Number(other), 7)}` }
  }
  return { readAtS, readingOf }
}
