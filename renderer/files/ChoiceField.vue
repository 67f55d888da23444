<script setup lang="ts" generic="Value">
/** A labelled list of values with their titles. */
defineProps<{ label: string; options: (readonly [Value, string])[] }>()
const value = defineModel<Value>({ required: true })
</script>

<template>
  <label class="field">
    {{ label }}
    <select v-model="value">
      <option v-for="([option, title], at) in options" :key="at" :value="option">{{ title }}</option>
    </select>
  </label>
</template>
