import { computed, type ComputedRef, reactive, ref, watch } from 'vue'
import type { SessionEvent } from '../../core/signals/batch'
import type { Channel } from '../../core/signals/channel'
import { call } from '../ui/api'
import type { TimeRange } from '../ui/traces/time-range'
import { useQuery } from '../ui/use-query'
import { useRobot } from './robot-store'
import { useFrames } from './use-frames'

const DEFAULT_SPAN_S = 20
const [MIN_SPAN_S, MAX_SPAN_S] = [0.5, 120]

export interface Live {
  channels: ComputedRef<Channel[]>
  /** The channels that are plotted: sensors and actuators, unless the person chose otherwise. */
  shown: ComputedRef<Channel[]>
  view: ComputedRef<TimeRange>
  events: ComputedRef<SessionEvent[]>
  show(name: string, isShown: boolean): void
  /** Takes only the length of a range: the view always ends at the newest row. */
  zoom(range: TimeRange): void
}

/** Keeps the same list until its contents differ, so that an equal answer redraws nothing. */
function steady<Item>(read: () => Item[]): ComputedRef<Item[]> {
  return computed<Item[]>((before) => (before && JSON.stringify(before) === JSON.stringify(read()) ? before : read()))
}

/** Follows the live stream, for as long as the calling component is shown. */
export function useLive(): Live {
  const robot = useRobot()
  const state = useQuery([], () => call('live.state'), { channels: [], fromS: 0, toS: 0, epoch: 0 })
  const events = useQuery([], () => call('live.events'), [])
  const spanS = ref(DEFAULT_SPAN_S)
  const choices = reactive(new Map<string, boolean>())

  useFrames(() => robot.isConnected && state.refresh())
  watch(() => robot.status, events.refresh)

  const channels = steady(() => state.data.value.channels)
  return {
    channels,
    shown: computed(() =>
      channels.value.filter(({ name, role }) => choices.get(name) ?? (role === 'sensor' || role === 'actuator')),
    ),
    view: computed(() => {
      const toS = Math.max(state.data.value.toS, spanS.value)
      return { fromS: toS - spanS.value, toS }
    }),
    events: steady(() => events.data.value),
    show: (name, isShown) => void choices.set(name, isShown),
    zoom: ({ fromS, toS }) => void (spanS.value = Math.min(MAX_SPAN_S, Math.max(MIN_SPAN_S, toS - fromS))),
  }
}
