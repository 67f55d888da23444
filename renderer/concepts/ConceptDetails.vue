<script setup lang="ts">
import { computed } from 'vue'
import { describeConcept } from '../../core/acorn/rule'
import type { StoredConcept } from '../../core/api/concepts'
import { formatDate } from '../ui/format'
import ConceptRule from './ConceptRule.vue'

const SUMMARY_NAMES = { first: 'First reading', mean: 'Mean', value: 'Value' }

const props = defineProps<{ stored: StoredConcept }>()
const rule = computed(() => describeConcept(props.stored.concept))
</script>

<template>
  <ConceptRule :rule="rule" :max-regions="50" />
  <p v-for="note in stored.concept.notes" :key="note" class="callout warning">{{ note }}</p>
  <h3>How it was learned</h3>
  <p>{{ rule.summary.join(' ') }}</p>
  <p class="muted">{{ formatDate(stored.learnedAt) }} · seed {{ stored.concept.settings.seed }}</p>
  <table aria-label="Inputs">
    <thead>
      <tr>
        <th>Channel</th>
        <th>Taken from each label</th>
        <th>Unit</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ name, channel, summary, unit } in stored.concept.recipe.inputs" :key="name">
        <td>{{ channel }}</td>
        <td>{{ SUMMARY_NAMES[summary] }}</td>
        <td>{{ unit || '–' }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
h3 {
  margin-top: 12px;
}
</style>
