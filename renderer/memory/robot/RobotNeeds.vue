<script setup lang="ts">
import { computed } from 'vue'
import { isSameModel, ROVER } from '../../../core/simulator/robot-model'
import { NEED_KEYS, type RobotSetup } from '../../../core/worlds/robot/setup'
import { useRoom } from '../../robot/room/use-room'
import { call } from '../../ui/api'
import { useKeys } from '../../ui/keys'

const props = defineProps<{ setup: RobotSetup }>()
const pressed = computed(() =>
  props.setup.needs.flatMap(({ name, metBy }) => (metBy.kind === 'key' ? [{ name, key: metBy.key }] : [])),
)
const { world, model } = useRoom()
const isOtherRobot = computed(() => world.value && !isSameModel(model.value, props.setup.simulation?.model ?? ROVER))
async function usePracticeRobot(): Promise<void> {
  const { simulation } = props.setup
  await call('simulator.set', simulation ?? { model: ROVER })
  if (!simulation) await call('simulator.newRoom')
}
const press = (key: string): Promise<void> => call('agent.press', { key })
useKeys(Object.fromEntries(NEED_KEYS.map((key) => [key, (): Promise<void> => press(key)])))
</script>

<template>
  <p class="muted">Step, Run and Train drive the connected robot, and record it.</p>
  <button
    v-if="isOtherRobot"
    type="button"
    title="Gives the simulator the robot and the kind of room that this memory is tested in"
    @click="usePracticeRobot"
  >
    Match the simulator
  </button>
  <button v-for="{ name, key } in pressed" :key="name" type="button" @click="press(key)">
    Mark {{ name }} as met <kbd>{{ key }}</kbd>
  </button>
</template>
