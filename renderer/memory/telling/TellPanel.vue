<script setup lang="ts">
import { ref } from 'vue'
import { plainWords } from '../../../core/words/terms'
import PanelSection from '../../ui/PanelSection.vue'
import WaitingNote from '../agent/WaitingNote.vue'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { macroOutcomeInWords, useTelling } from './use-telling'

const memories = useMemories()
const { answer, refusal, tell } = useTelling()
const utterance = ref('')
</script>

<template>
  <PanelSection title="Give the agent a command">
    <select
      v-if="memories.list.length > 0"
      :value="memories.id"
      aria-label="Memory whose agent gets the command"
      @change="memories.choose(($event.target as HTMLSelectElement).value)"
    >
      <option v-for="{ id, name } in memories.list" :key="id" :value="id">{{ name }}</option>
    </select>
    <form class="row" @submit.prevent="tell(utterance)">
      <input v-model="utterance" class="grow" aria-label="What to do" placeholder="pick up apple" maxlength="500" />
      <button :disabled="!utterance.trim()">Send</button>
    </form>
    <div role="status" aria-label="Answer">
      <p v-if="answer?.kind === 'did'">
        It did: <b>{{ plainWords(answer.action) }}</b>
      </p>
      <p v-else-if="answer?.kind === 'macro'">{{ macroOutcomeInWords(answer) }}</p>
      <p v-else-if="answer?.kind === 'forbidden'">
        It did nothing, because <b>{{ plainWords(answer.action) }}</b> is forbidden. You can allow it under Memory.
      </p>
      <p v-else-if="answer?.kind === 'dictated'">
        {{ memories.id ? 'The agent cannot do that here' : 'There is no memory to act with' }}. It would ask another
        agent:
        <b>“{{ answer.words }}”</b>
      </p>
      <p v-else-if="answer?.kind === 'concept'">{{ answer.name }} is a concept, which the robot can perform.</p>
      <p v-else-if="answer">
        These words name no known action. Teach them first, or type the name of a macro or a learned concept.
      </p>
      <p v-else-if="!refusal" class="muted">
        Type an action in learned words, or the name of a macro (a sequence of actions) or a concept.
      </p>
    </div>
    <WaitingNote />
    <ProblemNote :problem="refusal" />
  </PanelSection>
</template>
