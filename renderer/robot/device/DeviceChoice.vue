<script setup lang="ts">
import { Pencil, Plus } from '@lucide/vue'
import { computed } from 'vue'
import { PRESET_CAVEAT, PRESET_NAMES, presetDevice } from '../../../core/wire/presets'
import IconButton from '../../ui/IconButton.vue'
import { useProfiles } from '../profile-store'
import { useDeviceChoice } from './choice-store'

/** What is on the port: a board that prints lines, one of the person's profiles, or a preset. */
const profiles = useProfiles()
const choice = useDeviceChoice()
const presets = PRESET_NAMES.map((name) => ({ name, title: presetDevice(name).name }))

const chosen = computed({
  get: () => choice.preset ?? profiles.current?.id ?? '',
  set(value: string) {
    const preset = PRESET_NAMES.find((name) => name === value)
    if (preset) choice.choosePreset(preset)
    else choice.chooseProfile(value)
  },
})
const isPreset = computed(() => choice.preset ?? presets.some(({ title }) => title === profiles.current?.device?.name))
</script>

<template>
  <div class="row choice">
    <label class="field grow">
      Profile
      <select v-model="chosen">
        <option value="">None (plain text)</option>
        <option v-for="{ id, name } in profiles.list.profiles" :key="id" :value="id">{{ name }}</option>
        <optgroup label="Presets">
          <option v-for="{ name, title } in presets" :key="name" :value="name">{{ title }}</option>
        </optgroup>
      </select>
    </label>
    <IconButton v-if="profiles.current" :icon="Pencil" label="Edit this profile" @click="profiles.edit()" />
    <IconButton :icon="Plus" label="New profile" @click="profiles.create()" />
  </div>
  <p v-if="isPreset" class="muted">{{ PRESET_CAVEAT }}</p>
</template>

<style scoped>
.choice {
  align-items: end;
}
</style>
