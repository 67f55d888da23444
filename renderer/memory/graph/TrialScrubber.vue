<script setup lang="ts">
import { History } from '@lucide/vue'
import { computed } from 'vue'
import { useMemories } from '../memories-store'

const memories = useMemories()
const trialCount = computed(() => memories.current?.trialCount ?? 0)
const trial = computed({
  get: () => memories.trial ?? trialCount.value,
  set: (value) => (memories.trial = value < trialCount.value ? value : null),
})
</script>

<template>
  <div class="toolbar scrubber" :class="{ past: memories.trial !== null }">
    <History aria-hidden="true" />
    <input
      class="grow"
      @input="trial = ($event.target as HTMLInputElement).valueAsNumber"
      type="range"
      :max="trialCount"
      :value="trial"
      :disabled="trialCount === 0"
      aria-label="Show the memory as it was after this trial"
    />
    <span class="caption">
      After trial {{ trial }}{{ memories.trial === null ? '' : ` of ${trialCount} (read-only)` }}
    </span>
    <button type="button" :disabled="memories.trial === null" @click="memories.trial = null">Latest</button>
  </div>
</template>

<style scoped>
.scrubber {
  border-top: 1px solid var(--line);
  border-bottom: 0;
}
.past {
  background: var(--warning-soft);
}
.caption {
  width: 215px;
  white-space: nowrap;
  text-align: right;
}
</style>
