<script setup lang="ts">
import { useElementVisibility } from '@vueuse/core'
import { onBeforeUnmount, useTemplateRef, watchPostEffect } from 'vue'
import { TraceChart, type TraceDrawing } from './trace-chart'

const props = defineProps<{ title: string; unit: string; reading: string; color: string; draw: () => TraceDrawing }>()
const canvas = useTemplateRef('canvas')
const isVisible = useElementVisibility(canvas)
let chart: TraceChart | undefined

watchPostEffect(() => {
  if (!canvas.value || !isVisible.value) return
  chart ??= new TraceChart(canvas.value)
  chart.draw(props.draw())
})
onBeforeUnmount(() => chart?.destroy())
</script>

<template>
  <div class="trace-pane">
    <div class="row legend">
      <span class="swatch" :style="{ background: color }" />
      <span class="ellipsis" :title="title">{{ title }}</span>
      <span v-if="unit" class="muted">{{ unit }}</span>
      <span class="grow" />
      <span>{{ reading }}</span>
    </div>
    <div class="plot"><canvas ref="canvas" role="img" :aria-label="`Trace of ${title}`" /></div>
  </div>
</template>

<style scoped>
.trace-pane {
  display: flex;
  flex: 1 0 68px;
  flex-direction: column;
  max-height: 260px;
  border-bottom: 1px solid var(--line);
}
.legend {
  padding: 1px 4px 0 var(--axis-width);
  font-size: 11.5px;
  white-space: nowrap;
}
.plot {
  position: relative;
  flex: 1 1 0;
  min-height: 0;
}
</style>
