<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef, watchEffect } from 'vue'
import { stripeAnglesDeg } from '../../../core/figures/palette'
import { type Bar, drawLane, LANE_HEIGHT_PX } from '../../labels/draw-lane'
import { useOpenSession } from '../../sessions/store'
import { canvasTheme, paletteColor } from '../../ui/colors'
import { useBehaviours } from '../store'
import { useBehaviourReplay } from './replay-store'

const [replay, open, behaviours] = [useBehaviourReplay(), useOpenSession(), useBehaviours()]
const canvas = useTemplateRef('canvas')
const { width } = useElementSize(canvas)
const names = computed(() => replay.stored?.behaviour.states.map(({ name }) => name) ?? [])
const bars = computed(() => {
  const { spans } = replay
  return Array.from(spans?.states ?? [], (state, at): Bar => ({
    name: names.value[state],
    startS: spans!.startsS[at],
    endS: spans!.endsS[at],
    polarity: 'positive',
  }))
})
const present = computed(() => (replay.state === null ? 'no state' : names.value[replay.state]))

watchEffect(() => {
  if (!canvas.value) return
  drawLane(canvas.value, {
    view: open.view,
    widthPx: width.value,
    colorOf: (name) => paletteColor(names.value.indexOf(name)),
    stripesDeg: new Map(stripeAnglesDeg([...names.value.keys()]).map((angleDeg, at) => [names.value[at], angleDeg])),
    showsNames: true,
    ink: canvasTheme.value.text,
    bars: bars.value,
    pending: [],
  })
})

async function showGraph(): Promise<void> {
  const { id } = replay.stored!
  replay.chosenId = id
  await behaviours.show(id)
}
</script>

<template>
  <div v-if="replay.stored" class="state-lane" role="group" :aria-label="`States of ${replay.stored.behaviour.name}`">
    <button
      type="button"
      class="quiet"
      :title="`${replay.stored.behaviour.name}: ${present}. Press to see its graph.`"
      @click="showGraph"
    >
      <span class="ellipsis">{{ replay.stored.behaviour.name }}</span>
    </button>
    <canvas
      ref="canvas"
      class="grow"
      role="img"
      :aria-label="`At the cursor: ${present}`"
      :style="{ height: `${LANE_HEIGHT_PX}px` }"
    />
  </div>
</template>

<style scoped>
.state-lane {
  display: flex;
  flex: none;
  align-items: center;
  height: 22px;
  font-size: 11px;
}
button {
  justify-content: flex-start;
  width: var(--axis-width);
  min-height: 0;
  padding: 0 3px;
}
canvas {
  width: 0;
}
</style>
