<script setup lang="ts">
import { Ruler, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { call } from '../api'
import { formatNumber, formatTime } from '../format'
import { useQuery } from '../use-query'
import { fractionOf, panned, type TimeRange, timeTicks } from './time-range'
import { explainMarks, rangeNear, tallyText } from './trace-marks'

const props = defineProps<{
  view: TimeRange
  /** Null is the live stream. */
  sessionId: string | null
  /** The end of the rows so far. The marks are counted again as it grows. */
  reachedS: number
  widthPx: number
  readAtS: number
  hoverS: number | null
  hasCursor: boolean
}>()
const secondS = defineModel<number | null>('secondS', { required: true })
const emit = defineEmits<{ 'update:view': [TimeRange]; seek: [timeS: number] }>()

const decimals = computed(() => Math.max(3, timeTicks(props.view, 10).decimals + 1))
const all = useQuery(
  ['sessions'],
  () => {
    void props.reachedS
    return call('traces.tally', { sessionId: props.sessionId })
  },
  [],
).data
const near = useQuery(
  ['sessions'],
  () => {
    if (props.hoverS === null || all.value.length === 0) return []
    const range = rangeNear(props.hoverS, props.view, props.widthPx)
    return call('traces.tally', { sessionId: props.sessionId, range })
  },
  [],
).data
const tally = computed(() => tallyText(all.value))
const explanation = computed(() => (props.hoverS === null ? '' : explainMarks(near.value)))
let visitedS: number | null = null

async function visitNextMark(): Promise<void> {
  const markAfter = (afterS: number | null): Promise<number | null> =>
    call('traces.nextMark', { sessionId: props.sessionId, afterS })
  visitedS = (await markAfter(visitedS)) ?? (await markAfter(null))
  if (visitedS === null) return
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
