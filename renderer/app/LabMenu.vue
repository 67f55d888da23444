<script setup lang="ts">
import { FlaskConical } from '@lucide/vue'
import { call, onEvent } from '../ui/api'
import { useLab } from '../ui/lab-store'
import MenuButton from '../ui/MenuButton.vue'
import { inform } from '../ui/notices'

const lab = useLab()

async function saveCopy(): Promise<void> {
  const path = await call('lab.saveCopy')
  if (path) inform('Saved a copy', path)
}

onEvent('menu.command', ({ command }) => {
  if (command === 'save-copy') void saveCopy()
})
</script>

<template>
  <MenuButton
    :label="lab.info?.name ?? 'Lab'"
    :title="lab.info?.path"
    class="quiet"
    style="max-width: 220px; font-weight: 600"
  >
    <template #icon><FlaskConical aria-hidden="true" /></template>
    <button @click="call('lab.new')">New lab…</button>
    <button @click="call('lab.open')">Open lab…</button>
    <button @click="saveCopy">Save a copy…</button>
    <hr v-if="lab.info?.recent.length" />
    <button
      v-for="{ name, path } in lab.info?.recent"
      :key="path"
      :title="path"
      @click="call('lab.openRecent', { path })"
    >
      {{ name }} <span class="muted ellipsis">{{ path }}</span>
    </button>
  </MenuButton>
</template>
