<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import FromConceptButton from '../behaviours/from-concept/FromConceptButton.vue'
import MakeClassSetButton from '../concepts/class-sets/MakeClassSetButton.vue'
import ConceptPage from '../concepts/ConceptPage.vue'
import NoLabels from '../concepts/NoLabels.vue'
import PlanPanels from '../concepts/PlanPanels.vue'
import { planOf, useConcepts } from '../concepts/store'
import { examplesText } from '../concepts/wording'
import PerformButton from '../perform/PerformButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'

const concepts = useConcepts()
const entry = computed(
  () => concepts.entries.find(({ name }) => name === concepts.selectedName) ?? concepts.entries.at(0),
)
/** A version that is being looked at in place of the one in use. */
const earlier = shallowRef<StoredConcept | null>(null)
</script>

<template>
  <WorkspaceLayout v-if="entry" name="concepts">
    <template #list>
      <PanelSection title="Concepts">
        <template #actions><MakeClassSetButton /></template>
        <ul>
          <li v-for="each in concepts.entries" :key="each.name">
            <button
              type="button"
              class="list-item"
              :aria-current="each.name === entry.name"
              @click="concepts.selectedName = each.name"
            >
              <span class="row">
                <span class="grow ellipsis" :title="each.name">{{ each.name }}</span>
                <span v-if="each.stored" class="badge" :class="{ warning: each.staleReason }">{{
                  each.staleReason ? 'out of date' : 'learned'
                }}</span>
              </span>
              <span class="muted ellipsis">{{ examplesText(each) }}</span>
            </button>
          </li>
        </ul>
      </PanelSection>
    </template>
    <ConceptPage :key="entry.name" v-model:earlier="earlier" :entry="entry"
      ><template #actions
        ><PerformButton v-if="!entry.classes" :name="entry.name" /><FromConceptButton
          v-if="entry.stored?.concept.otherwise === null"
          :stored="entry.stored" /></template
    ></ConceptPage>
    <template #inspector>
      <fieldset :disabled="earlier !== null">
        <PlanPanels :key="earlier?.id ?? entry.name" :plan="earlier ? planOf(entry.name, earlier) : entry.plan" />
      </fieldset>
    </template>
  </WorkspaceLayout>
  <NoLabels v-else-if="concepts.isLoaded" />
</template>

<style scoped>
fieldset {
  display: contents;
}
</style>
