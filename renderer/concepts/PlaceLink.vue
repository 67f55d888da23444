<script setup lang="ts">
import { type Place, usePlaces } from './use-places'

/** Opens a moment in the traces. It reads as its session and time, unless the slot says something else. */
defineProps<{ place: Place }>()
const { describe, open } = usePlaces()
</script>

<template>
  <button type="button" @click="open(place)">
    <slot>{{ describe(place) }}</slot>
  </button>
</template>

<style scoped>
button,
button:hover:enabled {
  display: inline;
  min-height: 0;
  padding: 0;
  border: 0;
  background: none;
  color: var(--accent);
  text-align: left;
  text-decoration: underline dotted;
  text-underline-offset: 3px;
  white-space: normal;
}
button:hover:enabled {
  text-decoration-style: solid;
}
</style>
