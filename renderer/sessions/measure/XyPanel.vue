<script setup lang="ts">
import { refThrottled } from '@vueuse/core'
import { computed, ref } from 'vue'
import type { Figure, FigureSeries } from '../../../core/figures/figure'
import type { Channel } from '../../../core/signals/channel'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import FigurePlot from '../../ui/figures/FigurePlot.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useOpenSession } from '../store'
import { useCursorReadings } from '../use-cursor-readings'
import { useMeasure } from './use-measure'

/** The whole figure is drawn anew for the cursor's point. */
const CURSOR_INTERVAL_MS = 150

/** `channels` are numeric, and at least two. */
const props = defineProps<{ channels: Channel[] }>()
const open = useOpenSession()
const axes = ref(props.channels.slice(0, 2).map(({ name }) => name))
const { result, isBusy, retry } = useMeasure(
  () => [...axes.value],
  (query) => call('sessions.xy', query),
)
const readings = refThrottled(useCursorReadings(), CURSOR_INTERVAL_MS)

function titleOf(wanted: string): string {
  const unit = props.channels.find(({ name }) => name === wanted)?.unit
  return unit ? `${wanted} (${unit})` : wanted
}

const figure = computed<Figure | null>(() => {
  if (!result.value) return null
  const { channels } = result.value.query
  const [x, y] = channels.map(
    (wanted) => readings.value[open.session?.channels.findIndex(({ name }) => name === wanted) ?? -1],
  )
  const atCursor = typeof x === 'number' && typeof y === 'number' ? [{ x, y }] : []
  const series: FigureSeries[] = [
    { name: 'Cursor', color: 1, style: 'crosses', points: atCursor },
    { name: 'Samples', color: 0, style: 'dots', points: result.value.value.points },
  ]
  return {
    title: `${channels[1]} by ${channels[0]}`,
    x: { title: titleOf(channels[0]) },
    panels: [{ y: { title: titleOf(channels[1]) }, series }],
  }
})
</script>

<template>
  <PanelSection title="XY view">
    <div class="row">
      <label v-for="(axis, index) in ['X', 'Y']" :key="axis" class="row grow">
        {{ axis }}
        <select v-model="axes[index]" class="grow" :aria-label="`${axis} channel`">
          <option v-for="{ name } in channels" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
    </div>
    <template v-if="figure && result">
      <FigurePlot :figure="figure" :height-px="280" :style="{ opacity: isBusy ? 0.5 : 1 }" />
      <p class="muted">
        {{ counted(result.value.pairCount, 'pair') }} in the {{ open.selection ? 'selection' : 'view' }}
        <template v-if="result.value.points.length < result.value.pairCount">
          · {{ result.value.points.length.toLocaleString() }} are drawn, including the extremes
        </template>
      </p>
    </template>
    <p v-else-if="isBusy" class="muted">Plotting…</p>
    <button v-else @click="retry()">Plot</button>
  </PanelSection>
</template>
