<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { colorOf } from '../../ui/colors'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useEditor } from '../editor/editor-store'

const editor = useEditor()
</script>

<template>
  <PanelSection v-if="editor.needLevels.size > 0" title="Try other need levels">
    <template #actions>
      <IconButton
        :icon="RotateCcw"
        label="Go back to the agent's real need levels"
        :disabled="!editor.chosenNeeds"
        @click="editor.chosenNeeds = null"
      />
    </template>
    <div class="levels">
      <label v-for="[need, level] in editor.needLevels" :key="need">
        <span class="ellipsis">{{ need }}</span>
        <input
          type="range"
          max="1"
          step="0.01"
          :value="level"
          :aria-label="need"
          :style="{ '--hue': colorOf(need), '--share': `${100 * level}%` }"
          @input="editor.setNeed(need, ($event.target as HTMLInputElement).valueAsNumber)"
        />
        <span>{{ level.toFixed(2) }}</span>
      </label>
    </div>
  </PanelSection>
</template>

<style scoped>
input {
  appearance: none;
  height: 6px;
  border-radius: 3px;
  background: linear-gradient(to right, var(--hue) var(--share), var(--line) 0);
  outline-offset: 5px;
}
input::-webkit-slider-thumb {
  appearance: none;
  width: 14px;
  height: 14px;
  border-radius: 50%;
  background: var(--hue);
}
</style>
