<script setup lang="ts">
import { computed } from 'vue'
import { formatTime } from '../format'
import { fractionOf, timeTicks, type TimeRange } from './time-range'

const DIGIT_WIDTH_PX = 7

const props = defineProps<{ view: TimeRange; widthPx: number }>()
const ticks = computed(() => timeTicks(props.view, props.widthPx / 90))

/** Empty where the right edge would cut it off. */
function tickText(timeS: number): string {
  const text = formatTime(timeS, ticks.value.decimals)
  return (1 - fractionOf(props.view, timeS)) * props.widthPx < text.length * DIGIT_WIDTH_PX ? '' : text
}
</script>

<template>
  <div class="ruler muted" aria-hidden="true">
    <span class="unit">min:s</span>
    <div class="ticks grow">
      <span v-for="(timeS, index) in ticks.timesS" :key="index" :style="{ left: `${fractionOf(view, timeS) * 100}%` }">
        {{ tickText(timeS) }}
      </span>
    </div>
  </div>
</template>

<style scoped>
.ruler {
  display: flex;
  flex: none;
  height: 20px;
  font-size: 10.5px;
  line-height: 18px;
}
.unit {
  width: var(--axis-width);
  padding-right: 6px;
  text-align: right;
}
.ticks {
  position: relative;
  overflow: hidden;
}
.ticks span {
  position: absolute;
  height: 18px;
  padding-left: 3px;
  border-left: 1px solid var(--line-strong);
}
</style>
