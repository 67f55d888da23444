<script setup lang="ts">
import { computed } from 'vue'

/** Settings that few people need. Pass `open` while one of them is not at its default, so that none acts unseen. */
const props = defineProps<{ open?: boolean }>()
/** The fold must not shut while someone puts a setting back. */
const hasOpened = computed<boolean>((before) => before || props.open)
</script>

<template>
  <details :open="hasOpened" @invalid.capture="($event.currentTarget as HTMLDetailsElement).open = true">
    <summary>Advanced</summary>
    <div class="column"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  cursor: pointer;
}
.column {
  margin-top: 6px;
}
</style>
