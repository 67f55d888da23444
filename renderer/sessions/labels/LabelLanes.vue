<script setup lang="ts">
import { computed } from 'vue'
import type { Label } from '../../../core/api/labels'
import { colorOf } from '../../ui/colors'
import { formatTime } from '../../ui/format'
import { placement } from '../../ui/traces/time-range'
import { useOpenSession } from '../store'
import { useLabels } from './store'

const open = useOpenSession()
const labeling = useLabels()
const lanes = computed(() => Map.groupBy(labeling.labels, ({ name }) => name))
const isInView = ({ startS, endS }: Label): boolean => endS >= open.view.fromS && startS <= open.view.toS
</script>

<template>
  <div v-for="[name, labels] in lanes" :key="name" class="lane" :style="{ '--color': colorOf(name) }">
    <span class="name ellipsis" :title="name">{{ name }}</span>
    <div class="track grow">
      <button
        v-for="label in labels.filter(isInView)"
        :key="label.id"
        :class="[label.polarity, { chosen: label.id === labeling.label?.id }]"
        :style="placement(open.view, label.startS, label.endS)"
        :aria-label="`${name}, ${label.polarity}, from ${formatTime(label.startS)}`"
        @pointerdown.stop
        @click="labeling.selectLabel(label)"
      >
        {{ label.polarity === 'positive' ? '+' : '−' }}
      </button>
    </div>
  </div>
  <p v-if="lanes.size === 0" class="lane muted hint">Drag across the traces to mark an example.</p>
</template>

<style scoped>
.lane {
  display: flex;
  flex: none;
  align-items: center;
  height: 24px;
  font-size: 11px;
}
.hint {
  padding-left: var(--axis-width);
}
.name {
  width: var(--axis-width);
  padding: 0 4px;
}
.track {
  position: relative;
  height: 18px;
  overflow: hidden;
}
.track button,
.track button:hover:enabled {
  position: absolute;
  min-width: 3px;
  height: 100%;
  min-height: 0;
  padding: 0;
  overflow: hidden;
  border: 1px solid var(--color);
  border-radius: 3px;
  background: color-mix(in srgb, var(--color) 45%, var(--canvas));
}
.track button.negative,
.track button.negative:hover:enabled {
  border-style: dashed;
  background: none;
}
.track .chosen {
  outline: 2px solid var(--text);
  outline-offset: -2px;
}
</style>
