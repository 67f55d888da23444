<script setup lang="ts">
import { Combine, Plus, Table2, Workflow } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { counted } from '../../../core/wording'
import EmptyState from '../../ui/EmptyState.vue'
import IconButton from '../../ui/IconButton.vue'
import { useAgent } from '../agent-store'
import { addStateForm } from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import MemoryReplayBar from '../robot/MemoryReplayBar.vue'
import GeneralizeDialog from './GeneralizeDialog.vue'
import GraphCanvas from './GraphCanvas.vue'
import GraphLegend from './GraphLegend.vue'
import MacroTable from './MacroTable.vue'
import StateTable from './StateTable.vue'
import TrialScrubber from './TrialScrubber.vue'

const [memories, editor, agent] = [useMemories(), useEditor(), useAgent()]
const search = ref('')
const table = ref<'states' | 'macros' | null>(null)
const isGeneralizing = ref(false)
const stateCount = computed(() => memories.overview?.stateCount)
const toggle = (wanted: 'states' | 'macros'): void => void (table.value = table.value === wanted ? null : wanted)
watch(search, () => (table.value = 'states'))
</script>

<template>
  <div class="toolbar">
    <select v-model="editor.scopeKind" aria-label="Show">
      <option value="best-paths">Best paths</option>
      <option value="around">Neighbourhood</option>
      <option value="all">All states</option>
    </select>
    <select v-if="editor.scopeKind === 'around'" v-model="editor.depth" aria-label="Steps around the state">
      <option v-for="steps in 4" :key="steps" :value="steps">{{ counted(steps, 'step') }}</option>
    </select>
    <span class="grow ellipsis muted" role="status">{{
      editor.graph && stateCount !== undefined
        ? `${editor.graph.states.length} of ${counted(stateCount, 'state')}`
        : 'Loading…'
    }}</span>
    <input
      v-model="search"
      type="search"
      maxlength="500"
      placeholder="Find a state"
      aria-label="Find a fact or action"
    />
    <IconButton :icon="Table2" label="Table of states" :aria-pressed="table === 'states'" @click="toggle('states')" />
    <button type="button" :aria-pressed="table === 'macros'" @click="toggle('macros')">Macros</button>
    <IconButton :icon="Plus" label="Add a state" :disabled="memories.isLocked" @click="editor.form = addStateForm()" />
    <button type="button" :disabled="memories.isLocked" @click="isGeneralizing = true">
      <Combine aria-hidden="true" />Generalize…
    </button>
  </div>
  <EmptyState v-if="stateCount === 0 && memories.trial === null" :icon="Workflow" title="Nothing remembered yet">
    Every step that the agent takes adds to this graph. Watch it step by step, press Train to run many trials quickly,
    or write the graph yourself.
    <template #actions>
      <button type="button" class="primary" :disabled="!agent.canAct" @click="agent.explore">
        {{ memories.current?.robot ? 'Let the agent drive the robot' : 'Let the agent explore' }}
      </button>
      <button type="button" :disabled="memories.isLocked" @click="editor.form = addStateForm()">
        Write a first state…
      </button>
    </template>
  </EmptyState>
  <GraphCanvas v-else />
  <GraphLegend />
  <StateTable v-if="table === 'states'" :search="search" />
  <MacroTable v-else-if="table === 'macros'" />
  <MemoryReplayBar />
  <TrialScrubber />
  <GeneralizeDialog v-if="isGeneralizing" @close="isGeneralizing = false" />
</template>

<style scoped>
input[type='search'] {
  width: 136px;
}
</style>
