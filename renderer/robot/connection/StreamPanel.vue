<script setup lang="ts">
import { computed } from 'vue'
import type { DeviceStatus } from '../../../core/robot/status'
import PanelSection from '../../ui/PanelSection.vue'
import { useProfiles } from '../profile-store'
import { useRobot } from '../robot-store'

/** What is arriving. Of several devices, only the losses that each has had are listed. */
const robot = useRobot()
const profiles = useProfiles()

function talliesOf({ name, counts, profileId }: DeviceStatus): { title: string; count: number; isLoss: boolean }[] {
  const { rows, rejected, dropped, invalid, lostReplies } = counts
  const { frame, servos } = profiles.withId(profileId)?.device ?? {}
  const losses = [
    { title: (frame ?? servos) ? 'Rejected frames' : 'Rejected lines', count: rejected },
    ...(lostReplies === undefined ? [] : [{ title: 'Missed replies', count: lostReplies }]),
    { title: 'Lost samples', count: dropped - (lostReplies ?? 0) },
  ]
  return [
    { title: robot.hasSeveral ? `Rows of ${name}` : 'Rows', count: rows, isLoss: false },
    ...losses.filter(({ count }) => count > 0 || !robot.hasSeveral).map((loss) => ({ ...loss, isLoss: true })),
    // Such as a sonar's lost echoes, which are no fault of the link.
    ...(invalid > 0 || !robot.hasSeveral ? [{ title: 'Invalid readings', count: invalid, isLoss: false }] : []),
  ]
}
const tallies = computed(() => robot.devices.flatMap(talliesOf))
</script>

<template>
  <PanelSection title="Received">
    <dl class="facts">
      <template v-for="({ title, count, isLoss }, index) in tallies" :key="index">
        <dt :class="{ within: isLoss && robot.hasSeveral }">{{ title }}</dt>
        <dd :class="{ loss: isLoss && count > 0 }">{{ count.toLocaleString('en') }}</dd>
      </template>
    </dl>
  </PanelSection>
</template>

<style scoped>
dd {
  text-align: right;
}
.within {
  padding-left: 12px;
}
.loss {
  color: var(--warning);
  font-weight: 600;
}
</style>
