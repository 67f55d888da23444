<script setup lang="ts">
import { X } from '@lucide/vue'
import type { DeviceStatus } from '../../../core/robot/status'
import { call } from '../../ui/api'
import { formatNumber } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { titleOf, useRobot } from '../robot-store'

/** A line for each of several devices. A click makes the profile button and the console that device's. */
const robot = useRobot()

function stateOf({ connection, problem, rateHz }: DeviceStatus): string {
  if (connection === 'reconnecting') return 'unplugged'
  return problem ? 'no data' : `${formatNumber(rateHz, 2)} Hz`
}
</script>

<template>
  <ul aria-label="Devices">
    <li v-for="device in robot.devices" :key="device.name" class="row device">
      <button
        type="button"
        class="list-item grow"
        :title="titleOf(device)"
        :aria-current="device.name === robot.shown?.name"
        @click="call('robot.show', { name: device.name })"
      >
        <span class="row">
          <span class="ellipsis">{{ device.name }}</span>
          <span
            v-if="device.name === robot.status?.name"
            class="badge"
            title="Drive commands and STOP go to this device"
            >driven</span
          >
          <span class="grow" />
          <span class="state" :class="device.problem ? 'troubled' : 'muted'">{{ stateOf(device) }}</span>
        </span>
        <span class="ellipsis muted">{{ titleOf(device) }}</span>
      </button>
      <IconButton
        v-if="!robot.isRecording"
        :icon="X"
        :label="`Remove ${device.name}`"
        @click="call('robot.remove', { name: device.name })"
      />
    </li>
  </ul>
</template>

<style scoped>
.device {
  gap: 2px;
}
.device > .list-item {
  min-width: 0;
}
.state {
  flex: none;
}
.troubled {
  color: var(--warning);
  font-weight: 600;
}
</style>
