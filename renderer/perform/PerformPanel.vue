<script setup lang="ts">
import { Play } from '@lucide/vue'
import { computed, useTemplateRef, watch, watchEffect } from 'vue'
import { MAX_NEAR_LIMIT_CM } from '../../core/perform/request'
import { NOT_A_COMMAND } from '../../core/perform/solve'
import { MAX_WHEEL_SPEED_CM_PER_S } from '../../core/robot/driving'
import { useConcepts } from '../concepts/store'
import { useDriving } from '../robot/driving/driving-store'
import { useRobot } from '../robot/robot-store'
import { call } from '../ui/api'
import { useLab } from '../ui/lab-store'
import PanelSection from '../ui/PanelSection.vue'
import SolvedCommandFacts from './SolvedCommandFacts.vue'
import { usePerform } from './store'

const concepts = useConcepts()
const driving = useDriving()
const lab = useLab()
const perform = usePerform()
const robot = useRobot()
const form = useTemplateRef('form')
const names = computed(() => concepts.entries.filter(({ stored }) => stored).map(({ name }) => name))
const isBusy = computed(() => !['idle', 'solved'].includes(perform.phase))

watchEffect(() => {
  if (!perform.name && names.value.length > 0) perform.name = names.value[0]
})
watch(
  [form, () => perform.solved, () => perform.problem],
  () => (perform.solved ?? perform.problem) && form.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)

async function placeAndSolve(): Promise<void> {
  await call('perform.placeSimulated')
  await perform.solve()
}
</script>

<template>
  <PanelSection v-if="names.length > 0 || perform.problem" title="Perform">
    <template v-if="robot.isSimulated" #actions>
      <button
        type="button"
        title="Put the simulated robot halfway along a wall, where a wide circle begins"
        :disabled="isBusy"
        @click="placeAndSolve()"
      >
        Place by a wall
      </button>
    </template>
    <form ref="form" class="column" @submit.prevent="perform.solve()" @input="perform.reset()">
      <div class="row">
        <select v-model="perform.name" class="grow" aria-label="Concept to perform" :disabled="isBusy">
          <option v-for="name in names" :key="name" :value="name">{{ name }}</option>
        </select>
        <button type="submit" :disabled="isBusy">Plan</button>
      </div>
      <div v-if="!perform.solved" class="row">
        <label class="field grow">
          Stop distance (cm)
          <input
            v-model.number="perform.limits.nearLimitCm"
            required
            type="number"
            min="0"
            step="any"
            :max="MAX_NEAR_LIMIT_CM"
            :disabled="isBusy"
          />
        </label>
        <label class="field grow">
          Top speed (cm/s)
          <input
            v-model.number="perform.limits.maxSpeedCmPerS"
            required
            type="number"
            min="1"
            step="any"
            :max="MAX_WHEEL_SPEED_CM_PER_S"
            :disabled="isBusy"
          />
        </label>
      </div>
      <p v-if="!perform.solved && perform.phase === 'idle' && !perform.problem && !perform.note" class="muted">
        Plan calculates the wheel speeds. Nothing moves until you confirm, and the robot stops if an obstacle is nearer
        than the stop distance.
      </p>
      <p v-if="perform.phase === 'solving'" class="muted" role="status">Reading the sensors…</p>
      <p v-else-if="perform.phase === 'learning'" class="muted" role="status">Learning it as a command…</p>
      <p v-else-if="perform.note" class="callout" role="status">{{ perform.note }}</p>
      <p v-if="perform.problem" class="callout warning" role="alert">
        {{ perform.problem.message }} {{ perform.problem.remedy }}
      </p>
      <button
        v-if="perform.problem?.code === NOT_A_COMMAND"
        type="button"
        class="primary"
        :disabled="lab.isReadOnly"
        @click="perform.relearnAsCommand()"
      >
        Relearn as a command
      </button>
      <template v-if="perform.solved">
        <SolvedCommandFacts :solved="perform.solved" :is-simulated="robot.isSimulated" />
        <div class="row">
          <button type="button" class="primary grow" :disabled="isBusy || !driving.mayDrive" @click="perform.confirm()">
            <Play aria-hidden="true" />{{ perform.phase === 'driving' ? 'Driving…' : 'Confirm and drive' }}
          </button>
          <button type="button" @click="perform.reset()">Cancel</button>
        </div>
      </template>
    </form>
  </PanelSection>
</template>

<style scoped>
select {
  width: 0;
}
</style>
