<script setup lang="ts">
import { ZoomIn, ZoomOut } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { type Bearing, distanceCm, reachCmFor, REACHES_CM } from '../../../core/robot/surroundings'
import type { Readings } from '../../../core/sessions/traces'
import { colorOf } from '../../ui/colors'
import { formatNumber } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'

/** The picture's radius, in its own units. */
const RIM = 100

/** The distances round the robot from above, with straight ahead at the top. */
const props = defineProps<{ title: string; bearings: Bearing[]; values: Readings['values'] }>()

const echoes = computed(() =>
  props.bearings.flatMap((bearing) => {
    const atCm = distanceCm(bearing, props.values)
    return atCm === null ? [] : [{ ...bearing, atCm }]
  }),
)
const fittingCm = computed<number>((before) =>
  reachCmFor(
    echoes.value.map(({ atCm }) => atCm),
    before,
  ),
)
const chosenCm = shallowRef<number>()
const reachCm = computed(() => chosenCm.value ?? fittingCm.value)
const zoomed = (step: number): number | undefined => REACHES_CM[REACHES_CM.indexOf(reachCm.value) + step]

const lengthText = (cm: number): string => (cm < 100 ? `${formatNumber(cm, 3)} cm` : `${formatNumber(cm / 100, 3)} m`)
const radiusOf = (cm: number): number => RIM * Math.min(1, cm / reachCm.value)
function pointAt(directionDeg: number, radius: number): string {
  const angleRad = (directionDeg * Math.PI) / 180
  return `${(-radius * Math.sin(angleRad)).toFixed(1)} ${(-radius * Math.cos(angleRad)).toFixed(1)}`
}

const sectors = computed(() => {
  const paths = { free: '', echoes: '' }
  for (const { directionDeg, widthDeg, atCm } of echoes.value) {
    if (!widthDeg) continue
    const radius = radiusOf(atCm)
    const [from, ...rest] = [-0.5, 0, 0.5].map((share) => pointAt(directionDeg + share * widthDeg, radius))
    const arc = from + rest.map((point) => `A${radius} ${radius} 0 0 0 ${point}`).join('')
    paths.free += `M0 0L${arc}z`
    if (atCm <= reachCm.value) paths.echoes += `M${arc}`
  }
  return paths
})
const rays = computed(() => echoes.value.filter(({ widthDeg }) => !widthDeg))
const nearest = computed(() => echoes.value.toSorted((a, b) => a.atCm - b.atCm).at(0))
</script>

<template>
  <PanelSection :title="title">
    <template #actions>
      <button v-if="chosenCm" type="button" class="quiet" @click="chosenCm = undefined">Zoom to fit</button>
      <IconButton :icon="ZoomOut" label="Zoom out" :disabled="!zoomed(1)" @click="chosenCm = zoomed(1)" />
      <IconButton :icon="ZoomIn" label="Zoom in" :disabled="!zoomed(-1)" @click="chosenCm = zoomed(-1)" />
    </template>
    <svg
      viewBox="-104 -104 208 208"
      role="img"
      aria-label="The distances round the robot, with straight ahead at the top"
    >
      <circle :r="RIM" class="floor" />
      <path :d="sectors.free" class="free" />
      <circle :r="RIM / 2" class="grid" />
      <path :d="`M${-RIM} 0H${RIM}M0 ${-RIM}V${RIM}`" class="grid" />
      <path :d="sectors.echoes" class="echoes" data-testid="sectors" />
      <g v-for="{ channel, directionDeg, atCm } in rays" :key="channel" :stroke="colorOf(channel)" data-testid="ray">
        <title>{{ channel }}: {{ lengthText(atCm) }}</title>
        <path :d="`M0 0L${pointAt(directionDeg, radiusOf(atCm))}`" class="ray" />
        <path v-if="atCm <= reachCm" :d="`M${pointAt(directionDeg, radiusOf(atCm))}h0`" class="hit" />
      </g>
      <path d="M0 -6L4.5 5L0 2.5L-4.5 5z" class="robot" />
      <text v-for="share in [0.5, 1]" :key="share" :x="0.71 * share * RIM + 3" :y="0.71 * share * RIM + 8">
        {{ lengthText(share * reachCm) }}
      </text>
    </svg>
    <p class="row">
      <span class="grow ellipsis muted">{{ nearest ? `Nearest: ${nearest.channel}` : 'Nothing is in range' }}</span>
      <b v-if="nearest">{{ lengthText(nearest.atCm) }}</b>
    </p>
    <p v-if="bearings.some(({ isGuess }) => isGuess)" class="muted">
      The directions are guessed from the channels’ names.
    </p>
  </PanelSection>
</template>

<style scoped>
svg[role='img'] {
  width: 100%;
  height: 32vh;
  contain: strict;
  fill: none;
}
svg[role='img'] * {
  vector-effect: non-scaling-stroke;
}
.floor {
  fill: var(--canvas);
  stroke: var(--line-strong);
}
.grid {
  stroke: var(--line-strong);
  stroke-dasharray: 2 3;
}
.free {
  fill: var(--accent-soft);
}
.echoes {
  stroke: var(--accent);
  stroke-width: 2.5;
}
.ray {
  stroke-width: 1.5;
}
.hit {
  stroke-width: 7;
  stroke-linecap: round;
}
.robot {
  fill: var(--text);
}
text {
  fill: var(--muted);
  font-size: 9.5px;
  paint-order: stroke;
  stroke: var(--canvas);
  stroke-width: 3;
}
b {
  font-weight: 600;
}
</style>
