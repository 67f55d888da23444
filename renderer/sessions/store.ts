import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { ReplayState } from '../../core/sessions/replay'
import { useOverlays } from '../robot/driving/overlay-store'
import { call, onEvent } from '../ui/api'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { inform } from '../ui/notices'
import { extentOf, fractionOf, panned, timeAt, within, zoomed, type TimeRange } from '../ui/traces/time-range'

/** The session that is open: what part of it is in view, what is selected, and its replay. */
export const useOpenSession = defineStore('open-session', () => {
  const lab = useLab()
  const navigation = useNavigation()
  const session = computed(() => lab.sessions.find(({ id }) => id === navigation.sessionId) ?? lab.sessions.at(0))
  const sessionId = computed(() => session.value?.id ?? null)
  const durationS = computed(() => session.value?.durationS ?? 0)
  const extent = computed(() => extentOf(session.value))

  /** Null shows everything. It is kept as asked for, since a recording may be longer than the window knows yet. */
  const zoom = shallowRef<TimeRange | null>(null)
  const view = computed({
    get: () => (zoom.value ? within(zoom.value, extent.value) : extent.value),
    set: (wanted) => (zoom.value = wanted),
  })
  const selection = shallowRef<TimeRange | null>(null)
  /** The span of the label that is chosen. */
  const labelSpan = shallowRef<TimeRange | null>(null)
  const loopable = computed(() => selection.value ?? labelSpan.value)
  const replay = shallowRef<ReplayState>({ sessionId: null, cursorS: 0, playing: false, speed: 1, loop: null })

  const overlays = useOverlays()
  const isOverlayShown = ref(true)
  /** The session that is laid over this one, while it is still in the lab. */
  const overlay = computed(() => {
    const laid = overlays.bySession.get(sessionId.value ?? '')
    const original = lab.sessions.find(({ id }) => id === laid?.sessionId)
    return laid && original && { ...laid, name: original.name }
  })

  watch(sessionId, () => (zoom.value = selection.value = null), { flush: 'sync' })
  watch(
    [sessionId, durationS, () => navigation.moment],
    async () => {
      await call('replay.load', { sessionId: sessionId.value })
      replay.value = await call('replay.state')
      const { moment } = navigation
      if (!moment || sessionId.value !== navigation.sessionId) return
      navigation.moment = null
      reveal({ fromS: moment.startS, toS: moment.endS })
    },
    { immediate: true },
  )

  watch(loopable, (span) => span && replay.value.loop && call('replay.loop', { span }))

  onEvent('replay.state', (state) => {
    const hasMoved = state.cursorS !== replay.value.cursorS
    replay.value = state
    const fraction = fractionOf(view.value, state.cursorS)
    if (hasMoved && (fraction < 0 || fraction > 1)) view.value = panned(view.value, fraction)
  })

  function seek(timeS: number): void {
    void call('replay.seek', { timeS })
  }

  function reveal(range: TimeRange): void {
    const marginS = Math.max(1, range.toS - range.fromS)
    view.value = { fromS: range.fromS - marginS, toS: range.toS + marginS }
    select(range)
    void call('replay.enter', range)
  }

  function zoomBy(factor: number): void {
    const fraction = fractionOf(view.value, replay.value.cursorS)
    view.value = zoomed(view.value, factor, timeAt(view.value, fraction >= 0 && fraction <= 1 ? fraction : 0.5))
  }

  function select(range: TimeRange | null): void {
    selection.value = range
  }

  async function toggleLoop(): Promise<void> {
    if (replay.value.loop) return call('replay.loop', { span: null })
    if (!loopable.value) return inform('Nothing to loop', 'Choose a label, or drag across the traces to select a part.')
    await call('replay.loop', { span: loopable.value })
    await call('replay.play')
  }

  async function deleteSession(): Promise<void> {
    if (!session.value) return
    const { id, name } = session.value
    await call('sessions.delete', { id })
    inform(`Deleted ${name}`, 'It is in the trash. Undo brings it back.')
  }

  return {
    session,
    extent,
    view,
    selection,
    labelSpan,
    overlay,
    isOverlayShown,
    replay,
    seek,
    reveal,
    zoomBy,
    select,
    deleteSession,
    toggleLoop,
    step: (by: 1 | -1): Promise<void> => call('replay.step', { by }),
    showAll: (): void => void (zoom.value = null),
    togglePlay: (): Promise<void> => call(replay.value.playing ? 'replay.pause' : 'replay.play'),
  }
})
