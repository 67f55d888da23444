<script setup lang="ts">
import { shallowRef } from 'vue'
import type { Session } from '../../../core/sessions/session'
import type { StoredInput } from '../../../core/wire/stored-input'
import { call } from '../../ui/api'
import MenuButton from '../../ui/MenuButton.vue'
import DecodeAgainDialog from './DecodeAgainDialog.vue'

const HINT = 'Read this session’s raw bytes again with other settings'

const props = defineProps<{ session: Session }>()
const opened = shallowRef<{ stored: StoredInput; of: string | undefined }>()

async function open(of?: string): Promise<void> {
  opened.value = { stored: await call('decoding.storedInput', { sessionId: props.session.id, of }), of }
}
</script>

<template>
  <MenuButton v-if="session.devices" label="Decode again" :title="HINT">
    <button v-for="name in session.devices" :key="name" type="button" @click="open(name)">{{ name }}…</button>
  </MenuButton>
  <button v-else type="button" :title="HINT" @click="open()">Decode again…</button>
  <DecodeAgainDialog v-if="opened" :session="session" v-bind="opened" @close="opened = undefined" />
</template>
