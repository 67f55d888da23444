<script setup lang="ts">
import { FileInput, Plus } from '@lucide/vue'
import { counted } from '../../../core/wording'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useAgent } from '../agent-store'
import { useMemories } from '../memories-store'

/** `isShown` is false while the workspace shows something else. */
defineProps<{ isShown: boolean }>()
defineEmits<{ create: [] }>()
const [memories, agent, lab] = [useMemories(), useAgent(), useLab()]
</script>

<template>
  <PanelSection title="Memories">
    <template #actions>
      <IconButton :icon="FileInput" label="Import a memory" :disabled="lab.isReadOnly" @click="memories.importFile" />
      <IconButton :icon="Plus" label="New memory" :disabled="lab.isReadOnly" @click="$emit('create')" />
    </template>
    <button v-if="memories.list.length === 0" type="button" :disabled="lab.isReadOnly" @click="agent.startInKitchen">
      Train a kitchen agent
    </button>
    <ul v-else>
      <li v-for="{ id, name, world, settings, trialCount } in memories.list" :key="id">
        <button
          type="button"
          class="list-item"
          :aria-current="isShown && id === memories.id"
          @click="memories.choose(id)"
        >
          <span class="row">
            <span class="grow ellipsis" :title="name">{{ name }}</span>
            <span v-if="settings.mode === 'paper'" class="badge">paper mode</span>
          </span>
          <span class="muted ellipsis">{{ world }} · {{ counted(trialCount, 'trial') }}</span>
        </button>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
ul {
  max-height: 150px;
  overflow-y: auto;
}
</style>
