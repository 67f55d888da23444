<script setup lang="ts">
import { Activity, Lightbulb, Trash2 } from '@lucide/vue'
import { computed, watch } from 'vue'
import { mistakesByLabel } from '../../core/concepts/figures/concept-figure'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import { call } from '../ui/api'
import EmptyState from '../ui/EmptyState.vue'
import IconButton from '../ui/IconButton.vue'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import TabStrip from '../ui/TabStrip.vue'
import { useQuery } from '../ui/use-query'
import AccuracyView from './evaluation/AccuracyView.vue'
import CurvesView from './evaluation/CurvesView.vue'
import ExportConceptMenu from './ExportConceptMenu.vue'
import WhyPanel from './explaining/WhyPanel.vue'
import HeldOutNote from './HeldOutNote.vue'
import ProposeButton from './lanes/ProposeButton.vue'
import LearnButton from './LearnButton.vue'
import LearnStatus from './LearnStatus.vue'
import MistakesView from './MistakesView.vue'
import RuleView from './RuleView.vue'
import SearchTree from './SearchTree.vue'
import SensorsPanel from './sensors/SensorsPanel.vue'
import { CONCEPT_TABS, planOf, type ConceptEntry, useConcepts } from './store'
import MeasureOrder from './sums/MeasureOrder.vue'
import VersionsView from './VersionsView.vue'
import { versionTitle } from './wording'

const props = defineProps<{ entry: ConceptEntry }>()
const concepts = useConcepts()
const lab = useLab()
const navigation = useNavigation()

/** A version that is being looked at in place of the one in use. */
const earlier = defineModel<StoredConcept | null>('earlier', { required: true })
watch(
  () => props.entry.stored?.id,
  () => (earlier.value = null),
  { immediate: true },
)
const chosen = computed(() => earlier.value ?? props.entry.stored)
const plan = computed(() => (earlier.value ? planOf(props.entry.name, earlier.value) : props.entry.plan))

/** A concept and its instances change together, since its bounds and mistakes are indices into them. */
const { data: shown } = useQuery(
  [],
  async () => {
    const stored = chosen.value
    return (
      stored && {
        id: stored.id,
        concept: stored.concept,
        instances: await call('concepts.instances', { id: stored.id }),
      }
    )
  },
  null,
)
const mistakeCount = computed(() => (shown.value ? mistakesByLabel(shown.value.instances).length : 0))
</script>

<template>
  <div class="toolbar">
    <h2 class="ellipsis">{{ entry.name }}</h2>
    <span class="grow muted ellipsis">{{ chosen && versionTitle(chosen) }}</span>
    <template v-if="chosen">
      <ProposeButton v-if="!earlier" :stored="chosen" />
      <slot v-if="!earlier" name="actions" />
      <ExportConceptMenu :stored="chosen" />
      <IconButton
        :icon="Trash2"
        label="Delete the concept"
        :disabled="lab.isReadOnly"
        @click="call('concepts.delete', { name: entry.name })"
      />
    </template>
    <LearnButton :entry="entry" />
  </div>
  <TabStrip v-model="concepts.tab" label="Concept" :tabs="CONCEPT_TABS" :counts="{ Mistakes: mistakeCount }" />
  <div :key="concepts.tab" class="grow column page" tabindex="0" role="tabpanel" :aria-label="concepts.tab">
    <div v-if="earlier" class="row callout" role="status">
      <span class="grow">You are viewing an earlier version, which is not in use.</span>
      <button type="button" :disabled="lab.isReadOnly" @click="concepts.restore(earlier)">Restore</button>
      <button type="button" @click="earlier = null">Back to the latest</button>
    </div>
    <LearnStatus v-else :entry="entry" />
    <HeldOutNote v-if="chosen && !['Accuracy', 'Learning curves'].includes(concepts.tab)" :concept="chosen.concept" />
    <AccuracyView v-if="concepts.tab === 'Accuracy'" :plan="plan" />
    <CurvesView v-else-if="concepts.tab === 'Learning curves'" :plan="plan" />
    <SensorsPanel v-else-if="concepts.tab === 'Derived sensors'" />
    <EmptyState v-else-if="!chosen || !entry.stored" :icon="Lightbulb" title="Not learned yet">
      Press Learn to find a rule that separates
      {{ entry.classes ? 'these classes from each other' : 'the positive examples from the negative ones' }}. After
      that, the rule is updated whenever your labels change.
      <template #actions>
        <button type="button" @click="navigation.workspace = 'sessions'">
          <Activity aria-hidden="true" />Mark more examples
        </button>
      </template>
    </EmptyState>
    <VersionsView
      v-else-if="concepts.tab === 'Versions'"
      :shown="chosen"
      :current-id="entry.stored.id"
      @view="earlier = $event.id === entry.stored.id ? null : $event"
    />
    <MeasureOrder v-else-if="concepts.tab === 'Search' && chosen.concept.usual" :concept="chosen.concept" />
    <SearchTree v-else-if="concepts.tab === 'Search'" :concept="chosen.concept" />
    <p v-else-if="concepts.tab === 'Mistakes' && chosen.origin === 'imported'">
      This concept came from a file, so there are no training examples to check it on.
    </p>
    <MistakesView v-else-if="shown && concepts.tab === 'Mistakes'" v-bind="shown" @test="concepts.tab = 'Accuracy'" />
    <RuleView v-else-if="shown" v-bind="shown" />
  </div>
  <WhyPanel />
</template>

<style scoped>
.page {
  min-height: 0;
  padding: 10px 14px;
  overflow-y: auto;
  outline-offset: -2px;
}
</style>
