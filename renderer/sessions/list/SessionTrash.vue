<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import type { TrashedSession } from '../../../core/api/sessions'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import { formatDuration } from '../../ui/format'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useNavigation } from '../../ui/navigation'
import { useQuery } from '../../ui/use-query'

const navigation = useNavigation()
const trashed = useQuery(['sessions'], () => call('sessions.trash'), []).data
const isOpen = ref(false)
/** What the question is about. */
const toErase = shallowRef<TrashedSession[] | null>(null)
const labelsIn = (sessions: TrashedSession[]): number => sessions.reduce((sum, each) => sum + each.labelCount, 0)

async function restore(id: string): Promise<void> {
  await call('sessions.restore', { id })
  navigation.openSession(id)
}

async function empty(sessions: TrashedSession[]): Promise<void> {
  toErase.value = null
  isOpen.value = false
  await call('sessions.emptyTrash', { ids: sessions.map(({ id }) => id) })
}
</script>

<template>
  <button v-if="trashed.length > 0" class="quiet" @click="isOpen = true">
    <Trash2 aria-hidden="true" /> Trash ({{ trashed.length }})
  </button>
  <ModalDialog v-if="isOpen" title="Trash" close-label="Close" @close="isOpen = false">
    <p v-if="trashed.length === 0" class="muted">The trash is empty.</p>
    <div v-for="{ id, name, durationS, labelCount } in trashed" :key="id" class="row">
      <span class="grow ellipsis" :title="name">{{ name }}</span>
      <span class="muted">{{ formatDuration(durationS) }} · {{ counted(labelCount, 'label') }}</span>
      <button type="button" :aria-label="`Restore ${name}`" @click="restore(id)">Restore</button>
    </div>
    <template #actions>
      <button type="button" :disabled="trashed.length === 0" @click="toErase = trashed">Empty the trash…</button>
    </template>
  </ModalDialog>
  <ModalDialog v-if="toErase" title="Empty the trash?" @close="toErase = null" @submit="empty(toErase)">
    <p>
      This erases {{ counted(toErase.length, 'session') }} and {{ counted(labelsIn(toErase), 'label') }}, with every
      sample and received byte. Undo cannot bring them back.
    </p>
    <template #actions><button class="erase">Erase for good</button></template>
  </ModalDialog>
</template>

<style scoped>
.erase {
  border-color: var(--danger);
  color: var(--danger);
  font-weight: 600;
}
</style>
