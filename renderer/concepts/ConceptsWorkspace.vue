<script setup lang="ts">
import { Activity, Lightbulb, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { call } from '../ui/api'
import EmptyState from '../ui/EmptyState.vue'
import IconButton from '../ui/IconButton.vue'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import PanelSection from '../ui/PanelSection.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import ConceptDetails from './ConceptDetails.vue'
import LearnButton from './LearnButton.vue'
import LearnStatus from './LearnStatus.vue'
import SettingsPanel from './SettingsPanel.vue'
import { useConcepts } from './store'

const concepts = useConcepts()
const lab = useLab()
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
    <div class="toolbar">
      <h2 class="grow ellipsis">{{ entry.name }}</h2>
      <IconButton
        v-if="entry.stored"
        :icon="Trash2"
        label="Delete the concept"
        :disabled="lab.isReadOnly"
        @click="call('concepts.delete', { name: entry.name })"
      />
      <LearnButton :entry="entry" />
    </div>
    <div class="grow scroller" tabindex="0" role="region" aria-label="Concept">
      <div class="column page">
        <LearnStatus :entry="entry" />
        <ConceptDetails v-if="entry.stored" :stored="entry.stored" />
        <EmptyState v-else :icon="Lightbulb" title="Not learned yet">
          Press Learn to find a rule that holds in the positive examples and in none of the negative ones.
          <template #actions>
            <button type="button" @click="navigation.workspace = 'sessions'">
              <Activity aria-hidden="true" />Mark more examples
            </button>
          </template>
        </EmptyState>
      </div>
    </div>
    <template #inspector>
      <SettingsPanel
        :key="entry.name"
        :settings="entry.settings"
        @change="concepts.changeSettings(entry.name, $event)"
      />
    </template>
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
.scroller {
  overflow-y: auto;
}
.page {
  max-width: 820px;
  min-height: 100%;
  margin: 0 auto;
  padding: 14px 16px;
}
</style>
