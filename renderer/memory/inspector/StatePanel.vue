<script setup lang="ts">
import { Merge, Pencil, Pin, PinOff, Pointer, Spline, Split, Trash2 } from '@lucide/vue'
import type { StateView } from '../../../core/memory/graph/views'
import { counted } from '../../../core/wording'
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import { colorOf } from '../../ui/colors'
import IconButton from '../../ui/IconButton.vue'
import { inform } from '../../ui/notices'
import PanelSection from '../../ui/PanelSection.vue'
import {
  addLinkForm,
  changeStateForm,
  instructForm,
  mergeStatesForm,
  pinPotentialForm,
  splitStateForm,
} from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import FactChips from '../facts/FactChips.vue'
import { outlookOf } from '../meaning'
import { useMemories } from '../memories-store'
import { evidenceOf, formatScore, kindOf, linkKey } from '../wording'

const props = defineProps<{ state: StateView }>()
const [editor, memories] = [useEditor(), useMemories()]

async function split(): Promise<void> {
  const facts = await call('memories.splitFacts', { memoryId: memories.id!, state: props.state.id })
  if (facts.length > 0) editor.form = splitStateForm(props.state, facts)
  else inform(`S${props.state.number} cannot be split.`, 'The same facts were true on every visit to it.')
}
</script>

<template>
  <PanelSection :title="`State S${state.number}`">
    <template #actions>
      <fieldset class="row tight" :disabled="memories.isLocked">
        <IconButton :icon="Pencil" label="Edit the state" @click="editor.form = changeStateForm(state)" />
        <IconButton :icon="Spline" label="Add a link" @click="editor.form = addLinkForm(state)" />
        <IconButton :icon="Merge" label="Merge the state" @click="editor.form = mergeStatesForm(state)" />
        <IconButton :icon="Split" label="Split the state" @click="split" />
        <IconButton
          :icon="Trash2"
          label="Delete the state"
          @click="editor.apply({ kind: 'delete-state', state: state.id })"
        />
      </fieldset>
    </template>
    <p class="row muted">
      {{ counted(state.visits, 'visit') }}
      <span v-if="kindOf(state)" class="badge">{{ kindOf(state) }}</span>
      <span v-if="state.edited" class="badge warning">edited</span>
    </p>
    <FactChips :facts="state.facts" label="Facts" />
    <p v-if="state.sceneCount > 1" class="muted">
      This state merges {{ state.sceneCount }} situations, so the true facts may differ from those listed.
    </p>
    <p v-else-if="state.visits === 0" class="muted">
      The agent has not been here yet. It is here when these facts, and no others, are true.
    </p>
    <fieldset class="row" :disabled="memories.isLocked">
      <template v-if="state.instruction !== null">
        <span class="grow"
          >Instruction: <b>{{ plainWords(state.instruction) }}</b></span
        >
        <button type="button" @click="editor.apply({ kind: 'instruct', state: state.id, action: null })">Remove</button>
      </template>
      <button v-else type="button" @click="editor.form = instructForm(state)">
        <Pointer aria-hidden="true" />Give an instruction…
      </button>
    </fieldset>
    <p v-if="state.potentials.length > 0" class="muted">From here, by known links alone:</p>
    <ul aria-label="Steps to each need">
      <li v-for="each in state.potentials" :key="each.need" class="row">
        <span class="swatch" :style="{ background: colorOf(each.need) }" />
        <span class="grow">{{ outlookOf(state, each).full }}</span>
      </li>
    </ul>
    <details v-if="state.potentials.length > 0" :open="state.potentials.some(({ pinned }) => pinned)">
      <summary>Potentials (state values)</summary>
      <p class="muted">How good this state is for each need, from 0 (no known path) to 1 (met).</p>
      <fieldset :disabled="memories.isLocked">
        <div v-for="{ need, potential, pinned } in state.potentials" :key="need" class="row">
          <span class="swatch" :style="{ background: colorOf(need) }" />
          <span class="grow ellipsis">Potential for {{ need }}</span>
          <IconButton
            v-if="pinned"
            :icon="PinOff"
            class="edit-mark"
            :label="`Unpin the potential for ${need}`"
            @click="editor.apply({ kind: 'pin-potential', state: state.id, need, potential: null })"
          />
          {{ formatScore(potential) }}
          <IconButton
            :icon="Pin"
            :label="`Pin the potential for ${need}`"
            @click="editor.form = pinPotentialForm(state, need, potential)"
          />
        </div>
      </fieldset>
    </details>
    <details v-if="editor.focusLinks.length > 0">
      <summary>{{ counted(editor.focusLinks.length, 'link') }} from here</summary>
      <button
        v-for="link in editor.focusLinks"
        :key="linkKey(link)"
        type="button"
        class="list-item"
        @click="editor.selectLink(link)"
      >
        <span class="row">
          <span class="grow ellipsis">{{ plainWords(link.action) }} → {{ editor.nameOf(link.to) }}</span>
          <span class="muted">{{ link.forbidden ? 'forbidden' : evidenceOf(link) }}</span>
        </span>
      </button>
    </details>
  </PanelSection>
</template>
