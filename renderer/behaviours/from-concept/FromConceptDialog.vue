<script setup lang="ts">
import { computed, ref } from 'vue'
import { behaviourFromConcept, whyNoBehaviour } from '../../../core/behaviours/from-concept'
import { behaviourLines } from '../../../core/behaviours/wording'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { toProblem } from '../../../core/errors'
import ProblemNote from '../../memory/ProblemNote.vue'
import { useRefusal } from '../../memory/use-refusal'
import { useProfiles } from '../../robot/profile-store'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useBehaviours } from '../store'
import { useMapping } from './use-mapping'
import { useRobots } from './use-robots'

const props = defineProps<{ stored: StoredConcept }>()
const emit = defineEmits<{ close: [] }>()
const { id: conceptId, concept } = props.stored
const [behaviours, robots, profiles] = [useBehaviours(), useRobots(), useProfiles()]
const [name, robotAt] = [ref(behaviours.freeName(concept.name)), ref(0)]
const { reads, commands, sensors, outputs, sensorNamed, mapping } = useMapping(
  concept,
  () => robots.value[robotAt.value]?.channels ?? [],
)
const { refusal, attempt } = useRefusal()
const reason = whyNoBehaviour(concept)

const preview = computed(() => {
  try {
    return {
      text: mapping.value && behaviourLines({ ...behaviourFromConcept(concept, mapping.value), notes: [] }).join('\n'),
    }
  } catch (error) {
    return { problem: toProblem(error) }
  }
})

const make = (): Promise<void> =>
  attempt(async () => {
    await behaviours.show(
      await call('behaviours.fromConcept', { conceptId, name: name.value, mapping: mapping.value! }),
    )
    emit('close')
  })
</script>

<template>
  <ModalDialog :title="`Make a behaviour from ${concept.name}`" :width-px="560" @close="emit('close')" @submit="make">
    <p v-if="reason">
      This concept cannot become a behaviour. {{ reason }} Set “Learn from” to “Single moments”, and learn it again.
    </p>
    <p v-else-if="robots.length === 0">
      The behaviour needs a robot's channels. Connect your robot under Record, or use the simulator.
    </p>
    <template v-else>
      <p class="muted">Match each channel to a sensor of the robot, and type the motor values for each class.</p>
      <div class="row">
        <label class="field grow">Name <input v-model="name" required /></label>
        <label class="field grow">
          Robot
          <select v-model="robotAt">
            <option v-for="({ title }, at) in robots" :key="at" :value="at">{{ title }}</option>
          </select>
        </label>
      </div>
      <table aria-label="Channels">
        <thead>
          <tr>
            <th>Channel in the concept</th>
            <th>Unit</th>
            <th>Sensor on the robot</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="read in reads" :key="read.conceptChannel">
            <td>{{ read.conceptChannel }}</td>
            <td v-if="read.ownUnit">{{ read.ownUnit }}</td>
            <td v-else>
              <input
                v-model="read.conceptUnit"
                :aria-label="`Unit of ${read.conceptChannel}`"
                placeholder="such as m"
                :required="sensorNamed(read.name)?.unit !== ''"
              />
            </td>
            <td>
              <select v-model="read.name" :aria-label="`Channel for ${read.conceptChannel}`" required>
                <option v-for="each in sensors" :key="each.name" :value="each.name">
                  {{ each.name }}{{ each.unit && ` (${each.unit})` }}
                </option>
              </select>
            </td>
          </tr>
        </tbody>
      </table>
      <table aria-label="Commands">
        <thead>
          <tr>
            <th>Predicted class</th>
            <th v-for="each in outputs" :key="each.name">{{ each.name }}{{ each.unit && ` (${each.unit})` }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ className, values } in commands" :key="className">
            <td>{{ className }}</td>
            <td v-for="each in outputs" :key="each.name">
              <input
                v-model="values[each.name]"
                type="number"
                step="any"
                required
                :aria-label="`${each.name} for ${className}`"
              />
            </td>
          </tr>
        </tbody>
      </table>
      <pre v-if="preview.text" class="callout" tabindex="0" role="group" aria-label="The behaviour">{{
        preview.text
      }}</pre>
      <p v-if="behaviours.isTaken(name)" class="callout">
        A behaviour already has this name. This will be saved as its next version.
      </p>
      <ProblemNote :problem="preview.problem ?? refusal" />
    </template>
    <template v-if="!reason" #actions>
      <button v-if="robots.length === 0" type="button" class="primary" @click="profiles.simulate">
        Use the simulator
      </button>
      <button v-else type="submit" class="primary" :disabled="Boolean(preview.problem)">Make the behaviour</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
td {
  overflow-wrap: anywhere;
}
td input {
  width: 100px;
}
td select {
  width: 100%;
}
pre {
  flex: none;
  max-height: 150px;
  margin: 0;
  overflow-y: auto;
  font: inherit;
  white-space: pre-wrap;
}
</style>
