<script setup lang="ts">
import { computed } from 'vue'
import type { ImportRequest, LabelFileOffer } from '../../core/api/inbox'
import { useLab } from '../ui/lab-store'
import ChoiceField from './ChoiceField.vue'
import { useImport } from './import-store'

const ROLES = { startColumn: 'Start column', endColumn: 'End column', labelColumn: 'Name column' } as const

const { offer, request } = defineProps<{ offer: LabelFileOffer; request: ImportRequest }>()
const lab = useLab()
const { correct } = useImport()
const sessions = computed(() => lab.sessions.map(({ id, name }) => [id, name] as const))
const columns = computed(() => offer.columns.map((name) => [name, name] as const))
</script>

<template>
  <div class="import-choices">
    <ChoiceField
      label="Add to session"
      :options="[[undefined, 'As the file names it'], ...sessions]"
      :model-value="request.sessionId ?? offer.chosen.sessionId"
      @update:model-value="correct({ sessionId: $event })"
    />
  </div>
  <div v-if="columns.length > 0" class="import-choices">
    <ChoiceField
      v-for="(title, role) in ROLES"
      :key="role"
      :label="title"
      :options="offer.chosen[role] ? columns : [[undefined, 'None'], ...columns]"
      :model-value="request[role] ?? offer.chosen[role]"
      @update:model-value="correct({ [role]: $event })"
    />
  </div>
</template>
