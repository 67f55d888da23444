<script setup lang="ts">
import type { Problem } from '../../core/errors'

defineProps<{ problem?: Problem | null }>()
</script>

<template>
  <p v-if="problem" class="callout danger" role="alert">{{ problem.message }} {{ problem.remedy }}</p>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
</style>
