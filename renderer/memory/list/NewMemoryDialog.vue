<script setup lang="ts">
import { computed, ref } from 'vue'
import { agentSettings, SETTING_DESCRIPTIONS } from '../../../core/memory/settings'
import { DEFAULT_COMMANDS } from '../../../core/robot/driving'
import { useDriving } from '../../robot/driving/driving-store'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useAgent } from '../agent-store'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { newDraft, worldFrom } from '../robot/draft'
import RobotAdvancedFields from '../robot/RobotAdvancedFields.vue'
import RobotSetupForm from '../robot/RobotSetupForm.vue'
import { useRefusal } from '../use-refusal'
import { MODE_TITLES, settingFields, settingsFrom } from './setting-fields'
import SettingInputs from './SettingInputs.vue'

const emit = defineEmits<{ close: [] }>()
const [memories, agent] = [useMemories(), useAgent()]
const { refusal, attempt } = useRefusal()
const name = ref(memories.freeName('Memory'))
const world = ref<'kitchen' | 'kitchen-scenes' | 'workshop' | 'file' | 'program' | 'robot' | 'recorded'>('kitchen')
const command = ref('')
const robot = ref(newDraft(useDriving().status?.commands ?? DEFAULT_COMMANDS))
const isRobot = computed(() => world.value === 'robot' || world.value === 'recorded')
const seed = ref(1)
const settings = ref(agentSettings.parse({}))

const create = (): Promise<void> =>
  attempt(async () => {
    const kind = world.value
    const chosen = kind === 'robot' || kind === 'recorded' ? worldFrom(robot.value, kind === 'recorded') : kind
    const input = { name: name.value, world: chosen, seed: seed.value, settings: settingsFrom(settings.value) }
    if (!(await memories.create(input))) return
    if (world.value === 'program') agent.commands.set(memories.id!, command.value)
    emit('close')
  })
</script>

<template>
  <ModalDialog title="New memory" :width-px="700" @close="$emit('close')" @submit="create">
    <p v-if="!isRobot" class="muted">
      A memory is what an agent learns by acting in a world: the situations (states) that it meets, and where each
      action leads.
    </p>
    <div class="pairs">
      <label class="field">Name <input v-model="name" required /></label>
      <label class="field">
        World
        <select v-model="world">
          <option value="kitchen">Kitchen (built-in example)</option>
          <option value="kitchen-scenes">Kitchen, seen as pictures (teach words first)</option>
          <option value="workshop">Workshop (built-in example)</option>
          <option value="file">A world file (you choose it next)</option>
          <option value="program">Your own program</option>
          <option value="robot">The robot</option>
          <option value="recorded">The robot, from recorded sessions</option>
        </select>
      </label>
    </div>
    <label v-if="world === 'program'" class="field">
      Command that starts the world. It is never stored in the lab.
      <input v-model="command" class="mono" placeholder="python3 world.py" spellcheck="false" required />
    </label>
    <RobotSetupForm v-if="isRobot" v-model="robot" :is-recorded="world === 'recorded'" />
    <AdvancedSettings>
      <RobotAdvancedFields v-if="isRobot" v-model="robot" />
      <div class="pairs">
        <label class="field">
          Mode
          <select v-model="settings.mode">
            <option v-for="(title, mode) in MODE_TITLES" :key="mode" :value="mode">{{ title }}</option>
          </select>
        </label>
        <label class="field">Random seed <input v-model="seed" type="number" min="0" required /></label>
        <small class="muted">{{ SETTING_DESCRIPTIONS.mode.help }}</small>
        <small class="muted">The same seed repeats the same random choices.</small>
      </div>
      <SettingInputs v-model="settings" :fields="settingFields(settings.mode)" />
    </AdvancedSettings>
    <ProblemNote :problem="refusal" />
    <template #actions><button class="primary">Create</button></template>
  </ModalDialog>
</template>

<style scoped>
.pairs {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 4px 20px;
}
</style>
