<script setup lang="ts">
import { Eraser, RotateCcw, Shuffle } from '@lucide/vue'
import { computed, reactive, shallowRef, watch } from 'vue'
import { plannedPath } from '../../../core/perform/path'
import type { SolvedCommand } from '../../../core/perform/request'
import {
  DEFAULT_ROOM,
  MAX_ROOM_SIDE_CM,
  MIN_ROOM_SIDE_CM,
  type Point,
  usualChargerPlace,
} from '../../../core/simulator/room'
import { percent } from '../../../core/wording'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useRobot } from '../robot-store'
import RobotMenu from './RobotMenu.vue'
import RoomMenu from './RoomMenu.vue'
import RoomView from './RoomView.vue'
import { useRoom } from './use-room'

const SIDES = { widthCm: 'Width (cm)', depthCm: 'Depth (cm)' }

/** `plan` is a motion that waits to be confirmed. */
const props = defineProps<{ plan?: SolvedCommand | null }>()
const robot = useRobot()
const { world, room, model, trail } = useRoom()
/** Apart from the room itself, so that a redraw does not undo what is being typed. */
const typed = reactive({ widthCm: DEFAULT_ROOM.widthCm, depthCm: DEFAULT_ROOM.depthCm })
watch(room, ({ widthCm, depthCm }) => Object.assign(typed, { widthCm, depthCm }))

const whileRecording = computed(() =>
  robot.isRecording
    ? { disabled: true, title: 'The room and the robot cannot change during a recording. Stop recording first.' }
    : {},
)

/** Drawn from where the robot stood when the motion was planned. */
const planned = shallowRef<Point[]>()
watch([() => props.plan, () => world.value === null], ([plan]) => {
  planned.value = plan && world.value ? plannedPath(world.value, plan) : undefined
})

async function resize(event: Event): Promise<void> {
  if ((event.target as HTMLInputElement).form!.reportValidity()) await call('simulator.setRoom', typed)
}

async function switchCharger(): Promise<void> {
  const { charger, ...bare } = room.value
  await call('simulator.set', {
    room: charger ? bare : { ...bare, charger: usualChargerPlace(bare) },
    keepsPlace: true,
  })
}
</script>

<template>
  <PanelSection v-if="world" title="Room">
    <template #actions>
      <span v-if="world.touchingWall" class="badge danger">At a wall</span>
      <span v-else class="muted">1 m grid</span>
      <IconButton :icon="RotateCcw" label="Put the robot back at the start" @click="call('simulator.backToStart')" />
      <IconButton :icon="Eraser" label="Clear the trail" @click="trail = []" />
    </template>
    <RoomView :world="world" :trail="trail" :planned="planned" />
    <p v-if="world.batteryShare === 0" class="callout warning" role="status">
      The battery is empty, so the robot cannot move. Put the robot back at the start to recharge it.
    </p>
    <div class="choices">
      <RoomMenu :room="room" v-bind="whileRecording" />
      <button type="button" v-bind="whileRecording" @click="call('simulator.newRoom')">
        <Shuffle aria-hidden="true" />New room
      </button>
      <RobotMenu :model="model" v-bind="whileRecording" />
      <span v-if="world.batteryShare !== null" class="muted battery">Battery {{ percent(world.batteryShare, 0) }}</span>
    </div>
    <form v-if="!room.name" class="row sides" @submit.prevent>
      <label v-for="(title, side) in SIDES" :key="side" class="field grow">
        {{ title }}
        <input
          v-model.number="typed[side]"
          required
          type="number"
          @change="resize"
          :min="MIN_ROOM_SIDE_CM"
          :max="MAX_ROOM_SIDE_CM"
        />
      </label>
      <label class="row charger">
        <input
          type="checkbox"
          :checked="Boolean(room.charger)"
          v-bind="whileRecording"
          @change="switchCharger"
        />Charger
      </label>
    </form>
  </PanelSection>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 6px;
}
.choices > :deep([popovertarget]) {
  justify-content: space-between;
}
.sides {
  align-items: end;
}
.charger {
  min-height: var(--control-height);
}
.battery {
  text-align: center;
}
</style>
