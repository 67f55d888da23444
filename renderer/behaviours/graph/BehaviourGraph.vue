<script setup lang="ts">
import { RotateCw } from '@lucide/vue'
import { Handle, Position, useVueFlow } from '@vue-flow/core'
import { computed, watch } from 'vue'
import type { Behaviour } from '../../../core/behaviours/behaviour'
import { boxAt } from '../../memory/graph/boxes'
import FlowCanvas from '../../memory/graph/FlowCanvas.vue'
import { viewportOf } from '../../memory/graph/viewport'
import { drawingOf } from './drawing'

/** `present` is the place of the state to light. */
const props = defineProps<{ behaviour: Behaviour; present?: number | null }>()
const selected = defineModel<number | null>('selected', { default: null })
const drawing = computed(() => drawingOf(props.behaviour))
const flow = useVueFlow()

function showAll(): void {
  const { positions, card, routes } = drawing.value
  viewportOf(flow).show([
    ...[...positions.values()].map((centre) => boxAt(centre, card)),
    ...routes.map(({ label }) => label),
  ])
}
flow.onInit(showAll)
watch([() => drawing.value.cards.length, () => drawing.value.card.height, flow.dimensions], showAll, { flush: 'post' })
</script>

<template>
  <FlowCanvas :positions="drawing.positions" :routes="drawing.routes" :card="drawing.card" @deselect="selected = null">
    <template #card="{ id }">
      <button
        v-if="drawing.cards[id]"
        type="button"
        class="card"
        :class="{ lit: id === present, selected: id === selected, persists: drawing.cards[id].persists }"
        :style="{ width: `${drawing.card.width}px`, height: `${drawing.card.height}px` }"
        :title="drawing.cards[id].wholeText"
        :aria-current="id === present"
        @click="selected = id"
      >
        <span class="row head">
          <b class="grow ellipsis">{{ drawing.cards[id].title }}</b>
          <span v-if="drawing.cards[id].persists" class="row persistence"
            ><RotateCw aria-hidden="true" />keeps going</span
          >
          <span v-if="id === present" class="badge now">now</span>
        </span>
        <span v-for="({ part, text }, row) in drawing.cards[id].lines" :key="row" class="ellipsis" :class="part">{{
          `${text} `
        }}</span>
      </button>
      <Handle type="target" :position="Position.Top" class="drop" />
      <Handle type="source" :position="Position.Bottom" class="pull" />
    </template>
    <template #link="{ route: { link, line, arrow, label } }">
      <g :class="link.kind">
        <path :d="line" fill="none" stroke="currentColor" />
        <path :d="arrow" fill="currentColor" />
        <text :x="label.x" :y="label.y">{{ link.kind }}</text>
      </g>
    </template>
  </FlowCanvas>
</template>

<style scoped>
.memory button.card {
  justify-content: flex-start;
  pointer-events: all;
}
.memory button.card.lit {
  --fill: var(--lit-soft);
}
.memory button.card.persists {
  border-left-width: 4px;
  padding-left: 5px;
}
.card > * {
  flex: none;
}
.head {
  height: 19px;
}
.head .row {
  gap: 3px;
  font-size: 11px;
}
.now {
  background: var(--lit);
  color: var(--canvas);
}
.law {
  color: var(--accent);
}
.persistence,
.then {
  color: var(--lit);
}
.then {
  stroke-width: 2;
}
.else {
  color: var(--muted);
}
text {
  font-size: 11px;
  dominant-baseline: central;
  fill: currentColor;
  paint-order: stroke;
  stroke: var(--canvas);
  stroke-width: 6;
  stroke-linejoin: round;
  text-anchor: middle;
}
</style>
