<script setup lang="ts">
import { Ban, Pointer } from '@lucide/vue'
import { computed } from 'vue'
import type { ExplainedCandidate, Explanation, StateView } from '../../../core/memory/graph/views'
import { plainWords } from '../../../core/words/terms'
import { formatNumber } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useEditor } from '../editor/editor-store'
import { reasonsFor, verdictOn } from '../meaning'
import { useMemories } from '../memories-store'
import { formatScore, linkKey } from '../wording'

/** Without a `state`, the agent is in a scene that memory has no state for. */
const props = defineProps<{ state?: StateView; explanation: Explanation; isNextStep: boolean }>()
const [editor, memories] = [useEditor(), useMemories()]
const title = computed(() => `Next action in ${props.state ? `S${props.state.number}` : 'a new situation'}`)

function toggleBan({ action, forbidden, ban }: ExplainedCandidate): Promise<void> {
  const state = ban === null ? props.state!.id : null
  return editor.apply({ kind: 'forbid', state, action: ban ?? action, forbidden: !forbidden })
}

const toggleInstruction = ({ action, instructed }: ExplainedCandidate): Promise<void> =>
  editor.apply({ kind: 'instruct', state: props.state!.id, action: instructed ? null : action })
</script>

<template>
  <PanelSection :title="title">
    <div data-testid="choice">
      <p v-if="explanation.action !== null" class="lead">
        {{ isNextStep ? 'The agent will' : 'The agent would' }}{{ explanation.expected?.willMiss ? ' try to' : '' }}
        <b>{{ plainWords(explanation.action) }}</b>
      </p>
      <p>{{ reasonsFor(explanation, isNextStep, state).join(' ') }}</p>
    </div>
    <ol v-if="editor.path.length > 1" class="path" aria-label="Chosen path">
      <li v-for="link in editor.path" :key="linkKey(link)">
        <button type="button" class="quiet" @click="editor.selectLink(link)">{{ plainWords(link.action) }}</button>
      </li>
    </ol>
    <ul v-if="explanation.candidates.length > 0" aria-label="Candidates">
      <li
        v-for="candidate in explanation.candidates"
        :key="candidate.offeredAs"
        class="row candidate"
        :class="{ chosen: candidate.offeredAs === explanation.action }"
      >
        <details class="grow">
          <summary title="Show how its score is calculated">
            <component :is="candidate.forbidden ? 's' : 'span'" class="action">{{
              plainWords(candidate.offeredAs)
            }}</component>
            <span class="muted verdict">{{ verdictOn(candidate, explanation) }}</span>
          </summary>
          <p class="term">
            <span class="score">{{ formatScore(candidate.score) }}</span><b>Score</b>
          </p>
          <div v-for="(term, index) in candidate.terms" :key="index" class="term">
            <span class="score"
              >{{ term.value < 0 ? '−' : index > 0 ? '+' : '' }} {{ formatScore(Math.abs(term.value)) }}</span
            >
            {{ term.caption }}
            <p class="muted">
              {{ term.factors.map(({ name, value }) => `${name}\u00a0${formatNumber(value, 3)}`).join(' × ') }}
            </p>
          </div>
          <p v-if="candidate.remark" class="muted term">{{ candidate.remark }}</p>
          <p class="muted term">{{ explanation.formula }}</p>
          <p class="muted term">A state’s potential is how good it is for the need, from 0 to 1.</p>
        </details>
        <IconButton
          :icon="Pointer"
          :class="candidate.instructed ? 'edit-mark' : 'muted'"
          :label="`${candidate.instructed ? 'Remove the instruction to' : 'In this state, always'} ${plainWords(candidate.action)}`"
          :disabled="memories.isLocked || !state || (candidate.forbidden && !candidate.instructed)"
          @click="toggleInstruction(candidate)"
        />
        <IconButton
          :icon="Ban"
          :class="candidate.forbidden ? 'forbidden' : 'muted'"
          :label="`${candidate.forbidden ? 'Allow' : 'Forbid'} ${plainWords(candidate.ban ?? candidate.action)}`"
          :disabled="memories.isLocked || (!state && candidate.ban === null)"
          @click="toggleBan(candidate)"
        />
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
.lead {
  font-size: 14px;
  overflow-wrap: anywhere;
}
.lead b,
.chosen .action {
  color: var(--lit);
  font-weight: 600;
}
.candidate {
  align-items: start;
  gap: 0;
  padding-left: 6px;
  border-radius: var(--radius);
}
summary {
  padding: 2px 0;
  line-height: 1.25;
  overflow-wrap: anywhere;
}
.chosen {
  background: var(--lit-soft);
}
.score {
  float: right;
  margin-left: 6px;
}
.verdict,
.term {
  display: block;
  padding-left: 14px;
  font-size: 11.5px;
  overflow-wrap: anywhere;
}
.term {
  padding-bottom: 4px;
}
.forbidden {
  color: var(--danger);
}
.path {
  display: flex;
  flex-wrap: wrap;
  max-height: 60px;
  margin: 0;
  padding: 0;
  overflow: hidden auto;
  color: var(--lit);
  list-style: none;
}
.path li:not(:last-child)::after {
  color: var(--muted);
  content: '›';
}
.path button {
  min-height: 0;
  padding: 0 3px;
}
</style>
