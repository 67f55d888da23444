<script setup lang="ts">
import type { SessionEvent } from '../../../core/signals/batch'
import { placement, type TimeRange } from './time-range'

/** More lines than this would hide the traces, so they shrink to a band along the top. */
const MAX_FULL_HEIGHT_MARKS = 50

/** Gaps, reboots and losses, over a positioned parent that spans the view. */
defineProps<{ marks: SessionEvent[]; view: TimeRange }>()
</script>

<template>
  <div
    v-for="(mark, index) in marks"
    :key="index"
    class="mark"
    :class="{ short: marks.length > MAX_FULL_HEIGHT_MARKS }"
    :style="placement(view, mark.timeS, mark.timeS + (mark.durationS ?? 0))"
  />
</template>

<style scoped>
.mark {
  position: absolute;
  min-width: 1px;
  height: 100%;
  /* Keeps a mark at the very end, as after a kill, inside the plot. */
  margin-left: -1px;
  border-left: 1px dashed var(--warning);
  background: color-mix(in srgb, var(--warning) 12%, transparent);
}
.short {
  max-height: 4px;
}
</style>
