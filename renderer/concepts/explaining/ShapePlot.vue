<script setup lang="ts">
import { computed } from 'vue'
import type { ShapeOverlay } from '../../../core/concepts/explaining/shape-matches'
import { greatest, least } from '../../../core/statistics'

const props = defineProps<{ overlay: ShapeOverlay }>()

/** The trace and the shape, within a square of side 1. */
const lines = computed(() => {
  const { trace, shape } = props.overlay
  const [across, up] = (['timeS', 'value'] as const).map((axis) => {
    const all = [...trace, ...shape].map((point) => point[axis])
    const [low, high] = [least(all), greatest(all)]
    return (value: number) => (value - low) / (high - low || 1)
  })
  return [trace, shape].map((points) => points.map(({ timeS, value }) => `${across(timeS)},${1 - up(value)}`).join(' '))
})
</script>

<template>
  <svg
    viewBox="0 -0.08 1 1.16"
    preserveAspectRatio="none"
    role="img"
    :aria-label="`The shape over a trace, with a similarity of ${overlay.likeness.toFixed(2)}`"
  >
    <polyline :points="lines[1]" class="shape" />
    <polyline :points="lines[0]" />
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 52px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
polyline {
  fill: none;
  stroke: var(--muted);
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.shape {
  opacity: 0.7;
  stroke: var(--accent);
  stroke-width: 4;
  stroke-linecap: round;
}
</style>
