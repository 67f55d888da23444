<script setup lang="ts">
import type { AgentSettings } from '../../../core/memory/settings'
import type { SettingField } from './setting-fields'

defineProps<{ fields: SettingField[]; fixed?: readonly (keyof AgentSettings)[] }>()
const settings = defineModel<AgentSettings>({ required: true })
</script>

<template>
  <div class="settings">
    <div v-for="{ name, title, help, number } in fields" :key="name">
      <label class="row">
        <span class="grow">{{ title }}</span>
        <input
          v-if="number"
          v-model="settings[name]"
          type="number"
          v-bind="number"
          :placeholder="number.required ? undefined : 'empty'"
          :aria-describedby="`help-${name}`"
        />
        <input
          v-else
          v-model="settings[name]"
          type="checkbox"
          :disabled="fixed?.includes(name)"
          :aria-describedby="`help-${name}`"
        />
      </label>
      <p :id="`help-${name}`" class="muted">
        {{ help }}<template v-if="fixed?.includes(name)"> This is fixed when a memory is created.</template>
      </p>
    </div>
  </div>
</template>

<style scoped>
.settings {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px 20px;
  margin-top: 8px;
}
[type='number'] {
  width: 80px;
}
p {
  font-size: 11px;
}
</style>
