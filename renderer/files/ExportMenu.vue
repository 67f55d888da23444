<script setup lang="ts">
import { FileOutput } from '@lucide/vue'
import { computed } from 'vue'
import type { ExportFormat } from '../../core/api/exports'
import { call } from '../ui/api'
import { useLab } from '../ui/lab-store'
import MenuButton from '../ui/MenuButton.vue'
import { inform } from '../ui/notices'

const { sessionId } = defineProps<{ sessionId: string }>()
const lab = useLab()
const wasImported = computed(() => lab.sessions.find(({ id }) => id === sessionId)?.source.kind === 'file')

async function exportAs(format: ExportFormat): Promise<void> {
  const fileName = await call('files.export', { sessionId, format })
  if (fileName) inform(`Exported ${fileName}`)
}
</script>

<template>
  <MenuButton label="Export">
    <template #icon><FileOutput aria-hidden="true" /></template>
    <button @click="exportAs('csv')">CSV table… <span class="muted">time and every channel</span></button>
    <button :disabled="wasImported" @click="exportAs('raw')">
      Raw bytes… <span class="muted">{{ wasImported ? 'only for recordings' : 'exactly as received' }}</span>
    </button>
  </MenuButton>
</template>
