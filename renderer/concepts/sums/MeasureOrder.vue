<script setup lang="ts">
import type { Concept } from '../../../core/concepts/concept'
import { describeTerm } from '../../../core/concepts/explaining/measure-wording'
import { describeConcept } from '../../../core/concepts/rule'

/** The search behind weighted sums, which is a line and no tree. */
defineProps<{ concept: Concept }>()
</script>

<template>
  <p>
    {{ describeConcept(concept).summary.at(-1) }}
    <span class="muted">They were chosen in this order. Each was the most useful addition to those before it.</span>
  </p>
  <ol aria-label="Features in the order chosen">
    <li v-for="({ formula, sensor }, index) in concept.usual" :key="index">
      {{ sensor?.name ?? describeTerm(concept, formula).name }}
    </li>
  </ol>
</template>

<style scoped>
ol {
  margin: 0;
  padding-left: 28px;
  list-style: decimal;
}
</style>
