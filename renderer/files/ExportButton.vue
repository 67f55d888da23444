<script setup lang="ts">
import { FileOutput } from '@lucide/vue'
import { ref } from 'vue'
import type { TimeRange } from '../ui/traces/time-range'
import ExportDialog from './ExportDialog.vue'

defineProps<{ sessionId: string; selection: TimeRange | null }>()
const isOpen = ref(false)
</script>

<template>
  <button @click="isOpen = true"><FileOutput aria-hidden="true" /> Export</button>
  <ExportDialog v-if="isOpen" :session-id="sessionId" :selection="selection" @close="isOpen = false" />
</template>
