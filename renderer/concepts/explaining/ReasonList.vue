<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Explanation } from '../../../core/concepts/explaining/explanation'
import { greatest } from '../../../core/statistics'
import { counted } from '../../../core/wording'
import { formatNumber } from '../../ui/format'
import ShapePlot from './ShapePlot.vue'

const FIRST_REASONS = 6

const props = defineProps<{ explanation: Explanation }>()
const showsAll = ref(false)
const reasons = computed(() => props.explanation.reasons.slice(0, showsAll.value ? undefined : FIRST_REASONS))
const strongest = computed(() => greatest(props.explanation.reasons.map(({ push }) => Math.abs(push))) || 1)
/** Likenesses crowd just under 1. */
const digitsOf = (form: string): number => (form === 'distance' ? 4 : 3)
</script>

<template>
  <ul class="column" aria-label="Features">
    <li v-for="{ name, sensorName, unit, form, value, typical, push, isUnusual } in reasons" :key="name">
      <div class="row">
        <span class="grow" :title="sensorName && name">{{ sensorName ?? name }}</span>
        <strong>{{ formatNumber(value, digitsOf(form)) }} {{ unit }}</strong>
      </div>
      <div class="row small" :class="push < 0 ? 'against' : 'for'">
        <span class="track"><span :style="{ width: `${(100 * Math.abs(push)) / strongest}%` }" /></span>
        <span class="grow ellipsis"
          >{{ Math.abs(push).toFixed(1) }} in favour of {{ explanation.classNames[Number(push < 0)] }}</span
        >
      </div>
      <span v-if="isUnusual" class="badge warning">Outside the range seen in training</span>
      <p v-if="!typical.some(Number.isNaN)" class="muted small">
        Usually {{ formatNumber(typical[0], digitsOf(form)) }} in {{ explanation.classNames[0] }}, and
        {{ formatNumber(typical[1], digitsOf(form)) }} in {{ explanation.classNames[1] }}.
      </p>
      <ShapePlot v-if="explanation.overlays.has(name)" :overlay="explanation.overlays.get(name)!" />
    </li>
  </ul>
  <button v-if="reasons.length < explanation.reasons.length" type="button" class="quiet" @click="showsAll = true">
    Show {{ counted(explanation.reasons.length - reasons.length, 'weaker feature') }}
  </button>
</template>

<style scoped>
li {
  padding-top: 5px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
strong {
  flex: none;
}
.small {
  font-size: 11.5px;
}
.for {
  color: var(--accent);
}
.against {
  color: var(--danger);
}
.track {
  flex: none;
  width: 60px;
  height: 6px;
  background: var(--hover);
}
.track > * {
  display: block;
  height: 100%;
  background: currentcolor;
}
</style>
