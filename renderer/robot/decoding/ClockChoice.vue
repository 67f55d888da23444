<script setup lang="ts">
import { computed } from 'vue'
import type { Channel } from '../../../core/signals/channel'
import type { ClockUnit } from '../../../core/wire/board-clock'
import type { DecodeSettings } from '../../../core/wire/settings'

const UNITS: Record<ClockUnit, string> = { s: 'seconds', ms: 'milliseconds', us: 'microseconds' }
const HINTS = {
  detect: 'A channel such as millis or t is used as the clock if it follows real time.',
  host: 'Rows that arrive together get estimated times.',
}

const props = defineProps<{ sources: Channel[] }>()
const clock = defineModel<DecodeSettings['clock']>({ required: true })

const chosen = computed(() => (typeof clock.value === 'object' ? clock.value : undefined))
const names = computed(() => {
  const numeric = props.sources.filter(({ kind }) => kind === 'number').map(({ name }) => name)
  return new Set(chosen.value ? [...numeric, chosen.value.source] : numeric)
})
/** A channel's name follows a colon, so that a channel may be called `host`. */
const choice = computed({
  get: () => (typeof clock.value === 'object' ? `:${clock.value.source}` : clock.value),
  set: (value: string) => {
    if (value === 'detect' || value === 'host') clock.value = value
    else clock.value = { source: value.slice(1), unit: /micros|us$/i.test(value) ? 'us' : 'ms' }
  },
})
const unit = computed({
  get: () => chosen.value?.unit ?? 'ms',
  set: (value: ClockUnit) => chosen.value && (clock.value = { ...chosen.value, unit: value }),
})
</script>

<template>
  <div class="row">
    <select v-model="choice" aria-label="Timestamps">
      <option value="detect">Detect the board’s clock</option>
      <option value="host">Time of arrival</option>
      <option v-for="name in names" :key="name" :value="`:${name}`">From the channel {{ name }}</option>
    </select>
    <span v-if="typeof clock === 'string'" class="muted">{{ HINTS[clock] }}</span>
    <select v-else v-model="unit" aria-label="Unit of the clock">
      <option v-for="(title, key) in UNITS" :key="key" :value="key">in {{ title }}</option>
    </select>
  </div>
</template>

<style scoped>
select {
  flex: none;
  max-width: 240px;
}
</style>
