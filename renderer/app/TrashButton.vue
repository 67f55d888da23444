<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import type { TrashItem } from '../../core/lab/trash'
import { listed } from '../../core/wording'
import { call } from '../ui/api'
import ModalDialog from '../ui/ModalDialog.vue'
import { useNavigation } from '../ui/navigation'
import { useQuery } from '../ui/use-query'

const navigation = useNavigation()
const items = useQuery(['sessions', 'memories', 'concepts', 'behaviours', 'lessons'], () => call('trash.list'), []).data
const isOpen = ref(false)
/** What the question is about. */
const toErase = shallowRef<TrashItem[] | null>(null)

async function restore({ id, kind }: TrashItem): Promise<void> {
  await call('trash.restore', { id })
  if (kind === 'session' && navigation.workspace === 'sessions') navigation.openSession(id)
}

async function empty(chosen: TrashItem[]): Promise<void> {
  toErase.value = null
  isOpen.value = false
  await call('trash.empty', { ids: chosen.map(({ id }) => id) })
}
</script>

<template>
  <button v-if="items.length > 0" class="quiet" @click="isOpen = true">
    <Trash2 aria-hidden="true" /> Trash ({{ items.length }})
  </button>
  <ModalDialog v-if="isOpen" title="Trash" close-label="Close" @close="isOpen = false">
    <p v-if="items.length === 0" class="muted">The trash is empty.</p>
    <div v-for="item in items" :key="item.id" class="row">
      <span class="grow ellipsis" :title="item.name">{{ item.name }}</span>
      <span class="muted">{{ item.kind }} · {{ item.contents }}</span>
      <button type="button" :aria-label="`Restore ${item.name}`" @click="restore(item)">Restore</button>
    </div>
    <template #actions>
      <button type="button" :disabled="items.length === 0" @click="toErase = items">Empty the trash…</button>
    </template>
  </ModalDialog>
  <ModalDialog v-if="toErase" title="Empty the trash?" @close="toErase = null" @submit="empty(toErase)">
    <p>
      This erases {{ listed(toErase.map(({ name }) => name)) }}, with every sample, label and trial that they hold. Undo
      cannot bring them back.
    </p>
    <p>
      Earlier backups of this lab, in Oakling’s data folder, still hold the data until they are replaced or deleted.
    </p>
    <template #actions><button class="erase">Erase permanently</button></template>
  </ModalDialog>
</template>

<style scoped>
.erase {
  border-color: var(--danger);
  color: var(--danger);
  font-weight: 600;
}
</style>
