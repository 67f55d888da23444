<script setup lang="ts">
import { computed, reactive, shallowRef, watch } from 'vue'
import { type Problem, toProblem } from '../../../core/errors'
import { evenDirections, formOf, modelOf } from '../../../core/simulator/robot-form'
import { MODEL_LIMITS, type RobotModel } from '../../../core/simulator/robot-model'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'

const SENSOR_FIELDS = {
  beamDeg: ['Beam width (°)', MODEL_LIMITS.beamDeg],
  noisePercent: ['Noise (%)', 100 * MODEL_LIMITS.noise],
  dropoutPercent: ['Lost echoes (%)', 100 * MODEL_LIMITS.dropout],
} as const
const WHEEL_FIELDS = {
  wheelLagS: ['Response lag (s)', MODEL_LIMITS.wheelLagS],
  slipPercent: ['Wheel slip (%)', 100 * MODEL_LIMITS.slip],
} as const
const BATTERY_FIELDS = { drivingS: 'Driving time (s)', chargingS: 'Charging time (s)' }

const props = defineProps<{ model: RobotModel }>()
const emit = defineEmits<{ close: [] }>()
const form = reactive(formOf(props.model))
const problem = shallowRef<Problem>()
const count = computed(() => form.directions.match(/\d+/g)?.length ?? 0)
watch(form, () => (problem.value = undefined))

function spread({ target }: Event): void {
  const input = target as HTMLInputElement
  if (input.value && input.validity.valid) form.directions = evenDirections(input.valueAsNumber)
}

async function apply(): Promise<void> {
  try {
    await call('simulator.set', { model: modelOf(form) })
    emit('close')
  } catch (error) {
    problem.value = toProblem(error)
  }
}
</script>

<template>
  <ModalDialog title="Simulated robot" :width-px="540" @close="$emit('close')" @submit="apply">
    <h3>Range sensors</h3>
    <div class="fields">
      <label class="field">
        Number of sensors <input type="number" min="1" :max="MODEL_LIMITS.sonars" :value="count" @input="spread" />
      </label>
      <label class="field wide">
        Directions (° from the front, positive to the left) <input v-model="form.directions" required />
      </label>
      <label v-for="([title, max], key) in SENSOR_FIELDS" :key="key" class="field">
        {{ title }} <input v-model.number="form[key]" type="number" required min="0" :max="max" step="any" />
      </label>
      <label class="field">
        Range (cm)
        <input
          v-model.number="form.rangeCm"
          type="number"
          min="1"
          :max="MODEL_LIMITS.rangeCm"
          step="any"
          placeholder="Unlimited"
        />
      </label>
    </div>
    <label class="row"
      ><input v-model="form.hasBumper" type="checkbox" />The robot has a bumper on its front half</label
    >
    <h3>Wheels</h3>
    <div class="fields">
      <label v-for="([title, max], key) in WHEEL_FIELDS" :key="key" class="field">
        {{ title }} <input v-model.number="form[key]" type="number" required min="0" :max="max" step="any" />
      </label>
    </div>
    <p class="muted">Lag is how long a wheel takes to follow a new speed. Slip is the random error in its speed.</p>
    <h3>Battery</h3>
    <label class="row"
      ><input v-model="form.hasBattery" type="checkbox" />The robot has a battery, which runs down and refills on the
      charger</label
    >
    <div v-if="form.hasBattery" class="fields">
      <label v-for="(title, key) in BATTERY_FIELDS" :key="key" class="field">
        {{ title }}
        <input v-model.number="form[key]" type="number" required min="1" :max="MODEL_LIMITS.batteryS" step="any" />
      </label>
    </div>
    <p v-if="problem" class="callout danger" role="alert">{{ problem.message }} {{ problem.remedy }}</p>
    <template #actions><button class="primary">Use this robot</button></template>
  </ModalDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 8px;
}
.wide {
  grid-column: span 3;
}
</style>
