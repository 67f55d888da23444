<script setup lang="ts">
import { computed } from 'vue'
import type { Session } from '../../core/sessions/session'
import { recordedWorld, TRUTH_CHANNELS } from '../../core/simulator/recorded-world'
import type { Point } from '../../core/simulator/room'
import RoomView from '../robot/room/RoomView.vue'
import { call } from '../ui/api'
import PanelSection from '../ui/PanelSection.vue'
import { useQuery } from '../ui/use-query'
import { useOpenSession } from './store'
import { useCursorReadings } from './use-cursor-readings'

const TRAIL_S = 30
const TRAIL_POINTS = 300

const props = defineProps<{ session: Session }>()
const open = useOpenSession()
const readings = useCursorReadings()
const { data: stored, isLoaded } = useQuery([], () => call('simulator.recorded', { sessionId: props.session.id }), null)
const world = computed(() => recordedWorld(props.session.channels, readings.value, stored.value?.room))

async function askTrail(): Promise<Point[]> {
  const toS = open.replay.cursorS
  const channels = TRUTH_CHANNELS.slice(0, 2).map(({ name }) => name)
  const query = { sessionId: props.session.id, fromS: toS - TRAIL_S, toS, widthPx: TRAIL_POINTS, channels }
  const { startsS, envelopes } = await call('traces.get', query)
  return [...startsS]
    .map((_, at) => ({ xCm: envelopes[0].first[at], yCm: envelopes[1].first[at] }))
    .filter(({ xCm, yCm }, at) => startsS[at] <= toS && Number.isFinite(xCm + yCm))
}
const trail = useQuery([], askTrail, []).data
</script>

<template>
  <PanelSection v-if="isLoaded" title="Room at the cursor">
    <template #actions><span class="muted">1 m grid</span></template>
    <RoomView v-if="world" :world="{ ...world, beamDeg: stored?.model.beamDeg }" :trail="trail" />
    <p v-else class="muted">The robot's position had not been recorded yet at this time.</p>
  </PanelSection>
</template>
