<script setup lang="ts">
import { FlaskConical } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { type RoomRun, summaryOf, TEST_ROOM_COUNT, TEST_RUN_S } from '../../../core/behaviours/room-test'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import type { TestRobot } from '../../../core/behaviours/test-robots'
import { OaklingError, type Problem, toProblem } from '../../../core/errors'
import { isSameModel } from '../../../core/simulator/robot-model'
import { useRobot } from '../../robot/robot-store'
import { call } from '../../ui/api'
import EmptyState from '../../ui/EmptyState.vue'
import { inform } from '../../ui/notices'
import { useQuery } from '../../ui/use-query'
import RunCard from './RunCard.vue'
import { useRoomTests } from './store'

const props = defineProps<{ stored: StoredBehaviour }>()
const [tests, robot] = [useRoomTests(), useRobot()]

const { data: offer } = useQuery<{ robots: TestRobot[]; problem?: Problem }>(
  [],
  () =>
    call('roomTest.robots', { id: props.stored.id, versionId: props.stored.versionId }).then(
      (robots) => ({ robots }),
      (error: unknown) => ({ robots: [], problem: toProblem(error) }),
    ),
  { robots: [] },
)
const last = computed(() => tests.last.get(props.stored.id))
const picked = shallowRef(last.value?.model)
const chosen = computed({
  get: () =>
    offer.value.robots.find(({ model }) => picked.value && isSameModel(model, picked.value)) ??
    offer.value.robots.at(0),
  set: (each) => (picked.value = each?.model),
})
const isOutdated = computed(() => last.value && last.value.versionId !== props.stored.versionId)
/** Only what was found for this version on this robot. */
const runs = computed(() =>
  last.value && chosen.value && !isOutdated.value && isSameModel(last.value.model, chosen.value.model)
    ? last.value.runs
    : undefined,
)

const isRunning = computed(() => tests.running.has(props.stored.id))

async function open({ room }: RoomRun): Promise<void> {
  if (robot.isConnected && !robot.isSimulated)
    throw new OaklingError('not-first', 'Another device is connected.', 'Disconnect it to use the simulator.')
  await call('simulator.set', { room, model: last.value!.model })
  if (!robot.isSimulated) await call('robot.connect', { kind: 'simulator' })
  inform(`The simulated robot stands at the start in ${room.name}.`, 'Press Run to watch it there.')
}
</script>

<template>
  <EmptyState v-if="offer.problem" :icon="FlaskConical" title="This behaviour cannot be tested in the simulator">
    {{ offer.problem.message }} {{ offer.problem.remedy }}
  </EmptyState>
  <template v-else-if="chosen">
    <div class="toolbar">
      <select v-model="chosen" aria-label="Simulated robot" :disabled="isRunning">
        <option v-for="(each, at) in offer.robots" :key="at" :value="each">{{ each.title }}</option>
      </select>
      <button type="button" :class="{ primary: !runs }" :disabled="isRunning" @click="tests.run(stored, chosen.model)">
        <FlaskConical aria-hidden="true" />Test in {{ TEST_ROOM_COUNT }} rooms
      </button>
    </div>
    <div v-if="runs" class="column grow results">
      <p class="callout" role="status">{{ summaryOf(runs) }}</p>
      <ul aria-label="Test rooms">
        <RunCard v-for="run in runs" :key="run.seed" :run="run" @open="open(run)" />
      </ul>
    </div>
    <EmptyState
      v-else
      :icon="FlaskConical"
      :title="
        isRunning
          ? 'Testing…'
          : isOutdated
            ? 'The behaviour has changed since it was tested'
            : 'Test the behaviour in new rooms'
      "
    >
      The behaviour drives a simulated robot for up to {{ TEST_RUN_S }} s in each of {{ TEST_ROOM_COUNT }} generated
      rooms, much faster than real time. The safety guard is off, so that collisions can be counted. No real robot
      moves.
    </EmptyState>
  </template>
</template>

<style scoped>
.results {
  padding: 10px;
  overflow-y: auto;
}
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
  gap: 8px;
}
</style>
