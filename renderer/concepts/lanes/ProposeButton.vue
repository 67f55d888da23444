<script setup lang="ts">
import { ListFilter, ScanSearch } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { counted } from '../../../core/wording'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import CheckGroup from '../CheckGroup.vue'
import { useProposals } from './proposal-store'

const props = defineProps<{ stored: StoredConcept }>()
const lab = useLab()
const proposals = useProposals()
/** Null while the dialog is closed. */
const sessionIds = shallowRef<string[] | null>(null)
const options = computed(() =>
  lab.sessions
    .filter(({ status }) => status !== 'recording')
    .map(({ id, name, labelCount }) => ({ value: id, title: name, detail: counted(labelCount, 'label') })),
)

function findInChosen(): Promise<void> {
  const chosen = sessionIds.value
  sessionIds.value = null
  return proposals.find(props.stored, chosen)
}
</script>

<template>
  <button
    type="button"
    title="Detect this concept in the unlabelled parts of your sessions, and review each one"
    :disabled="proposals.isFinding"
    @click="proposals.find(stored)"
  >
    <ScanSearch aria-hidden="true" />Propose labels
  </button>
  <IconButton
    :icon="ListFilter"
    label="Propose labels in chosen sessions…"
    :disabled="proposals.isFinding"
    @click="sessionIds = []"
  />
  <ModalDialog
    v-if="sessionIds"
    title="Propose labels in chosen sessions"
    @close="sessionIds = null"
    @submit="findInChosen"
  >
    <p class="muted">Tick the sessions to search. You review each proposed label before it is stored.</p>
    <CheckGroup
      label="Sessions"
      :options="options"
      :chosen="sessionIds"
      :columns="1"
      may-be-empty
      @change="sessionIds = $event"
    />
    <template #actions>
      <button type="submit" class="primary" :disabled="sessionIds.length === 0">Propose</button>
    </template>
  </ModalDialog>
</template>
