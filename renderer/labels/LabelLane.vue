<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, ref, useTemplateRef, watchPostEffect } from 'vue'
import { stripeAnglesDeg } from '../../core/figures/palette'
import { canvasTheme, paletteColor } from '../ui/colors'
import { useLab } from '../ui/lab-store'
import type { TimeRange } from '../ui/traces/time-range'
import { drawLane, LANE_HEIGHT_PX, nameAt, type Bar } from './draw-lane'
import { useLabelStyles } from './style-store'

/** The lane of one name, or of a class set. Attributes and listeners go to its canvas. */
defineOptions({ inheritAttrs: false })
const props = defineProps<{
  name: string
  /** Whose lane it is, where the name has several. */
  owner?: string
  view: TimeRange
  bars: Bar[]
  pending: Bar[]
  chosen?: Bar
  isClassSet?: boolean
}>()
const styles = useLabelStyles()
const style = computed(() => styles.byName.get(props.name))
/** Coders' names often differ only at one end, as "Observer 1" or an address does. */
function shortened(owner: string): string {
  const letters = [...owner]
  return letters.length > 10 ? `${letters.slice(0, 4).join('')}…${letters.slice(-4).join('')}` : owner
}
const canvas = useTemplateRef('canvas')
const { width } = useElementSize(canvas)

const lab = useLab()
const stripesDeg = computed(() => {
  const classes = lab.classSets.find(({ name }) => name === props.name)?.classes ?? []
  return new Map(stripeAnglesDeg(classes.map(({ color }) => color)).map((angleDeg, at) => [classes[at].name, angleDeg]))
})
const pointedName = ref('')

watchPostEffect(() => {
  const colorOf = (name: string): string => paletteColor(styles.byName.get(name)?.color ?? styles.all.length)
  const look = {
    colorOf,
    stripesDeg: stripesDeg.value,
    showsNames: props.isClassSet,
    ink: canvasTheme.value.strongText,
  }
  if (canvas.value) drawLane(canvas.value, { ...props, ...look, widthPx: width.value })
})
</script>

<template>
  <div class="lane">
    <span class="name" :title="owner ? `${name}, ${owner}` : name">
      <kbd v-if="style?.hotkey && !owner">{{ style.hotkey }}</kbd>
      <span v-if="owner" class="owned">
        <span class="ellipsis">{{ name }}</span>
        <span class="ellipsis muted">{{ shortened(owner) }}</span>
      </span>
      <span v-else class="words">{{ name }}</span>
    </span>
    <canvas
      ref="canvas"
      :style="{ height: `${LANE_HEIGHT_PX}px` }"
      :title="pointedName"
      v-bind="$attrs"
      @pointermove="pointedName = isClassSet ? nameAt($event, bars, view) : ''"
    />
  </div>
</template>

<style scoped>
.lane,
.name {
  display: flex;
  flex: none;
  align-items: center;
}
.lane {
  height: 24px;
  font-size: 11px;
}
.name {
  gap: 3px;
  width: var(--axis-width);
  padding: 0 4px;
}
.words {
  display: -webkit-box;
  overflow: hidden;
  line-height: 12px;
  text-overflow: ellipsis;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.owned {
  display: grid;
  line-height: 12px;
}
canvas {
  flex: 1;
  width: 0;
  outline-offset: 0;
}
</style>
