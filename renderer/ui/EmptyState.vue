<script setup lang="ts">
import type { Component } from 'vue'

/** The default slot says what to do next; `actions` holds the buttons that do it. */
defineProps<{ icon: Component; title: string }>()
</script>

<template>
  <div class="empty">
    <component :is="icon" class="picture" aria-hidden="true" />
    <h2>{{ title }}</h2>
    <p class="muted"><slot /></p>
    <div class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 10px;
  padding: 24px;
  text-align: center;
}
.empty .picture {
  width: 36px;
  height: 36px;
  color: var(--muted);
  stroke-width: 1.25;
}
h2 {
  font-size: 15px;
}
p {
  text-wrap: balance;
  max-width: 420px;
}
</style>
