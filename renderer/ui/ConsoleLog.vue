<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import type { SessionEvent } from '../../core/signals/batch'
import { formatTime } from './format'

const props = defineProps<{ events: SessionEvent[] }>()
const log = useTemplateRef('log')
let isFollowing = true

function noteScroll(): void {
  const { scrollTop, clientHeight, scrollHeight } = log.value!
  isFollowing = scrollTop + clientHeight >= scrollHeight - 8
}

watch([() => props.events, log], () => isFollowing && log.value?.scrollTo(0, log.value.scrollHeight), { flush: 'post' })
</script>

<template>
  <div ref="log" class="console mono" role="log" aria-label="Console" tabindex="0" @scroll="noteScroll">
    <p v-if="events.length === 0" class="muted">Lines that are not data appear here.</p>
    <p v-for="(event, index) in events" :key="index" :class="{ mark: event.kind !== 'console' }">
      <span class="muted">{{ formatTime(event.timeS) }}</span>
      <span>{{ event.text }}</span>
    </p>
  </div>
</template>

<style scoped>
.console {
  flex: 1 1 0;
  min-height: 72px;
  padding: 4px 6px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
p {
  display: grid;
  grid-auto-flow: column;
  justify-content: start;
  gap: 8px;
}
span + span {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.mark {
  color: var(--warning);
}
</style>
