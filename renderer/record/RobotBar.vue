<script setup lang="ts">
import { Circle, OctagonX, Square } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { watch } from 'vue'
import { formatNumber, formatTime } from '../ui/format'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { showProblem } from '../ui/notices'
import { useRobot } from './robot-store'

const robot = useRobot()
const lab = useLab()
const navigation = useNavigation()

useEventListener('keydown', ({ key }) => key === 'Escape' && robot.canDrive && robot.stop(), { capture: true })

// The Record workspace shows problems itself. An unplug must reach the person elsewhere too.
watch(
  () => robot.status?.problem?.message,
  () => navigation.workspace !== 'record' && robot.status?.problem && showProblem(robot.status.problem),
)
</script>

<template>
  <div class="row">
    <span class="grow" />
    <span class="light" :class="robot.status?.connection" />
    <span class="ellipsis" :class="{ muted: !robot.isConnected }" :title="robot.title">{{ robot.title }}</span>
    <span v-if="robot.isConnected" class="muted rate">{{ formatNumber(robot.status?.rateHz, 2) }} Hz</span>
    <button
      type="button"
      class="record"
      :class="{ recording: robot.isRecording }"
      :disabled="!robot.isConnected || lab.isReadOnly"
      :title="robot.isConnected ? (lab.info?.readOnlyReason ?? undefined) : 'Connect to a robot first'"
      @click="robot.toggleRecording()"
    >
      <component :is="robot.isRecording ? Square : Circle" aria-hidden="true" />
      {{ robot.isRecording ? 'Stop recording' : 'Record' }}
    </button>
    <span class="elapsed">{{ robot.status?.recording ? formatTime(robot.status.recording.durationS, 0) : '' }}</span>
    <span class="grow" />
    <button
      type="button"
      class="stop"
      :disabled="!robot.canDrive"
      :title="robot.canDrive ? 'Stop the wheels (Esc)' : 'No robot that can be driven is connected'"
      @click="robot.stop()"
    >
      <OctagonX aria-hidden="true" />STOP
    </button>
  </div>
</template>

<style scoped>
.light {
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--line-strong);
}
.connecting {
  background: var(--warning);
}
.connected {
  background: var(--accent);
}
.rate,
.elapsed {
  flex: none;
  min-width: 48px;
}
.record {
  min-width: 124px;
}
.record svg.lucide {
  width: 11px;
  color: var(--danger);
  fill: currentColor;
}
.recording {
  border-color: var(--danger);
  background: var(--danger-soft);
}
.stop,
button.stop:hover:enabled {
  border-color: var(--danger);
  background: var(--danger);
  color: var(--canvas);
  font-weight: 700;
}
</style>
