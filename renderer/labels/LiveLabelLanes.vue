<script setup lang="ts">
import { computed } from 'vue'
import { useRobot } from '../robot/robot-store'
import { call } from '../ui/api'
import { inform } from '../ui/notices'
import type { TimeRange } from '../ui/traces/time-range'
import { useQuery } from '../ui/use-query'
import type { Bar } from './draw-lane'
import LabelLane from './LabelLane.vue'
import { useLabelStyles } from './style-store'
import { useHeldKeys } from './use-held-keys'

/** The labels of the recording under way, in a lane for each name that has a hotkey. */
defineProps<{ view: TimeRange }>()
const robot = useRobot()
const styles = useLabelStyles()
const sessionId = computed(() => robot.status?.recording?.sessionId)
const labels = useQuery(
  ['labels'],
  () => (sessionId.value ? call('labels.list', { sessionId: sessionId.value }) : []),
  [],
).data
const byName = computed(() => Map.groupBy(labels.value, ({ name }) => name))
const held = useHeldKeys(
  () => sessionId.value,
  () => {
    if (!sessionId.value) inform('Nothing is being recorded', 'Press Record, then hold the key to label.')
    return false
  },
)

function growing(name: string): Bar[] {
  const label = held.get(name)
  return label ? [{ ...label, endS: Math.max(label.startS, robot.status?.recording?.durationS ?? 0) }] : []
}
</script>

<template>
  <LabelLane
    v-for="{ name } in sessionId ? styles.all.filter(({ hotkey }) => hotkey) : []"
    :key="name"
    :name="name"
    :view="view"
    :bars="byName.get(name) ?? []"
    :pending="growing(name)"
    role="img"
    :aria-label="held.has(name) ? `Labelling ${name}` : `Labels of ${name}`"
  />
</template>
