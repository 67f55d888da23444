<script setup lang="ts">
import { useElementVisibility } from '@vueuse/core'
import { computed, onBeforeUnmount, shallowRef, useTemplateRef, watch } from 'vue'
import type { SessionEvent } from '../../../core/signals/batch'
import { colorOf, isDark } from '../colors'
import { onNextPaint } from './next-paint'
import type { Placing } from './pane-layout'
import { steady } from './steady'
import type { TimeRange } from './time-range'
import { type LineDrawing, TraceChart } from './trace-chart'
import TraceMarks from './TraceMarks.vue'
import type { Reading } from './use-readings'
import type { Line } from './use-traces'

const props = defineProps<{
  lines: Line[]
  view: TimeRange
  /** Those of its own device, where there are several. */
  marks?: SessionEvent[]
  readingOf: (line: Line) => Reading
  isArrangeable: boolean
}>()
const emit = defineEmits<{
  appear: [keys: string[]]
  disappear: [keys: string[]]
  edit: [key: string]
  place: [key: string, placing: Placing, target: string]
}>()

const DRAG_TYPE = 'application/x-oakling-channel'

const canvas = useTemplateRef('canvas')
const isVisible = useElementVisibility(canvas)
const placing = shallowRef<Placing | null>(null)
let chart: TraceChart | undefined

const keysOnScreen = steady(() => (isVisible.value ? props.lines.map(({ key }) => key) : []))
watch(keysOnScreen, (keys, _before, onCleanup) => {
  emit('appear', keys)
  onCleanup(() => emit('disappear', keys))
})

const drawings = computed<LineDrawing[]>((before) => {
  const now = isVisible.value ? props.lines.flatMap(({ drawing }) => drawing.value ?? []) : []
  return before?.length === now.length && now.every((each, index) => each === before[index]) ? before : now
})
watch([drawings, () => isVisible.value && props.view, isDark], () => onNextPaint(canvas, paint))

function paint(): void {
  if (!canvas.value || !isVisible.value) return
  chart ??= new TraceChart(canvas.value)
  chart.draw({ view: props.view, lines: drawings.value })
}
onBeforeUnmount(() => chart?.destroy())

function afterValue(line: Line): string {
  const { isMissing, difference } = props.readingOf(line)
  return isMissing ? '' : `${line.unit} ${difference}`
}

function dragOver(event: DragEvent): void {
  if (!props.isArrangeable || !event.dataTransfer?.types.includes(DRAG_TYPE)) return
  event.preventDefault()
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect()
  const fraction = (event.clientY - top) / height
  if (fraction < 0.25) placing.value = 'above'
  else placing.value = fraction > 0.75 ? 'below' : 'with'
}

function drop(event: DragEvent): void {
  if (placing.value) emit('place', event.dataTransfer!.getData(DRAG_TYPE), placing.value, props.lines[0].key)
  placing.value = null
}
</script>

<template>
  <div
    class="trace-pane"
    :class="[placing, { text: lines[0].isText }]"
    @dragenter="dragOver"
    @dragover="dragOver"
    @dragleave="() => (placing = null)"
    @drop="drop"
  >
    <div class="legend">
      <div v-for="line in lines" :key="line.key" class="row entry">
        <span
          class="row name"
          :draggable="isArrangeable"
          :title="
            isArrangeable
              ? `${line.title}: drag onto another plot to combine them, or to a plot’s edge to reorder`
              : line.title
          "
          @dragstart="(event) => event.dataTransfer?.setData(DRAG_TYPE, line.key)"
          @click="() => isArrangeable && emit('edit', line.key)"
        >
          <span class="swatch" :style="{ background: colorOf(line.key) }" />
          <span class="ellipsis">{{ line.title }}</span>
        </span>
        <span v-if="isVisible" class="reading">
          <b>{{ readingOf(line).value }}</b> <span class="muted">{{ afterValue(line) }}</span>
        </span>
      </div>
    </div>
    <div class="plot">
      <canvas ref="canvas" role="img" :aria-label="`Trace of ${lines.map(({ title }) => title).join(', ')}`" />
      <div v-if="marks" class="own-marks"><TraceMarks :marks="marks" :view="view" /></div>
    </div>
  </div>
</template>

<style scoped>
.trace-pane {
  display: flex;
  flex: 1 0 68px;
  flex-direction: column;
  border-bottom: 1px solid var(--line);
}
.text {
  flex: 0 0 42px;
}
.above {
  box-shadow: inset 0 2px var(--accent);
}
.below {
  box-shadow: inset 0 -2px var(--accent);
}
.with {
  background: var(--accent-soft);
}
.legend {
  display: flex;
  flex-wrap: wrap;
  column-gap: 12px;
  padding: 1px 4px 0 calc(var(--axis-width) + 5px);
  font-size: 11.5px;
  white-space: nowrap;
}
.entry {
  flex: 1 1 180px;
  min-width: 0;
}
.name {
  min-width: 0;
}
.name[draggable='true'] {
  cursor: grab;
}
.reading b {
  font-weight: 600;
}
.plot {
  position: relative;
  flex: 1 1 0;
  min-height: 20px;
  contain: strict;
}
.trace-pane:not(.text) .plot {
  min-height: 46px;
}
.own-marks {
  position: absolute;
  inset: 0 0 0 var(--axis-width);
  overflow: hidden;
  pointer-events: none;
}
</style>
