<script setup lang="ts">
import { FastForward, Pause, Play, RotateCcw, StepForward } from '@lucide/vue'
import { computed, ref } from 'vue'
import { plainWords } from '../../../core/words/terms'
import { colorOf } from '../../ui/colors'
import IconButton from '../../ui/IconButton.vue'
import MenuButton from '../../ui/MenuButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import SceneView from '../../words/SceneView.vue'
import { useAgent } from '../agent-store'
import { useEditor } from '../editor/editor-store'
import FactChips from '../facts/FactChips.vue'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import RobotNeeds from '../robot/RobotNeeds.vue'
import MannerSwitch from './MannerSwitch.vue'
import WaitingNote from './WaitingNote.vue'

const SPEEDS_PER_S = [0.5, 1, 2, 5, 20]
const [agent, memories, editor] = [useAgent(), useMemories(), useEditor()]
const trials = ref(100)
const observation = computed(() => agent.status?.observation)
const command = computed({
  get: () => agent.commands.get(memories.id!) ?? '',
  set: (text) => agent.commands.set(memories.id!, text),
})
</script>

<template>
  <PanelSection title="Agent">
    <template #actions>
      <IconButton :icon="RotateCcw" label="New trial" :disabled="!agent.canAct" @click="agent.newTrial" />
    </template>
    <label v-if="memories.current?.isProgram" class="field">
      Command that starts the world
      <input v-model="command" class="mono" placeholder="python3 world.py" spellcheck="false" />
    </label>
    <RobotNeeds v-if="memories.current?.robot" :setup="memories.current.robot" />
    <MannerSwitch />
    <div class="row tight-gap">
      <button type="button" :disabled="!agent.canAct" @click="agent.step()">
        <StepForward aria-hidden="true" />Step
      </button>
      <button v-if="agent.activity === 'idle'" type="button" :disabled="!agent.canAct" @click="agent.run">
        <Play aria-hidden="true" />Run
      </button>
      <button v-else type="button" class="primary" @click="agent.pause"><Pause aria-hidden="true" />Pause</button>
      <select
        v-if="!memories.current?.robot"
        v-model="agent.stepsPerS"
        class="grow"
        aria-label="Steps a second"
        :disabled="!agent.canAct"
      >
        <option v-for="speed in SPEEDS_PER_S" :key="speed" :value="speed">{{ speed }} steps/s</option>
      </select>
    </div>
    <form class="row tight-gap" @submit.prevent="agent.train(trials)">
      <button :disabled="!agent.canAct"><FastForward aria-hidden="true" />Train</button>
      <input v-model="trials" class="grow" type="number" min="1" max="100000" required aria-label="Trials to train" />
      <span class="muted">trials</span>
    </form>
    <MenuButton label="Demonstrate an action" :disabled="!agent.canAct || !agent.status?.isInTrial">
      <button v-for="action in observation?.actions" :key="action" type="button" @click="agent.step(action)">
        {{ plainWords(action) }}
      </button>
    </MenuButton>
    <WaitingNote />
    <ProblemNote :problem="agent.status?.problem" />
  </PanelSection>
  <PanelSection
    v-if="agent.status && observation"
    :title="`Trial ${agent.status.trial + 1}, step ${agent.status.step}`"
  >
    <template #actions>
      <button
        v-if="editor.currentId !== null && editor.currentId === agent.status.state"
        type="button"
        title="Follow the agent's state"
        @click="editor.selection = null"
      >
        {{ editor.nameOf(editor.currentId) }}
      </button>
    </template>
    <p class="muted">Needs: 0 is met, 1 is urgent</p>
    <div class="levels">
      <label v-for="[need, level] in Object.entries(observation.needs)" :key="need">
        <span class="ellipsis">{{ need }}</span>
        <meter :value="level" :style="{ '--hue': colorOf(need) }" />
        <span>{{ level.toFixed(2) }}</span>
      </label>
    </div>
    <p data-testid="last-action">
      <template v-if="agent.status.lastAction"
        ><span class="muted">{{ agent.status.hasMissed ? 'Was unable to' : 'Did' }}</span>
        {{ plainWords(agent.status.lastAction) }}</template
      >
      <span v-else class="muted">No action yet</span>
      <b v-if="observation.satisfied.length > 0" class="met"> · met {{ observation.satisfied.join(', ') }}</b>
    </p>
    <SceneView v-if="observation.scene" class="seen" :scene="observation.scene" />
    <p v-if="observation.utterance"><span class="muted">Heard</span> “{{ observation.utterance }}”</p>
    <FactChips :facts="observation.facts" label="Scene" />
  </PanelSection>
</template>

<style scoped>
.tight-gap {
  gap: 4px;
}
.tight-gap > :is(button, select) {
  gap: 3px;
  padding-inline: 5px;
}
meter {
  width: 100%;
  height: 14px;
}
meter::-webkit-meter-bar {
  border: 0;
  background: var(--line);
}
meter::-webkit-meter-optimum-value {
  background: var(--hue);
}
.seen {
  height: 110px;
}
.met {
  color: var(--accent);
}
</style>
