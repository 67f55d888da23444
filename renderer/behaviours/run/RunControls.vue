<script setup lang="ts">
import { Play, Square } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import { type Problem, toProblem } from '../../../core/errors'
import { RUNS_ON_WARNING } from '../../../core/robot/wording'
import { useDriving } from '../../robot/driving/driving-store'
import { useRobot } from '../../robot/robot-store'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useRun } from './run-store'

/** `prepareSimulator` is called before each run in the simulator. */
const props = defineProps<{
  name: string
  driver: { behaviourId: string } | { command: string }
  prepareSimulator?: () => Promise<void>
}>()
const [run, robot, driving, lab] = [useRun(), useRobot(), useDriving(), useLab()]
const [isAsking, isStarting] = [ref(false), ref(false)]
const refusal = shallowRef<Problem | null>(null)

const own = computed(() =>
  run.status?.behaviourId === ('behaviourId' in props.driver ? props.driver.behaviourId : null) ? run.status : null,
)
const problem = computed(() => refusal.value ?? (isStarting.value ? null : own.value?.problem))
const whyRefused = computed(() => {
  if (lab.isReadOnly) return 'This lab is read-only, and every run must be recorded in it.'
  if (driving.status?.isLatched) return 'STOP is on. Press Release STOP, at the top right, to run.'
  return robot.isRecording && !isStarting.value
    ? 'A run makes its own recording. Stop the one under way first.'
    : undefined
})

async function start(isConfirmed: boolean): Promise<void> {
  isAsking.value = !isConfirmed && robot.isConnected && !robot.isSimulated
  if (isAsking.value) return
  refusal.value = null
  isStarting.value = true
  try {
    if (!robot.isConnected || robot.isSimulated) await props.prepareSimulator?.()
    if (!robot.isConnected) await call('robot.connect', { kind: 'simulator' })
    await call('run.start', { ...props.driver, isConfirmed })
  } catch (error) {
    refusal.value = toProblem(error)
  } finally {
    isStarting.value = false
  }
}

async function toggle(): Promise<void> {
  if (own.value?.isRunning) await call('run.end')
  else if (!isStarting.value) await start(false)
}
</script>

<template>
  <button
    type="button"
    :class="{ primary: !own?.isRunning }"
    :disabled="!own?.isRunning && !!whyRefused"
    @click="toggle"
  >
    <template v-if="own?.isRunning"><Square aria-hidden="true" />End the run</template>
    <template v-else>
      <Play aria-hidden="true" />{{ !robot.isConnected ? 'Run in the simulator' : robot.isSimulated ? 'Run' : 'Run…' }}
    </template>
  </button>
  <template v-if="own?.isRunning">
    <p v-if="own.obstacle" class="callout warning" role="status">
      The safety guard has stopped the robot. {{ own.obstacle }} Steer it away with the arrow keys.
    </p>
    <p v-else class="ellipsis" data-testid="run-state">
      {{ own.isCorrecting ? 'You are driving.' : own.stateName ? `State: ${own.stateName}` : 'Running…' }}
    </p>
  </template>
  <template v-else>
    <p v-if="problem" class="callout warning" role="alert">{{ problem.message }} {{ problem.remedy }}</p>
    <p v-if="whyRefused" class="muted">{{ whyRefused }}</p>
  </template>
  <ModalDialog v-if="isAsking" title="Run on the robot?" @close="isAsking = false" @submit="start(true)">
    <p>
      The robot will be driven by {{ name }} until you end the run. Clear its path, and keep it away from stairs and
      table edges. The arrow keys take over, and Esc stops it. A new session is recorded.
    </p>
    <dl class="facts">
      <dt>Robot</dt>
      <dd>{{ robot.title }}</dd>
    </dl>
    <p v-if="driving.status?.ability === 'described'" class="callout warning">{{ RUNS_ON_WARNING }}</p>
    <p v-if="whyRefused" class="callout warning">{{ whyRefused }}</p>
    <template #actions><button class="primary" :disabled="!!whyRefused">Move the robot</button></template>
  </ModalDialog>
</template>
