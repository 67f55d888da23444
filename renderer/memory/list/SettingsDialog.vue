<script setup lang="ts">
import { ref } from 'vue'
import type { MemoryInfo } from '../../../core/memory/memory-info'
import { agentSettings, FIXED_SETTINGS, type AgentSettings } from '../../../core/memory/settings'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { useRefusal } from '../use-refusal'
import { COMMON_SETTINGS, MODE_TITLES, settingFields, settingsFrom } from './setting-fields'
import SettingInputs from './SettingInputs.vue'

const props = defineProps<{ memory: MemoryInfo; present: AgentSettings }>()
const emit = defineEmits<{ close: [] }>()
const [editor, memories] = [useEditor(), useMemories()]
const { refusal, attempt } = useRefusal()
const draft = ref({ ...props.present })
const fields = settingFields(props.present.mode)
const common = fields.filter(({ name }) => COMMON_SETTINGS.includes(name))
const advanced = fields.filter((field) => !common.includes(field))
const defaults = agentSettings.parse({})

const apply = (): Promise<void> =>
  attempt(async () => {
    const settings = settingsFrom(draft.value)
    if (JSON.stringify(settings) !== JSON.stringify(settingsFrom(props.present)))
      await editor.apply({ kind: 'settings', settings })
    emit('close')
  })
</script>

<template>
  <ModalDialog :title="`Settings of ${memory.name}`" :width-px="700" @close="$emit('close')" @submit="apply">
    <p class="muted">A change applies from the next step, and can be undone. What the agent has learned is kept.</p>
    <dl class="facts">
      <dt>World</dt>
      <dd>{{ memory.world }}</dd>
      <dt>Mode</dt>
      <dd>{{ MODE_TITLES[memory.settings.mode] }}</dd>
      <dt>Random seed</dt>
      <dd>{{ memory.seed }}</dd>
    </dl>
    <fieldset class="column" :disabled="memories.isLocked">
      <SettingInputs v-model="draft" :fields="common" />
      <AdvancedSettings :open="advanced.some(({ name }) => present[name] !== defaults[name])">
        <SettingInputs v-model="draft" :fields="advanced" :fixed="FIXED_SETTINGS" />
      </AdvancedSettings>
    </fieldset>
    <ProblemNote :problem="refusal" />
    <template #actions><button class="primary" :disabled="memories.isLocked">Apply</button></template>
  </ModalDialog>
</template>
