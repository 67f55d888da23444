<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, onUnmounted } from 'vue'
import { formatNumber, formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { usePlaces } from '../use-places'
import ReasonList from './ReasonList.vue'
import { useWhy } from './why-store'

/** It lies over the side panel and is no dialog, so that the traces and STOP stay within reach. */
const why = useWhy()
const { describe } = usePlaces()
const explanation = computed(() => why.shown?.explanation)
const place = computed(() => {
  const { sessionId, startS, endS } = why.shown!.question
  return sessionId === null ? `Live, ${formatTime(startS)}` : describe({ sessionId, startS, endS })
})
onUnmounted(why.close)
</script>

<template>
  <Teleport to="body">
    <section v-if="why.shown" class="column why" aria-label="Why this prediction" tabindex="0">
      <div class="row">
        <h2>Why?</h2>
        <span class="grow muted ellipsis">{{ place }}</span>
        <IconButton :icon="X" label="Close the explanation" @click="why.close" />
      </div>
      <p role="status">{{ explanation?.sentences.join(' ') ?? 'Measuring…' }}</p>
      <template v-if="explanation?.reasons.length">
        <p class="muted">
          Each feature is evidence for one of the two classes. The total is
          {{ Math.abs(explanation.lead).toFixed(1) }} (log odds) in favour of
          {{ explanation.classNames[Number(explanation.lead < 0)] }}.
        </p>
        <ReasonList :explanation="explanation" />
      </template>
      <table v-else-if="explanation?.checks.length" aria-label="Conditions">
        <thead>
          <tr>
            <th>Class</th>
            <th>Condition</th>
            <th class="number">Value here</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ className, condition, value, unit, isMet }, index) in explanation.checks" :key="index">
            <td>{{ className }}</td>
            <td class="condition">{{ condition }}</td>
            <td class="number" :class="isMet ? 'met' : 'unmet'">
              {{ formatNumber(value) }} {{ unit }}<br />{{ isMet ? 'met' : 'not met' }}
            </td>
          </tr>
        </tbody>
      </table>
    </section>
  </Teleport>
</template>

<style scoped>
.why {
  position: fixed;
  z-index: 5;
  top: 80px;
  right: 4px;
  width: 284px;
  max-height: calc(100vh - 110px);
  padding: 4px 10px 10px;
  overflow-y: auto;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--raised);
  box-shadow: var(--shadow);
}
.condition {
  overflow-wrap: anywhere;
}
td.number {
  white-space: nowrap;
}
.met {
  color: var(--accent);
}
.unmet {
  color: var(--danger);
}
</style>
