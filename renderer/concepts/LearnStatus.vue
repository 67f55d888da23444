<script setup lang="ts">
import { computed } from 'vue'
import { shortageOfExamples } from '../../core/acorn/label-instances'
import type { ConceptEntry } from './store'

/** What stands between the labels and an up-to-date concept. */
const props = defineProps<{ entry: ConceptEntry }>()
const shortage = computed(() => shortageOfExamples(props.entry.name, props.entry.positives, props.entry.negatives))
</script>

<template>
  <p v-if="entry.problem" class="callout danger" role="alert">{{ entry.problem.message }} {{ entry.problem.remedy }}</p>
  <p v-else-if="shortage" class="callout">{{ shortage.message }} {{ shortage.remedy }}</p>
  <p v-if="entry.staleReason" class="callout warning" role="status">
    <strong>Stale.</strong> {{ entry.staleReason }} Press Learn to bring it up to date.
  </p>
</template>
