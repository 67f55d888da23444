<script setup lang="ts">
import { computed, onWatcherCleanup, useTemplateRef, watchPostEffect } from 'vue'
import { legendOf, type Figure } from '../../../core/figures/figure'
import { paletteColor } from '../colors'
import ExportFigureButton from './ExportFigureButton.vue'
import { drawPanel } from './panel-chart'

/** Any plot but the traces. Keep `figure` out of deep reactivity. */
const { figure, heightPx = 220 } = defineProps<{ figure: Figure; heightPx?: number }>()
const emit = defineEmits<{ pick: [at: { panel: number; series: number; point: number }] }>()
const root = useTemplateRef('root')
const GLYPHS = { line: '━', dashed: '┅', dots: '●', rings: '○', crosses: '✕' }
const legend = computed(() => legendOf(figure))

watchPostEffect(() => {
  const charts = [...(root.value?.querySelectorAll('canvas') ?? [])].map((canvas, panel) =>
    drawPanel(canvas, figure.x, figure.panels[panel], (series, point) => emit('pick', { panel, series, point })),
  )
  onWatcherCleanup(() => charts.forEach((chart) => chart.destroy()))
})
</script>

<template>
  <figure ref="root">
    <figcaption class="row">
      <h3 class="grow ellipsis" :title="figure.title">{{ figure.title }}</h3>
      <slot name="actions" />
      <ExportFigureButton :figure="() => figure" />
    </figcaption>
    <ul v-if="legend.length > 0" class="row legend">
      <li v-for="{ name, color, style } in legend" :key="name">
        <span :style="{ color: paletteColor(color) }" aria-hidden="true">{{ GLYPHS[style] }}</span> {{ name }}
      </li>
    </ul>
    <div v-for="(panel, index) in figure.panels" :key="index" class="panel" :style="{ height: `${heightPx}px` }">
      <canvas role="img" :aria-label="`${figure.title}: ${panel.y.title} by ${figure.x.title}`" />
    </div>
  </figure>
</template>

<style scoped>
figure {
  min-width: 0;
  margin: 0;
}
figcaption {
  min-height: var(--control-height);
}
.legend {
  flex-wrap: wrap;
  gap: 0 12px;
  font-size: 11.5px;
}
.panel {
  position: relative;
}
</style>
