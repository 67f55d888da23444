<script setup lang="ts">
/** Settings that few people need. Pass `open` while one of them is not at its default, so that none acts unseen. */
defineProps<{ open?: boolean }>()
</script>

<template>
  <details :open="open" @invalid.capture="($event.currentTarget as HTMLDetailsElement).open = true">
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
