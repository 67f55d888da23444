<script setup lang="ts">
import { titleOfModel } from '../../../core/simulator/robot-model'
import type { RobotSetup } from '../../../core/worlds/robot/setup'
import { call } from '../../ui/api'
import { useAgent } from '../agent-store'

const TRIALS = 20
defineProps<{ memoryId: string; setup: RobotSetup }>()
const agent = useAgent()
</script>

<template>
  <div class="row">
    <p class="grow muted">
      Tests and training here do not move the real robot. They run faster than real time on
      <template v-if="setup.simulation">
        the simulated robot ({{ titleOfModel(setup.simulation.model) }}) in the room that was chosen for this memory.
      </template>
      <template v-else>the simulated rover, in a new furnished room each trial.</template>
      A test does not change the memory.
    </p>
    <button
      type="button"
      :disabled="!agent.canAct"
      @click="call('agent.train', { memoryId, trials: TRIALS, isSimulated: true })"
    >
      Train for {{ TRIALS }} simulated trials
    </button>
  </div>
</template>
