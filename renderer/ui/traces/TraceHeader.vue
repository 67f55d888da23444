<script setup lang="ts">
import { Ruler, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import type { SessionEvent } from '../../../core/signals/batch'
import { formatNumber, formatTime } from '../format'
import { fractionOf, panned, type TimeRange, timeTicks } from './time-range'
import { explainMarks, tallyOfMarks } from './trace-marks'

const props = defineProps<{
  view: TimeRange
  marks: SessionEvent[]
  widthPx: number
  readAtS: number
  hoverS: number | null
  hasCursor: boolean
}>()
const secondS = defineModel<number | null>('secondS', { required: true })
const emit = defineEmits<{ 'update:view': [TimeRange]; seek: [timeS: number] }>()

const decimals = computed(() => Math.max(3, timeTicks(props.view, 10).decimals + 1))
const tally = computed(() => tallyOfMarks(props.marks))
const explanation = computed(() =>
  props.hoverS === null ? '' : explainMarks(props.marks, props.hoverS, props.view, props.widthPx),
)
let visitedS = -Infinity

function visitNextMark(): void {
  visitedS = (props.marks.find(({ timeS }) => timeS > visitedS) ?? props.marks[0]).timeS
  emit('update:view', panned(props.view, fractionOf(props.view, visitedS) - 0.5))
  emit('seek', visitedS)
}
</script>

<template>
  <div class="row trace-header">
    <slot />
    <button
      type="button"
      class="quiet"
      title="Place a second cursor here to measure differences in time and value. Alt+click places it anywhere."
      :aria-pressed="secondS !== null"
      @click="() => (secondS = secondS === null ? readAtS : null)"
    >
      <Ruler aria-hidden="true" />Second cursor
    </button>
    <span v-if="hasCursor">{{ formatTime(readAtS, decimals) }}</span>
    <span v-if="secondS !== null" class="muted">Δt {{ formatNumber(readAtS - secondS) }} s</span>
    <span class="grow ellipsis explanation" :title="explanation">{{ explanation }}</span>
    <button
      v-if="tally && !explanation"
      type="button"
      class="quiet tally"
      :title="`${tally}. Click to go to the next one.`"
      data-repeats
      @click="visitNextMark()"
    >
      <TriangleAlert aria-hidden="true" /><span class="ellipsis">{{ tally }}</span>
    </button>
  </div>
</template>

<style scoped>
.trace-header {
  flex: none;
  padding: 2px 6px;
  border-bottom: 1px solid var(--line);
  font-size: 11.5px;
  white-space: nowrap;
}
.explanation,
.tally {
  color: var(--warning);
}
.tally {
  max-width: 30%;
}
</style>
