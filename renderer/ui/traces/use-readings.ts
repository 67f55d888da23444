import type { Ref, ShallowRef } from 'vue'
import { call } from '../api'
import { formatNumber } from '../format'
import { useQuery } from '../use-query'
import type { Line, TraceSubject } from './use-traces'

type Values = Map<string, number | string | null>

export interface Reading {
  value: string
  /** Against the second cursor. Empty without one. */
  difference: string
}

/** All the digits that a double keeps of a typed number. */
const EXACT_DIGITS = 15
/** Room for a longitude to the centimetre. What is longer was computed, and its tail is noise. */
const LONGEST_EXACT_TEXT = 12

function formatSample(value: number | string | null | undefined): string {
  const exact = formatNumber(value, EXACT_DIGITS)
  return exact.length <= LONGEST_EXACT_TEXT ? exact : formatNumber(value, 6)
}

function useValuesAt(subject: Readonly<TraceSubject>, timeS: Readonly<Ref<number | null>>): ShallowRef<Values> {
  async function ask(): Promise<Values> {
    const { sessionId, channels } = subject
    if (timeS.value === null) return new Map()
    const { values } = await call('traces.readings', { sessionId, timeS: timeS.value })
    return new Map(channels.map(({ name }, index) => [name, values[index]]))
  }
  return useQuery<Values>(['samples'], ask, new Map()).data
}

/** What each line reads at the cursor: a channel's stored sample at any zoom, and a derived trace as it is drawn. */
export function useReadings(
  subject: Readonly<TraceSubject>,
  cursorS: Readonly<Ref<number>>,
  secondS: Readonly<Ref<number | null>>,
): (line: Line) => Reading {
  const [atCursor, atSecond] = [useValuesAt(subject, cursorS), useValuesAt(subject, secondS)]
  return (line) => {
    const isChannel = atCursor.value.has(line.key)
    const value = isChannel ? atCursor.value.get(line.key) : line.drawnValue(cursorS.value)
    const text = isChannel ? formatSample(value) : formatNumber(value)
    if (secondS.value === null) return { value: text, difference: '' }
    const other = isChannel ? atSecond.value.get(line.key) : line.drawnValue(secondS.value)
    if (line.isText) return { value: text, difference: `from ${formatNumber(other)}` }
    const change = typeof value === 'number' && typeof other === 'number' ? value - other : null
    return { value: text, difference: `Δ ${formatNumber(change, 7)}` }
  }
}
