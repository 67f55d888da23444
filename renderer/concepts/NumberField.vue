<script setup lang="ts">
/** With a `placeholder` it may be left empty, which gives null. A refused value is explained, and changes nothing. */
defineProps<{
  label: string
  value: number | null
  min?: number | null
  max?: number | null
  step?: 'any'
  placeholder?: string
}>()
const emit = defineEmits<{ change: [number | null] }>()

function submit(event: Event): void {
  const field = event.target as HTMLInputElement
  if (field.reportValidity()) emit('change', field.value === '' ? null : field.valueAsNumber)
}
</script>

<template>
  <label class="row">
    <span class="grow">{{ label }}</span>
    <input
      type="number"
      :required="!placeholder"
      :min="min ?? undefined"
      :max="max ?? undefined"
      :step="step"
      :placeholder="placeholder"
      :value="value"
      @change="submit"
    />
  </label>
</template>

<style scoped>
input {
  width: 96px;
}
</style>
