<script setup lang="ts">
import { Ban } from '@lucide/vue'
import { plainWords } from '../../../core/words/terms'
import PanelSection from '../../ui/PanelSection.vue'
import { forbidEverywhereForm } from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'

const [editor, memories] = [useEditor(), useMemories()]
</script>

<template>
  <PanelSection title="Correct the memory">
    <p class="muted">
      Select a state or a link to edit it, or to tell the agent what to do there. Drag from a state's lower edge to add
      a link.
    </p>
    <fieldset :disabled="memories.isLocked">
      <div v-for="action in memories.overview?.forbidden" :key="action" class="row ban">
        <s class="grow ellipsis">{{ plainWords(action) }}</s>
        <button type="button" @click="editor.apply({ kind: 'forbid', state: null, action, forbidden: false })">
          Allow everywhere
        </button>
      </div>
      <button type="button" @click="editor.form = forbidEverywhereForm()">
        <Ban aria-hidden="true" />Forbid an action…
      </button>
    </fieldset>
  </PanelSection>
</template>

<style scoped>
.ban {
  margin-bottom: 4px;
}
</style>
