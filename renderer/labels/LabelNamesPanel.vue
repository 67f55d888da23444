<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, ref } from 'vue'
import { PALETTE_LENGTH } from '../../core/figures/palette'
import { HOTKEYS } from '../../core/labels/label'
import { call } from '../ui/api'
import { paletteColor } from '../ui/colors'
import IconButton from '../ui/IconButton.vue'
import { useLab } from '../ui/lab-store'
import PanelSection from '../ui/PanelSection.vue'
import { useLabelStyles } from './style-store'

const lab = useLab()
const styles = useLabelStyles()
const newName = ref('')
const used = computed(() => new Set(lab.labelNames.map(({ name }) => name)))

// It gives up the focus, since hotkeys rest while a text field has it.
async function add({ target }: Event): Promise<void> {
  await call('labels.style', { name: newName.value })
  newName.value = ''
  ;(target as HTMLElement).blur()
}

function setHotkey(name: string, { target }: Event): Promise<void> {
  return call('labels.style', { name, hotkey: (target as HTMLSelectElement).value })
}
</script>

<template>
  <PanelSection title="Hotkeys">
    <div v-for="{ name, color, hotkey } in styles.all" :key="name" class="row">
      <button
        class="quiet"
        title="Next colour"
        data-repeats
        :aria-label="`Recolour ${name}`"
        @click="call('labels.style', { name, color: (color + 1) % PALETTE_LENGTH })"
      >
        <span class="swatch" :style="{ background: paletteColor(color) }" />
      </button>
      <span class="grow ellipsis" :title="name">{{ name }}</span>
      <IconButton
        v-if="!used.has(name)"
        :icon="X"
        :label="`Remove ${name}`"
        @click="call('labels.forgetName', { name })"
      />
      <select :value="hotkey" :aria-label="`Hotkey of ${name}`" @change="setHotkey(name, $event)">
        <option value="">None</option>
        <option v-for="key in HOTKEYS" :key="key">{{ key }}</option>
      </select>
    </div>
    <input
      v-model="newName"
      aria-label="Add a hotkey for"
      placeholder="Type a label name, then Enter"
      @keydown.enter="add"
    />
    <p class="muted">
      Hold a key to label an interval, or tap it to label one moment. Add Shift for a negative example.
    </p>
  </PanelSection>
</template>
