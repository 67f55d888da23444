<script setup lang="ts">
import { shallowRef } from 'vue'
import { NO_FACTS } from '../../../core/memory/inspection/wording'
import { plainWords } from '../../../core/words/terms'
import FactDialog from './FactDialog.vue'

/** Facts in words, each of which opens what it looks like. */
defineProps<{ facts: string[]; label: string }>()
const opened = shallowRef<string | null>(null)
</script>

<template>
  <ul class="chips" :aria-label="label">
    <li v-for="fact in facts" :key="fact">
      <button type="button" title="Show what the words in this fact mean" @click="opened = fact">
        {{ plainWords(fact) }}
      </button>
    </li>
    <li v-if="facts.length === 0" class="muted">{{ NO_FACTS }}</li>
  </ul>
  <FactDialog v-if="opened !== null" :fact="opened" @close="opened = null" />
</template>

<style scoped>
li > button {
  height: auto;
  min-height: 0;
  padding: 0;
  border: 0;
  background: none;
  font: inherit;
  text-align: start;
  white-space: normal;
}
li:hover {
  color: var(--accent);
}
</style>
