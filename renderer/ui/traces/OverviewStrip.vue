<script setup lang="ts">
import { refThrottled } from '@vueuse/core'
import { computed } from 'vue'
import { eventsOf } from '../../../core/signals/gaps'
import { call } from '../api'
import { colorOf } from '../colors'
import { formatTime } from '../format'
import { useQuery } from '../use-query'
import { steady } from './steady'
import { fractionOf, panned, placement, timeAt, type TimeRange, within } from './time-range'
import { marksInView } from './trace-marks'
import { tracePoints, valueRange } from './trace-points'

/** All of one channel, with the view as a window to drag along it or resize by its ends. */
const props = defineProps<{
  sessionId: string | null
  channel?: string
  extent: TimeRange
  view: TimeRange
  /** Those that the channel comes from. */
  devices?: (string | undefined)[]
  widthPx: number
}>()
const emit = defineEmits<{ 'update:view': [TimeRange] }>()

const REFRESH_MS = 1000
const KEY_STEPS = new Map([
  ['ArrowLeft', -0.2],
  ['ArrowRight', 0.2],
  ['Home', -1e12],
  ['End', 1e12],
])

const outlined = refThrottled(
  steady(() => props.extent),
  REFRESH_MS,
)
const overview = useQuery(
  ['samples'],
  async () => {
    const { sessionId, channel, widthPx } = props
    const extent = outlined.value
    if (widthPx === 0) return null
    const query = { sessionId, ...extent, widthPx: Math.ceil(widthPx / 2) }
    const [traces, marks] = await Promise.all([
      call('traces.get', { ...query, channels: channel === undefined ? [] : [channel] }),
      call('traces.marks', query),
    ])
    return { extent, traces, marks }
  },
  null,
).data
const outline = computed(() => {
  if (!overview.value?.traces.envelopes[0]) return ''
  const { extent, traces, marks } = overview.value
  const points = tracePoints(traces, traces.envelopes[0], eventsOf(marks, props.devices ?? []))
  const [low, high] = valueRange([points]) ?? [0, 0]
  const steps = points.map(({ x, y }, index) => {
    const command = Number.isFinite(points[index - 1]?.y) ? 'L' : 'M'
    return Number.isNaN(y) ? '' : `${command}${fractionOf(extent, x)} ${high > low ? (high - y) / (high - low) : 0.5}`
  })
  return steps.join('')
})
const drawnMarks = computed(() => marksInView(overview.value?.marks ?? [], props.extent, props.widthPx))

let grip: { end?: string; view: TimeRange; timeS: number } | null = null
const move = (view: TimeRange): void => emit('update:view', within(view, props.extent))

function timeUnder({ clientX, currentTarget }: PointerEvent): number {
  const { left, width } = (currentTarget as Element).getBoundingClientRect()
  return timeAt(props.extent, Math.min(1, Math.max(0, (clientX - left) / width)))
}

function press(event: PointerEvent): void {
  const [strip, target] = [event.currentTarget, event.target] as HTMLElement[]
  strip.setPointerCapture(event.pointerId)
  const timeS = target.closest('.window') ? timeUnder(event) : timeAt(props.view, 0.5)
  grip = { end: target.dataset.end, view: props.view, timeS }
  if (!grip.end) drag(event)
}

function drag(event: PointerEvent): void {
  if (!grip) return
  const { end, view } = grip
  const timeS = timeUnder(event)
  if (!end) return move(panned(view, (timeS - grip.timeS) / (view.toS - view.fromS)))
  const fixedS = end === 'from' ? view.toS : view.fromS
  move({ fromS: Math.min(fixedS, timeS), toS: Math.max(fixedS, timeS) })
}

function release(): void {
  grip = null
}

function step(event: KeyboardEvent): void {
  const fraction = KEY_STEPS.get(event.key)
  if (fraction === undefined) return
  event.preventDefault()
  const { view, extent } = props
  const reach = (extent.toS - extent.fromS) / (view.toS - view.fromS)
  move(panned(view, Math.min(reach, Math.max(-reach, fraction))))
}
</script>

<template>
  <div class="overview">
    <span class="muted ellipsis caption" :title="channel">{{ channel }}</span>
    <div
      class="strip"
      role="slider"
      tabindex="0"
      aria-label="Overview"
      :aria-valuemin="extent.fromS"
      :aria-valuemax="extent.toS"
      :aria-valuenow="view.fromS"
      :aria-valuetext="`${formatTime(view.fromS)} to ${formatTime(view.toS)}`"
      @pointerdown="press"
      @pointermove="drag"
      @lostpointercapture="release"
      @keydown="step"
    >
      <svg v-if="channel" viewBox="0 -0.1 1 1.2" preserveAspectRatio="none" aria-hidden="true">
        <path :d="outline" :stroke="colorOf(channel)" fill="none" vector-effect="non-scaling-stroke" />
      </svg>
      <div
        v-for="(mark, index) in drawnMarks"
        :key="index"
        class="mark"
        :style="placement(extent, mark.timeS, mark.timeS + (mark.durationS ?? 0))"
      />
      <div class="window" :style="placement(extent, view.fromS, view.toS)">
        <i data-end="from" /><i data-end="to" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.overview {
  display: flex;
  flex: none;
  align-items: center;
  padding: 0 var(--gutter) 4px 0;
  user-select: none;
}
.caption {
  width: var(--axis-width);
  padding: 0 6px;
  font-size: 10.5px;
  text-align: right;
}
.strip {
  position: relative;
  flex: 1;
  height: 26px;
  background: var(--hover);
}
.strip > * {
  position: absolute;
  height: 100%;
}
svg {
  width: 100%;
  /* A layer of its own, so that moving the window does not paint the line again. */
  will-change: transform;
}
.mark {
  min-width: 1px;
  background: var(--warning);
  opacity: 0.6;
}
.window {
  min-width: 6px;
  border: 1px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 14%, transparent);
  cursor: grab;
}
i {
  position: absolute;
  right: 100%;
  width: 6px;
  height: 100%;
  cursor: ew-resize;
}
i[data-end='to'] {
  left: 100%;
}
</style>
