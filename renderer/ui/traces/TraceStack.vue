<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, shallowReactive, shallowRef, useTemplateRef, watch } from 'vue'
import type { SessionEvent } from '../../../core/signals/batch'
import ChannelPicker from './ChannelPicker.vue'
import { onNextPaint } from './next-paint'
import OverviewStrip from './OverviewStrip.vue'
import { type Placing, shownPanes, withPlaced } from './pane-layout'
import { AXIS_WIDTH_PX, placement, type TimeRange } from './time-range'
import TimeRuler from './TimeRuler.vue'
import { traceFigure } from './trace-figure'
import { marksInView } from './trace-marks'
import type { TraceSubject } from './trace-subject'
import TraceHeader from './TraceHeader.vue'
import TraceMarks from './TraceMarks.vue'
import TracePane from './TracePane.vue'
import { usePaneLayout } from './use-pane-layout'
import { useReadings } from './use-readings'
import { useTraceGestures } from './use-trace-gestures'
import { derivedKey, type Line, useTraces } from './use-traces'

/**
 * Stacked traces on one time axis. It asks for new rows whenever `view` is replaced. `lanes` go under the panes.
 * `data-painted` holds "fromS toS" of the rows on screen, from the frame that paints them.
 */
const props = defineProps<TraceSubject & { cursorS?: number; selection?: TimeRange | null }>()
const emit = defineEmits<{ 'update:view': [TimeRange]; select: [TimeRange]; seek: [timeS: number] }>()

/** With more channels plotted than this, only the panes on screen get rows. */
const FEW_CHANNELS = 16

const root = useTemplateRef('root')
const plot = useTemplateRef('plot')
const picker = useTemplateRef('picker')
const { width } = useElementSize(plot)
const layout = usePaneLayout(() => props.channels)
const arranged = computed(() => shownPanes(layout.value))
const shown = computed(() => new Set(arranged.value.flat()))
/** The keys of each pane on screen. A channel that moves is in two of them for a moment. */
const panesOnScreen = shallowReactive(new Set<string[]>())
const onScreen = computed(() => new Set([...panesOnScreen].flat()))
const { lines, marks, drawnView, answeredView } = useTraces(
  props,
  () => width.value,
  (key) => shown.value.has(key) && (shown.value.size <= FEW_CHANNELS || onScreen.value.has(key)),
)
const groups = computed(() => ({
  channels: arranged.value.map((names) => names.map((name) => lines.value.get(name)!)),
  derived: (props.derived ?? []).map((trace) => [lines.value.get(derivedKey(trace))!]),
}))
const overviewed = computed(() => groups.value.channels.flat().find(({ isText }) => !isText)?.key)
/** By device. Those of none are drawn across all panes. */
const drawnMarks = computed(() => {
  const byDevice = Map.groupBy(marks.value, ({ device }) => device)
  return new Map([...byDevice].map(([device, marks]) => [device, marksInView(marks, props.view, width.value)]))
})
function ownMarks(pane: Line[]): SessionEvent[] | undefined {
  const devices = [...new Set(pane.flatMap((line) => line.devices))]
  const marks = devices.flatMap((device) => (device && drawnMarks.value.get(device)) || [])
  return marks.length > 0 ? marks : undefined
}

const secondS = shallowRef<number | null>(null)
const hoverS = useTraceGestures(useTemplateRef('surface'), plot, {
  view: () => props.view,
  setView: (view) => emit('update:view', view),
  select: (range) => emit('select', range),
  click: (timeS, withAlt) => (withAlt ? (secondS.value = timeS) : emit('seek', timeS)),
})
const pointedS = computed(() => hoverS.value ?? props.cursorS)
const { readAtS, readingOf } = useReadings(props, pointedS, secondS)

function place(name: string, placing: Placing, target: string): void {
  if (!shown.value.has(name)) return
  const hasText = [name, target].some((key) => lines.value.get(key)?.isText)
  layout.value = withPlaced(layout.value, name, hasText && placing === 'with' ? 'below' : placing, target)
}

watch(answeredView, (view) => {
  if (view) onNextPaint(root, () => root.value?.setAttribute('data-painted', `${view.fromS} ${view.toS}`))
})
defineExpose({
  figure: (title: string) => traceFigure(title, props, [...groups.value.channels, ...groups.value.derived]),
})
</script>

<template>
  <div ref="root" class="trace-stack" :style="{ '--axis-width': `${AXIS_WIDTH_PX}px` }" data-testid="traces">
    <TraceHeader
      v-model:second-s="secondS"
      :view="view"
      :session-id="sessionId"
      :reached-s="(extent ?? view).toS"
      :width-px="width"
      :read-at-s="readAtS"
      :hover-s="hoverS"
      :has-cursor="hoverS !== null || cursorS !== undefined"
      @update:view="(wanted) => emit('update:view', wanted)"
      @seek="(timeS) => emit('seek', timeS)"
    >
      <ChannelPicker ref="picker" v-model="layout" :channels="channels" />
    </TraceHeader>
    <div ref="surface" class="surface">
      <p v-if="shown.size === 0" class="none muted">No channel is plotted. Tick some under Channels.</p>
      <template v-for="(group, name) in groups" :key="name">
        <div
          v-if="group.length > 0"
          class="panes"
          :class="name"
          tabindex="0"
          role="group"
          :aria-label="name === 'channels' ? 'Traces' : 'Derived sensors and features'"
        >
          <TracePane
            v-for="pane in group"
            :key="pane[0].key"
            :lines="pane"
            :view="drawnView"
            :marks="ownMarks(pane)"
            :reading-of="readingOf"
            :is-arrangeable="name === 'channels'"
            @appear="(keys) => panesOnScreen.add(keys)"
            @disappear="(keys) => panesOnScreen.delete(keys)"
            @place="place"
            @edit="(key) => picker?.edit(key)"
          />
        </div>
      </template>
      <div class="lanes" data-keep-clear><slot name="lanes" /></div>
      <div class="axis"><TimeRuler :view="drawnView" :width-px="width" /></div>
      <div ref="plot" class="overlay" data-testid="plot-area">
        <TraceMarks :marks="drawnMarks.get(undefined) ?? []" :view="view" />
        <div v-if="selection" class="selection" :style="placement(view, selection.fromS, selection.toS)" />
        <div v-if="hoverS !== null" class="hover" :style="placement(view, hoverS, hoverS)" />
        <div v-if="secondS !== null" class="second" :style="placement(view, secondS, secondS)" />
        <div v-if="cursorS !== undefined" class="cursor" :style="placement(view, cursorS, cursorS)" />
      </div>
    </div>
    <OverviewStrip
      v-if="extent"
      :session-id="sessionId"
      :channel="overviewed"
      :devices="lines.get(overviewed ?? '')?.devices"
      :extent="extent"
      :view="view"
      :width-px="width"
      @update:view="(wanted) => emit('update:view', wanted)"
    />
  </div>
</template>

<style scoped>
.trace-stack {
  --gutter: 10px;
}
.trace-stack,
.surface {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
.none {
  margin: auto;
}
.surface {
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
.second {
  border-left: 1px dashed var(--text);
}
</style>
