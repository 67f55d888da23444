<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { DEFAULT_SETTINGS, type LearnSettings, learnSettingsSchema } from '../../core/acorn/settings'
import { OPERATORS } from '../../core/signals/formula'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'

const props = defineProps<{ settings: LearnSettings }>()
const emit = defineEmits<{ change: [Partial<LearnSettings>] }>()

const NUMBERS = [
  { name: 'gamma', label: 'Regions allowed (γ)', hint: 'With more than this, the learner looks for a formula.' },
  { name: 'budget', label: 'Budget', hint: 'The most feature sets to try.' },
  { name: 'effort', label: 'Effort', hint: 'The most region tests to make, in millions.' },
  { name: 'seed', label: 'Seed', hint: 'Fixes the order in which examples are met.' },
] as const
const OPERATOR_NAMES = { '+': 'Sum', '-': 'Difference', '*': 'Product', '/': 'Quotient' }

/** The field shows why a value is refused, and its setting stays as it was. */
function setNumber(name: (typeof NUMBERS)[number]['name'], event: Event): void {
  const field = event.target as HTMLInputElement
  if (field.reportValidity()) emit('change', { [name]: field.valueAsNumber })
}

function toggle(toggled: string): void {
  const kept = OPERATORS.filter((operator) => props.settings.operators.includes(operator) !== (operator === toggled))
  emit('change', { operators: kept.join('') })
}
</script>

<template>
  <PanelSection title="Settings">
    <template #actions>
      <IconButton :icon="RotateCcw" label="Reset the settings" @click="emit('change', DEFAULT_SETTINGS)" />
    </template>
    <div v-for="{ name, label, hint } in NUMBERS" :key="name">
      <label class="row">
        <span class="grow">{{ label }}</span>
        <input
          type="number"
          required
          :min="learnSettingsSchema.shape[name].minValue ?? undefined"
          :max="learnSettingsSchema.shape[name].maxValue ?? undefined"
          :value="settings[name]"
          :aria-describedby="`hint-${name}`"
          @change="setNumber(name, $event)"
        />
      </label>
      <p :id="`hint-${name}`" class="muted">{{ hint }}</p>
    </div>
    <fieldset>
      <legend>Operators</legend>
      <label v-for="operator in OPERATORS" :key="operator" class="row">
        <input
          type="checkbox"
          :checked="settings.operators.includes(operator)"
          :disabled="settings.operators === operator"
          @change="toggle(operator)"
        />
        {{ OPERATOR_NAMES[operator] }}
      </label>
    </fieldset>
    <label class="row">
      <input
        type="checkbox"
        :checked="settings.operands === 'keep'"
        @change="emit('change', { operands: settings.operands === 'keep' ? 'replace' : 'keep' })"
      />
      Keep operands beside their formula
    </label>
  </PanelSection>
</template>

<style scoped>
input[type='number'] {
  width: 88px;
}
fieldset {
  display: grid;
  grid-template-columns: 1fr 1fr;
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
legend {
  padding: 0 0 2px;
}
</style>
