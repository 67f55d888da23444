<script setup lang="ts">
defineProps<{ label: string; options: { value: string; title: string }[]; none: string }>()
const chosen = defineModel<string[]>({ required: true })
</script>

<template>
  <div class="row choices" role="group" :aria-label="label">
    <h3>{{ label }}</h3>
    <label v-for="{ value, title } in options" :key="value" class="row">
      <input v-model="chosen" type="checkbox" :value="value" />{{ title }}
    </label>
    <span v-if="options.length === 0" class="muted">{{ none }}</span>
  </div>
</template>

<style scoped>
.choices {
  flex: none;
  flex-wrap: wrap;
  gap: 4px 14px;
  max-height: 84px;
  overflow-y: auto;
}
</style>
