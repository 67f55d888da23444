<script setup lang="ts">
import { CookingPot, Workflow } from '@lucide/vue'
import { ref } from 'vue'
import { hasRecordedWorld } from '../../core/simulator/recorded-world'
import BehaviourList from '../behaviours/BehaviourList.vue'
import BehaviourView from '../behaviours/BehaviourView.vue'
import LearnBehaviourButton from '../behaviours/learning/LearnBehaviourButton.vue'
import { useBehaviours } from '../behaviours/store'
import AgentPanel from '../memory/agent/AgentPanel.vue'
import { useAgent } from '../memory/agent-store'
import { useEditor } from '../memory/editor/editor-store'
import GraphTab from '../memory/graph/GraphTab.vue'
import StateTable from '../memory/graph/StateTable.vue'
import ChoicePanel from '../memory/inspector/ChoicePanel.vue'
import CorrectPanel from '../memory/inspector/CorrectPanel.vue'
import EditDialog from '../memory/inspector/EditDialog.vue'
import LinkPanel from '../memory/inspector/LinkPanel.vue'
import NeedsPanel from '../memory/inspector/NeedsPanel.vue'
import StatePanel from '../memory/inspector/StatePanel.vue'
import MemoryList from '../memory/list/MemoryList.vue'
import MemoryToolbar from '../memory/list/MemoryToolbar.vue'
import NewMemoryDialog from '../memory/list/NewMemoryDialog.vue'
import { useMemories } from '../memory/memories-store'
import { useMemoryReplay } from '../memory/robot/replay-store'
import StudyView from '../memory/study/StudyView.vue'
import RoomPanel from '../robot/room/RoomPanel.vue'
import ReplayRoom from '../sessions/ReplayRoom.vue'
import EmptyState from '../ui/EmptyState.vue'
import { useKeys } from '../ui/keys'
import { useLab } from '../ui/lab-store'
import PanelSection from '../ui/PanelSection.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import '../memory/memory.css'

const [memories, editor, agent, lab] = [useMemories(), useEditor(), useAgent(), useLab()]
const behaviours = useBehaviours()
const replay = useMemoryReplay()
const tab = ref<'Graph' | 'Table' | 'Learning'>('Graph')
const isCreating = ref(false)

async function deleteSelection(): Promise<void> {
  const { selection, link } = editor
  if (behaviours.current || memories.isLocked || tab.value !== 'Graph' || !selection) return
  if (link) await editor.apply({ kind: 'delete-link', link })
  else if (!selection.link) await editor.apply({ kind: 'delete-state', state: selection.state })
}

useKeys({ Delete: deleteSelection, '.': () => !behaviours.current && memories.id && agent.canAct && agent.step() })
</script>

<template>
  <div class="column memory">
    <BehaviourView v-if="behaviours.current" :stored="behaviours.current">
      <template #list>
        <BehaviourList />
        <MemoryList :is-shown="false" @create="isCreating = true" />
      </template>
    </BehaviourView>
    <WorkspaceLayout v-else-if="memories.current" name="memory">
      <template #list>
        <BehaviourList />
        <MemoryList is-shown @create="isCreating = true" />
        <AgentPanel />
      </template>
      <MemoryToolbar :key="memories.id" v-model="tab" :memory="memories.current" />
      <GraphTab v-if="tab === 'Graph'" :key="`graph ${memories.id}`" />
      <StateTable v-else-if="tab === 'Table'" :key="`table ${memories.id}`" search="" is-whole />
      <StudyView v-else :key="`study ${memories.id}`" :memory="memories.current" :command="agent.command" />
      <template #inspector>
        <template v-if="replay.session">
          <ReplayRoom v-if="hasRecordedWorld(replay.session.channels)" class="room" :session="replay.session" />
        </template>
        <RoomPanel v-else-if="memories.current.robot" class="room" />
        <LinkPanel v-if="editor.link" :link="editor.link" />
        <StatePanel v-else-if="editor.selection && editor.focus" :state="editor.focus" />
        <ChoicePanel
          v-if="editor.explanation"
          :state="editor.explained"
          :explanation="editor.explanation"
          :is-next-step="editor.isNextStep"
        />
        <PanelSection v-else-if="editor.isBetweenTrials" title="The trial is over">
          <p class="muted">Press Step to begin the next trial, and to see what the agent will do first.</p>
        </PanelSection>
        <NeedsPanel v-if="editor.focus" />
        <CorrectPanel v-if="!editor.selection" />
      </template>
    </WorkspaceLayout>
    <EmptyState
      v-else-if="memories.isLoaded && behaviours.isLoaded"
      :icon="Workflow"
      title="Teach a robot by demonstration"
    >
      Record the robot while you drive it. Oakling learns a behaviour that imitates you: a small state machine that you
      can read, edit and run.
      <template #actions>
        <fieldset class="column starts" :disabled="lab.isReadOnly">
          <div class="row">
            <LearnBehaviourButton is-primary />
            <button type="button" @click="behaviours.importFile">Open a behaviour file…</button>
          </div>
          <h2>Or watch an agent learn what its actions do</h2>
          <p class="muted">
            The agent builds a memory: a graph of the situations (states) that it meets and the actions between them,
            which you can inspect and correct. In the example kitchen it learns to meet three needs: hunger, thirst and
            rest.
          </p>
          <div class="row">
            <button type="button" @click="agent.startInKitchen">
              <CookingPot aria-hidden="true" />Train a kitchen agent
            </button>
            <button type="button" @click="isCreating = true">New memory…</button>
            <button type="button" @click="memories.importFile">Import a memory…</button>
          </div>
        </fieldset>
      </template>
    </EmptyState>
    <NewMemoryDialog v-if="isCreating" @close="isCreating = false" />
    <EditDialog v-if="editor.form" :form="editor.form" />
  </div>
</template>

<style scoped>
.starts {
  align-items: center;
  gap: 10px;
  max-width: 420px;
}
.starts h2 {
  margin-top: 28px;
  font-size: 15px;
}
.room :deep(svg[role='img']) {
  height: 150px;
}
</style>
