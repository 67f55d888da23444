<script setup lang="ts">
import { ref } from 'vue'
import { DEFAULT_ROOM, type Room } from '../../../core/simulator/room'
import { SHIPPED_ROOM_NAMES, shippedRoom } from '../../../core/simulator/rooms'
import { MAX_ROOM_SEED } from '../../../core/simulator/simulation'
import { call } from '../../ui/api'
import MenuButton from '../../ui/MenuButton.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import RoomEditor from './editor/RoomEditor.vue'

const EMPTY_ROOM = 'Empty room'

defineOptions({ inheritAttrs: false })
defineProps<{ room: Room }>()
const rooms = [DEFAULT_ROOM, ...SHIPPED_ROOM_NAMES.map(shippedRoom)]
const dialog = ref<'number' | 'editor'>()
const seed = ref(1)

async function generate(): Promise<void> {
  await call('simulator.newRoom', { seed: seed.value })
  dialog.value = undefined
}
</script>

<template>
  <MenuButton :label="room.name ?? EMPTY_ROOM" :aria-label="`Room: ${room.name ?? EMPTY_ROOM}`" v-bind="$attrs">
    <button v-for="each in rooms" :key="each.name ?? ''" type="button" @click="call('simulator.set', { room: each })">
      {{ each.name ?? `${EMPTY_ROOM}, as in the ACORN-II paper` }}
    </button>
    <hr />
    <button type="button" @click="dialog = 'number'">Choose a generated room…</button>
    <button type="button" @click="call('simulator.openRoom')">Open a room file…</button>
    <button type="button" @click="dialog = 'editor'">Edit or save this room…</button>
  </MenuButton>
  <RoomEditor v-if="dialog === 'editor'" :room="room" @close="dialog = undefined" />
  <ModalDialog
    v-if="dialog === 'number'"
    title="Generated room"
    :width-px="320"
    @close="dialog = undefined"
    @submit="generate"
  >
    <label class="field">
      Room number <input v-model.number="seed" type="number" required min="0" :max="MAX_ROOM_SEED" autofocus />
    </label>
    <p class="muted">The same number always gives the same room.</p>
    <template #actions><button class="primary">Use this room</button></template>
  </ModalDialog>
</template>
