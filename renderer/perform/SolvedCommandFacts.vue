<script setup lang="ts">
import { computed } from 'vue'
import { arcOf } from '../../core/perform/path'
import type { SolvedCommand } from '../../core/perform/request'
import { guardingSensorsText } from '../../core/robot/wording'

const MEASURE_WORDS = {
  angle: 'to turn as far as demonstrated',
  distance: 'to go as far as demonstrated',
  time: 'as demonstrated',
}
/** Less of a turn than this is called straight. */
const STRAIGHT_LAPS = 0.01

const props = defineProps<{ solved: SolvedCommand; isSimulated: boolean }>()
const path = computed(() => {
  const { diameterCm, laps, lengthCm } = arcOf(props.solved, props.solved.chassis.trackCm)
  if (Math.abs(laps) < STRAIGHT_LAPS) return `${lengthCm.toFixed(0)} cm straight`
  const circle = `${Math.abs(laps * 360).toFixed(0)}° ${laps > 0 ? 'left' : 'right'}, ${diameterCm.toFixed(0)} cm across`
  return props.isSimulated ? circle : `${circle}, with wheels ${props.solved.chassis.trackCm} cm apart`
})
</script>

<template>
  <dl class="facts" role="group" aria-label="Command">
    <dt>Wheels</dt>
    <dd>left {{ solved.speeds.leftCmPerS.toFixed(1) }}, right {{ solved.speeds.rightCmPerS.toFixed(1) }} cm/s</dd>
    <dt>Path</dt>
    <dd>{{ path }}</dd>
    <dt>Duration</dt>
    <dd>{{ solved.durationS.toFixed(1) }} s, {{ MEASURE_WORDS[solved.measure] }}</dd>
    <template v-if="!isSimulated">
      <dt>Safety guard</dt>
      <dd>{{ guardingSensorsText(solved.chassis) }}</dd>
    </template>
    <template v-for="{ channel, value, unit } in solved.readings" :key="channel">
      <dt class="ellipsis">{{ channel }}</dt>
      <dd>{{ Number(value.toPrecision(4)) }} {{ unit }}</dd>
    </template>
  </dl>
  <p v-for="warning in solved.warnings" :key="warning" class="callout warning">{{ warning }}</p>
</template>
