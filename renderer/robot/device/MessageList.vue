<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import type { Message } from '../../../core/wire/description/values'
import IconButton from '../../ui/IconButton.vue'
import MessageInput from './MessageInput.vue'

const WHEN = { start: 'on connecting', end: 'on disconnecting' }

defineProps<{ moment: keyof typeof WHEN }>()
const messages = defineModel<Message[]>({ required: true })
</script>

<template>
  <div class="row heading">
    <h3>Sent {{ WHEN[moment] }}</h3>
    <span class="grow muted">{{ moment === 'start' ? 'repeated until data arrives' : 'before the port closes' }}</span>
    <IconButton :icon="Plus" :label="`Add a message ${WHEN[moment]}`" @click="messages = [...messages, { text: '' }]" />
  </div>
  <div v-for="(message, index) in messages" :key="index" class="row">
    <MessageInput
      :model-value="message"
      :label="`Message ${index + 1} ${WHEN[moment]}`"
      @update:model-value="messages = messages.with(index, $event)"
    />
    <IconButton
      :icon="X"
      :label="`Remove message ${index + 1} ${WHEN[moment]}`"
      @click="messages = messages.toSpliced(index, 1)"
    />
  </div>
</template>
