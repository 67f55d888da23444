<script setup lang="ts">
/** A titled part of a side panel. `actions` sits beside the title. */
defineProps<{ title: string }>()
</script>

<template>
  <section class="column panel-section" :aria-label="title">
    <div class="row heading">
      <h2 class="grow ellipsis">{{ title }}</h2>
      <slot name="actions" />
    </div>
    <slot />
  </section>
</template>

<style scoped>
.panel-section {
  padding: 6px 10px 10px;
  border-bottom: 1px solid var(--line);
}
.panel-section:last-child {
  border-bottom: 0;
}
.heading {
  flex: none;
  min-height: var(--control-height);
}
</style>
