<script setup lang="ts">
import { onBeforeUnmount, ref, watch } from 'vue'

/** A text field that saves on Enter or on leaving it. Where `save` refuses, it shows the stored text again. */
const props = defineProps<{ value: string; save: (text: string) => Promise<unknown>; multiline?: boolean }>()
const draft = ref(props.value)
watch(
  () => props.value,
  (value) => (draft.value = value),
)

async function commit(): Promise<void> {
  if (draft.value === props.value) return
  try {
    await props.save(draft.value)
  } catch (error) {
    draft.value = props.value
    throw error
  }
}
onBeforeUnmount(commit)
</script>

<template>
  <textarea v-if="multiline" v-model="draft" rows="2" @change="commit" />
  <input v-else v-model="draft" @change="commit" />
</template>
