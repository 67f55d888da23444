<script setup lang="ts" generic="Sent extends Message">
import { computed } from 'vue'
import type { Message } from '../../../core/wire/description/values'
import TypedInput from './TypedInput.vue'

defineProps<{ label: string }>()
const message = defineModel<Sent>({ required: true })

const form = computed({
  get: () => (message.value.hex === undefined ? 'text' : 'hex'),
  set: (key) => write(key, message.value[form.value]),
})

function write(key: keyof Message, typed = ''): void {
  message.value = { ...message.value, text: undefined, hex: undefined, [key]: typed }
}
</script>

<template>
  <select v-model="form" :aria-label="`Format of ${label.toLowerCase()}`">
    <option value="text">Text</option>
    <option value="hex">Hex</option>
  </select>
  <TypedInput
    :model-value="message[form]"
    class="grow mono"
    :aria-label="label"
    :placeholder="form === 'hex' ? 'such as 01 A0' : 'such as READ\\r\\n'"
    @update:model-value="write(form, $event)"
  />
</template>
