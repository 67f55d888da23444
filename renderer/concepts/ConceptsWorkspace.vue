<script setup lang="ts">
import { Activity, Lightbulb } from '@lucide/vue'
import { computed } from 'vue'
import EmptyState from '../ui/EmptyState.vue'
import { useNavigation } from '../ui/navigation'
import PanelSection from '../ui/PanelSection.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import ConceptPage from './ConceptPage.vue'
import PlanPanels from './PlanPanels.vue'
import { useConcepts } from './store'

const concepts = useConcepts()
const navigation = useNavigation()
const entry = computed(
  () => concepts.entries.find(({ name }) => name === concepts.selectedName) ?? concepts.entries.at(0),
)
</script>

<template>
  <WorkspaceLayout v-if="entry" name="concepts">
    <template #list>
      <PanelSection title="Label names">
        <ul>
          <li v-for="{ name, positives, negatives, stored, staleReason } in concepts.entries" :key="name">
            <button
              type="button"
              class="list-item"
              :aria-current="name === entry.name"
              @click="concepts.selectedName = name"
            >
              <span class="row">
                <span class="grow ellipsis" :title="name">{{ name }}</span>
                <span v-if="stored" class="badge" :class="{ warning: staleReason }">{{
                  staleReason ? 'stale' : 'learned'
                }}</span>
              </span>
              <span class="muted ellipsis">{{ positives }} positive · {{ negatives }} negative</span>
            </button>
          </li>
        </ul>
      </PanelSection>
    </template>
    <ConceptPage :key="entry.name" :entry="entry" />
    <template #inspector><PlanPanels :key="entry.name" :plan="entry.plan" /></template>
  </WorkspaceLayout>
  <div v-else class="column whole">
    <EmptyState v-if="concepts.isLoaded" :icon="Lightbulb" title="Nothing to learn from yet">
      A concept is learned from labels. In a session, drag out some intervals and mark them as positive and negative
      examples of a name.
      <template #actions>
        <button type="button" class="primary" @click="navigation.workspace = 'sessions'">
          <Activity aria-hidden="true" />Go to Sessions
        </button>
      </template>
    </EmptyState>
  </div>
</template>

<style scoped>
.whole {
  height: 100%;
}
</style>
