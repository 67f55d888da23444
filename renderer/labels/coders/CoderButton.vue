<script setup lang="ts">
import { EyeOff, User } from '@lucide/vue'
import { ref } from 'vue'
import { useLab } from '../../ui/lab-store'
import CoderDialog from './CoderDialog.vue'

const lab = useLab()
const isOpen = ref(false)
</script>

<template>
  <button v-if="lab.atWork" class="quiet" title="Change who is labelling" @click="() => (isOpen = true)">
    <component :is="lab.isBlind ? EyeOff : User" aria-hidden="true" />
    <span class="ellipsis name">Coder: {{ lab.atWork.name }}</span>
    <span v-if="lab.isBlind" class="badge warning">Blind</span>
  </button>
  <Teleport to="body">
    <CoderDialog v-if="isOpen && lab.atWork" :at-work="lab.atWork" @close="() => (isOpen = false)" />
  </Teleport>
</template>

<style scoped>
button {
  --control-height: 20px;
  padding-block: 0;
}
.name {
  max-width: 180px;
}
</style>
