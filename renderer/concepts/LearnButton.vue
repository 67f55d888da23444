<script setup lang="ts">
import { Lightbulb } from '@lucide/vue'
import { useLab } from '../ui/lab-store'
import { type ConceptEntry, useConcepts } from './store'

defineProps<{ entry: ConceptEntry }>()
const concepts = useConcepts()
const lab = useLab()
</script>

<template>
  <!-- While it works it is not disabled, which would take the keyboard's focus away. -->
  <button
    type="button"
    :class="{ primary: !entry.stored || entry.staleReason }"
    :disabled="lab.isReadOnly"
    :aria-busy="entry.isLearning"
    @click="concepts.learn(entry.name)"
  >
    <Lightbulb aria-hidden="true" />{{ entry.isLearning ? 'Learning…' : 'Learn' }}
  </button>
</template>
