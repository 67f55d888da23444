import { computed, type ComputedRef, ref, shallowRef, watch } from 'vue'
import type { SessionEvent } from '../../core/signals/batch'
import type { Channel } from '../../core/signals/channel'
import { call } from '../ui/api'
import { useKeys } from '../ui/keys'
import { steady } from '../ui/traces/steady'
import { timeAt, type TimeRange, within, zoomed } from '../ui/traces/time-range'
import { useQuery } from '../ui/use-query'
import { useRobot } from './robot-store'
import { useFrames } from './use-frames'

const DEFAULT_SPAN_S = 20
const [MIN_SPAN_S, MAX_SPAN_S] = [0.5, 120]

export interface Live {
  channels: ComputedRef<Channel[]>
  view: ComputedRef<TimeRange>
  /** The time of the last row in view, which is before the view's end while it fills. */
  newestShownS: ComputedRef<number>
  /** How far a paused view can look. */
  extent: ComputedRef<TimeRange | undefined>
  /** The recording, where a paused view looks further back than the live stream holds. */
  sessionId: ComputedRef<string | null>
  events: ComputedRef<SessionEvent[]>
  isPaused: ComputedRef<boolean>
  togglePause(): void
  /** While following, a zoom changes only the span, and a pan into the past pauses. */
  setView(range: TimeRange): void
}

/** Follows the live stream, for as long as the calling component is shown. */
export function useLive(): Live {
  const robot = useRobot()
  const state = useQuery([], () => call('live.state'), { channels: [], fromS: 0, toS: 0, epoch: 0 })
  const latestEvents = useQuery([], () => call('live.events'), [])
  const spanS = ref(DEFAULT_SPAN_S)
  const paused = shallowRef<TimeRange | null>(null)

  useFrames(() => robot.isConnected && state.refresh())
  watch(() => robot.status, latestEvents.refresh)
  watch([() => state.data.value.epoch, () => robot.isConnected], () => (paused.value = null))

  const newestS = (): number => Math.max(state.data.value.toS, spanS.value)
  const view = computed(() => paused.value ?? { fromS: newestS() - spanS.value, toS: newestS() })
  const reach = computed(() => ({ fromS: robot.isRecording ? 0 : state.data.value.fromS, toS: newestS() }))
  const sessionId = computed(() =>
    paused.value && paused.value.fromS < state.data.value.fromS ? (robot.status?.recording?.sessionId ?? null) : null,
  )
  const events = steady(() => latestEvents.data.value)

  function setView(range: TimeRange): void {
    const wantedS = range.toS - range.fromS
    const isPan = Math.abs(wantedS / spanS.value - 1) < 1e-6
    if (paused.value || (isPan && range.toS < view.value.toS)) paused.value = within(range, reach.value)
    else spanS.value = Math.min(MAX_SPAN_S, Math.max(MIN_SPAN_S, wantedS))
  }
  const zoomBy = (factor: number): void => setView(zoomed(view.value, factor, timeAt(view.value, 0.5)))
  useKeys({ '+': () => zoomBy(0.5), '-': () => zoomBy(2) })

  return {
    channels: steady(() => state.data.value.channels),
    view,
    newestShownS: computed(() => Math.min(view.value.toS, state.data.value.toS)),
    extent: computed(() => (paused.value ? reach.value : undefined)),
    sessionId,
    events,
    isPaused: computed(() => paused.value !== null),
    togglePause: () => void (paused.value = paused.value ? null : view.value),
    setView,
  }
}
