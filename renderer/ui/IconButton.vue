<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ icon: Component; label: string }>()
</script>

<template>
  <button type="button" class="quiet icon-button" :title="label" :aria-label="label">
    <component :is="icon" aria-hidden="true" />
  </button>
</template>

<style scoped>
.icon-button {
  width: var(--control-height);
  padding: 0;
}
</style>
