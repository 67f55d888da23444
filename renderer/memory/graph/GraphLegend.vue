<script setup lang="ts">
import { Ban, Flag, MoveRight, Pencil, Pin, Pointer, RotateCw, SquareDashed, UnfoldVertical } from '@lucide/vue'

const MARKS = [
  { icon: MoveRight, name: 'chosen path', color: 'var(--lit)' },
  { icon: Flag, name: 'goal', color: 'var(--accent)' },
  { icon: SquareDashed, name: 'rare outcomes', color: 'inherit' },
  { icon: RotateCw, name: 'no change', color: 'inherit' },
  { icon: UnfoldVertical, name: 'macro', color: 'inherit' },
  { icon: Pencil, name: 'edited', color: 'var(--warning)' },
  { icon: Pointer, name: 'instruction', color: 'var(--warning)' },
  { icon: Pin, name: 'pinned', color: 'var(--warning)' },
  { icon: Ban, name: 'forbidden', color: 'var(--danger)' },
]
</script>

<template>
  <ul class="row muted legend" aria-label="Legend">
    <li v-for="{ icon, name, color } in MARKS" :key="name" class="row">
      <component :is="icon" :style="{ color }" aria-hidden="true" />{{ name }}
    </li>
    <li>+3: neighbours not shown</li>
    <li>“4 of 5”: how often the action led there</li>
    <li>Under a need: steps to meet it by known links alone; the bar is the chance of success</li>
  </ul>
</template>

<style scoped>
.legend {
  flex-wrap: wrap;
  justify-content: center;
  gap: 0 11px;
  padding: 3px 6px;
  border-top: 1px solid var(--line);
  font-size: 10.5px;
}
li.row {
  gap: 3px;
}
.legend svg.lucide {
  width: 11px;
  height: 11px;
}
</style>
