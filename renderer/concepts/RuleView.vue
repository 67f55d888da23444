<script setup lang="ts">
import { computed } from 'vue'
import type { Concept } from '../../core/concepts/concept'
import { describeHeldOut } from '../../core/concepts/held-out-wording'
import { describeConcept, describeNotes } from '../../core/concepts/rule'
import type { ConceptInstances } from '../../core/concepts/stored-concept'
import ConceptRule from './ConceptRule.vue'
import RegionsPlot from './RegionsPlot.vue'
import ShapeGallery from './sums/ShapeGallery.vue'
import SumsTable from './sums/SumsTable.vue'

const props = defineProps<{ id: string; concept: Concept; instances: ConceptInstances }>()
/** The held-out accuracy stands above every tab. */
const summary = computed(() => {
  const above = describeHeldOut(props.concept)
  const sentences = describeConcept(props.concept).summary
  return sentences.filter((sentence) => !above.includes(sentence)).join(' ')
})
</script>

<template>
  <div class="words" tabindex="0" role="region" aria-label="Rule and notes">
    <ConceptRule :concept="concept" :places="instances.places" :max-regions="10" />
    <p class="muted">{{ summary }}</p>
    <p v-for="note in describeNotes(concept)" :key="note" class="callout">{{ note }}</p>
  </div>
  <RegionsPlot v-if="instances.labelled.length > 0" :concept="concept" :instances="instances" />
  <template v-if="concept.usual">
    <SumsTable :concept="concept" :places="instances.places" />
    <ShapeGallery :concept-id="id" />
  </template>
</template>

<style scoped>
.words {
  flex: none;
  max-height: 46%;
  overflow-y: auto;
}
.callout {
  margin-top: 4px;
}
</style>
