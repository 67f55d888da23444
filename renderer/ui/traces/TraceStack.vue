<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import { AXIS_WIDTH_PX, placement, type TimeRange } from './time-range'
import TimeRuler from './TimeRuler.vue'
import { traceFigure } from './trace-figure'
import TracePane from './TracePane.vue'
import { useTraceGestures } from './use-trace-gestures'
import { useTraces, type TraceSubject } from './use-traces'

/** Stacked traces on one time axis. It asks for new rows whenever `view` is replaced. `lanes` go under the panes. */
const props = defineProps<TraceSubject & { cursorS?: number; selection?: TimeRange | null }>()
const emit = defineEmits<{ 'update:view': [TimeRange]; select: [TimeRange]; seek: [timeS: number] }>()

const plot = useTemplateRef('plot')
const { width } = useElementSize(plot)
const panes = useTraces(props, () => width.value)
const hoverS = useTraceGestures(useTemplateRef('surface'), plot, {
  view: () => props.view,
  setView: (view) => emit('update:view', view),
  select: (range) => emit('select', range),
  click: (timeS) => emit('seek', timeS),
})
const readAtS = computed(() => hoverS.value ?? props.cursorS ?? Infinity)
const groups = computed(() => ({
  channels: panes.value.slice(0, props.channels.length),
  derived: panes.value.slice(props.channels.length),
}))
defineExpose({ figure: (title: string) => traceFigure(title, props.view, panes.value) })
</script>

<template>
  <div ref="surface" class="trace-stack" :style="{ '--axis-width': `${AXIS_WIDTH_PX}px` }" data-testid="traces">
    <template v-for="(group, name) in groups" :key="name">
      <div
        v-if="group.length > 0"
        class="panes"
        :class="name"
        tabindex="0"
        role="group"
        :aria-label="name === 'channels' ? 'Traces' : 'Abstract sensors'"
      >
        <TracePane
          v-for="pane in group"
          :key="pane.key"
          :title="pane.title"
          :unit="pane.unit"
          :color="pane.color"
          :reading="pane.reading(readAtS)"
          :draw="pane.draw"
        />
      </div>
    </template>
    <div class="lanes"><slot name="lanes" /></div>
    <div class="axis"><TimeRuler :view="view" :width-px="width" /></div>
    <div ref="plot" class="overlay" data-testid="plot-area">
      <div
        v-for="(mark, index) in marks"
        :key="index"
        class="mark"
        :style="placement(view, mark.timeS, mark.timeS + (mark.durationS ?? 0))"
      />
      <div v-if="selection" class="selection" :style="placement(view, selection.fromS, selection.toS)" />
      <div v-if="hoverS !== null" class="hover" :style="placement(view, hoverS, hoverS)" />
      <div v-if="cursorS !== undefined" class="cursor" :style="placement(view, cursorS, cursorS)" />
    </div>
  </div>
</template>

<style scoped>
.trace-stack {
  --gutter: 10px;
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  cursor: crosshair;
  user-select: none;
}
.panes,
.lanes {
  display: flex;
  flex-direction: column;
  overflow: hidden scroll;
  scrollbar-width: auto;
}
:is(.panes, .lanes)::-webkit-scrollbar {
  width: var(--gutter);
}
:is(.panes, .lanes)::-webkit-scrollbar-thumb {
  border: 2px solid var(--canvas);
  border-radius: 5px;
  background: var(--line-strong);
}
.channels {
  flex: 1 1 0;
}
.derived,
.lanes {
  flex: none;
  max-height: 30%;
  border-top: 1px solid var(--line-strong);
}
.derived > * {
  flex-basis: 84px;
}
.axis {
  padding-right: var(--gutter);
}
.overlay {
  position: absolute;
  inset: 0 var(--gutter) 20px var(--axis-width);
  overflow: hidden;
  pointer-events: none;
}
.overlay > * {
  position: absolute;
  min-width: 1px;
  height: 100%;
}
.mark {
  /* Keeps a mark at the very end, as after a kill, inside the plot. */
  margin-left: -1px;
  border-left: 1px dashed var(--warning);
  background: color-mix(in srgb, var(--warning) 12%, transparent);
}
.selection {
  border-inline: 1px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 14%, transparent);
}
.hover {
  background: var(--line-strong);
}
.cursor {
  background: var(--text);
}
</style>
