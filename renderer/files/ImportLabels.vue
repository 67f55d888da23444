<script setup lang="ts">
import { computed } from 'vue'
import type { ImportRequest } from '../../core/files/import-request'
import { useLab } from '../ui/lab-store'
import ChoiceField from './ChoiceField.vue'
import { useImport } from './import-store'
import { TIME_UNIT_OPTIONS } from './time-units'

const { namesItsSessions, request } = defineProps<{ namesItsSessions: boolean; request: ImportRequest }>()
const lab = useLab()
const importing = useImport()
const sessions = computed(() => lab.sessions.map(({ id, name }) => [id, name] as const))
/** The preview shows times as written, so the file need not be read again for this. */
const shiftS = computed({
  get: () => request.shiftS ?? 0,
  set: (value: number | string) => (importing.current!.request.shiftS = Number(value)),
})
const coder = computed({
  get: () => request.coder ?? '',
  set: (name) => (importing.current!.request.coder = name.trim() || undefined),
})
</script>

<template>
  <div class="import-choices">
    <ChoiceField
      label="Add to session"
      :options="[[undefined, namesItsSessions ? 'The one named in the file' : 'Choose…'], ...sessions]"
      :model-value="request.sessionId"
      @update:model-value="importing.correct({ sessionId: $event })"
    />
    <ChoiceField
      label="Time unit"
      :options="[[undefined, 'From the file'], ...TIME_UNIT_OPTIONS]"
      :model-value="request.timeUnit"
      @update:model-value="importing.correct({ timeUnit: $event })"
    />
    <label class="field">Time offset (s) <input v-model.lazy="shiftS" type="number" step="any" /></label>
    <label class="field">Coder <input v-model="coder" placeholder="From the file" /></label>
  </div>
</template>
