<script setup lang="ts">
import { Circle, Square } from '@lucide/vue'
import { watch } from 'vue'
import { formatNumber, formatTime } from '../ui/format'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { showProblem } from '../ui/notices'
import { useOverlays } from './driving/overlay-store'
import StopControls from './driving/StopControls.vue'
import { titleOf, useRobot } from './robot-store'

const robot = useRobot()
const lab = useLab()
const navigation = useNavigation()

// A replay ends in any workspace.
useOverlays()

// The Record workspace shows problems itself. An unplug must reach the person elsewhere too.
watch(
  () => robot.problems,
  (problems, before) => {
    if (navigation.workspace === 'record') return
    for (const problem of problems) if (!before.some(({ message }) => message === problem.message)) showProblem(problem)
  },
)
</script>

<template>
  <div class="row">
    <span class="grow" />
    <template v-if="robot.hasSeveral">
      <template v-for="device in robot.devices" :key="device.name">
        <span class="light" :class="device.connection" />
        <span class="ellipsis" :title="titleOf(device)">{{ device.name }}</span>
      </template>
    </template>
    <template v-else>
      <span class="light" :class="robot.status?.connection" />
      <span class="ellipsis" :class="{ muted: !robot.isConnected }" :title="robot.title">{{ robot.title }}</span>
      <span v-if="robot.isConnected" class="muted rate" title="Rows received per second"
        >{{ formatNumber(robot.status?.rateHz, 2) }} Hz</span
      >
    </template>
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
    <StopControls />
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
.connecting,
.reconnecting {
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
</style>
