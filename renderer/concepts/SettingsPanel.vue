<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { computed } from 'vue'
import { z } from 'zod'
import {
  DEFAULT_SETTINGS,
  type LearnSettings,
  learnSettingsSchema,
  SETTING_DESCRIPTIONS,
} from '../../core/concepts/settings'
import AdvancedSettings from '../ui/AdvancedSettings.vue'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import CheckGroup from './CheckGroup.vue'
import NumberField from './NumberField.vue'
import { settingsInUse } from './wording'

const props = defineProps<{ settings: LearnSettings }>()
const emit = defineEmits<{ change: [LearnSettings] }>()

const hasChanged = computed(() =>
  settingsInUse(props.settings).some((name) => props.settings[name] !== DEFAULT_SETTINGS[name]),
)

const OPERATORS = [
  { value: '+', title: 'Sum' },
  { value: '-', title: 'Difference' },
  { value: '*', title: 'Product' },
  { value: '/', title: 'Quotient' },
]

function limitsOf(name: keyof LearnSettings): { min: number | null; max: number | null } | null {
  const field = learnSettingsSchema.shape[name]
  const schema = field instanceof z.ZodDefault ? field.unwrap() : field
  return schema instanceof z.ZodNumber ? { min: schema.minValue, max: schema.maxValue } : null
}

function optionsOf(name: keyof LearnSettings): string[] {
  const schema = learnSettingsSchema.shape[name]
  return schema instanceof z.ZodEnum ? schema.options : []
}

function set(name: keyof LearnSettings, value: unknown): void {
  emit('change', learnSettingsSchema.parse({ ...props.settings, [name]: value }))
}
</script>

<template>
  <PanelSection title="Learner">
    <template #actions>
      <IconButton
        :icon="RotateCcw"
        label="Reset the learner's settings to their defaults"
        @click="emit('change', DEFAULT_SETTINGS)"
      />
    </template>
    <p class="muted">The default settings suit most data.</p>
    <AdvancedSettings :open="hasChanged">
      <div v-for="name in settingsInUse(settings)" :key="name">
        <CheckGroup
          v-if="name === 'operators'"
          label="Operators"
          :options="OPERATORS"
          :chosen="[...settings.operators]"
          :columns="2"
          @change="set(name, $event.join(''))"
        />
        <NumberField
          v-else-if="limitsOf(name)"
          v-bind="limitsOf(name)"
          :label="SETTING_DESCRIPTIONS[name].title"
          :value="Number(settings[name])"
          @change="set(name, $event)"
        />
        <label v-else class="row">
          <span class="grow">{{ SETTING_DESCRIPTIONS[name].title }}</span>
          <select :value="settings[name]" @change="set(name, ($event.target as HTMLSelectElement).value)">
            <option v-for="option in optionsOf(name)" :key="option">{{ option }}</option>
          </select>
        </label>
        <p class="muted">{{ SETTING_DESCRIPTIONS[name].help }}</p>
      </div>
    </AdvancedSettings>
  </PanelSection>
</template>

<style scoped>
select {
  width: 96px;
}
p {
  font-size: 11.5px;
}
</style>
