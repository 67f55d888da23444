<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { draw } from '../../core/words/draw'
import SceneShapes from './SceneShapes.vue'
import { STAGE, useStage } from './stage-store'

const stage = useStage()
const svg = useTemplateRef('svg')
/** From the pointer to the centre of the thing that is being dragged. */
let grip: { x: number; y: number } | null = null

function pointOf(event: PointerEvent): { x: number; y: number } {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.value!.getScreenCTM()!.inverse())
  return { x, y: -y }
}

function grab(event: PointerEvent, at: number): void {
  stage.selectedAt = at
  const { x, y } = pointOf(event)
  grip = { x: stage.things[at].x - x, y: stage.things[at].y - y }
  svg.value!.setPointerCapture(event.pointerId)
}

function drag(event: PointerEvent): void {
  if (!grip) return
  const { x, y } = pointOf(event)
  stage.moveTo(x + grip.x, y + grip.y)
}

function drop(): void {
  grip = null
  stage.settle()
}

function press(event: KeyboardEvent): void {
  if (!stage.selected || event.ctrlKey || event.metaKey) return
  const { x, y, size } = stage.selected
  const step = event.shiftKey ? 1 : STAGE.step
  const action = new Map([
    ['ArrowLeft', () => stage.moveTo(x - step, y)],
    ['ArrowRight', () => stage.moveTo(x + step, y)],
    ['ArrowUp', () => stage.moveTo(x, y + step)],
    ['ArrowDown', () => stage.moveTo(x, y - step)],
    ['+', () => stage.resize(size + 0.5)],
    ['-', () => stage.resize(size - 0.5)],
    ['Delete', stage.remove],
    ['Backspace', stage.remove],
  ]).get(event.key)
  if (!action) return
  event.preventDefault()
  action()
}
</script>

<template>
  <svg
    ref="svg"
    :viewBox="`0 ${-STAGE.height} ${STAGE.width} ${STAGE.height}`"
    role="group"
    aria-label="Scene"
    @pointermove="drag"
    @lostpointercapture="drop"
    @keydown="press"
  >
    <rect :y="-STAGE.height" :width="STAGE.width" :height="STAGE.height" rx="0.3" fill="var(--panel)" />
    <text v-if="stage.things.length === 0" :x="STAGE.width / 2" :y="-STAGE.height / 2">
      Add objects from above, or teach with words alone.
    </text>
    <g
      v-for="[at, thing] in [...stage.things.entries()].sort(([, a], [, b]) => b.size - a.size)"
      :key="at"
      role="button"
      tabindex="0"
      :aria-label="[...thing.qualities, thing.thing].join(' ')"
      :aria-pressed="at === stage.selectedAt"
      @focus="stage.selectedAt = at"
      @pointerdown="grab($event, at)"
    >
      <rect :x="thing.x - thing.size / 2" :y="-thing.y - thing.size / 2" :width="thing.size" :height="thing.size" />
      <SceneShapes :scene="draw([thing])" />
    </g>
  </svg>
</template>

<style scoped>
text {
  fill: var(--muted);
  font-size: 0.8px;
  text-anchor: middle;
}
g {
  outline: none;
  cursor: grab;
  touch-action: none;
}
g rect {
  fill: transparent;
  stroke-dasharray: 3;
  vector-effect: non-scaling-stroke;
}
g[aria-pressed='true'] rect {
  stroke: var(--accent);
}
g:focus-visible rect {
  stroke-dasharray: none;
  stroke-width: 2;
}
</style>
