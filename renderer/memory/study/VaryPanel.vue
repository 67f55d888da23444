<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { CANCELLED } from '../../../core/errors'
import type { MemoryInfo } from '../../../core/memory/memory-info'
import { DEFAULT_STUDY_SEEDS, MAX_STUDY_SEEDS } from '../../../core/memory/study/conditions'
import {
  comparisonFigure,
  comparisonTable,
  intervalNotes,
  measureNotes,
  trialTable,
} from '../../../core/memory/study/results'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import FigurePlot from '../../ui/figures/FigurePlot.vue'
import ProblemNote from '../ProblemNote.vue'
import { useRefusal } from '../use-refusal'
import { useStudy } from './study-store'
import { variables } from './variables'

/** What `oakling train --vary` does, from a memory's world, settings and seed. */
const props = defineProps<{ memory: MemoryInfo; command?: string }>()
const study = useStudy()
const { refusal, attempt } = useRefusal()
const choices = variables(props.memory.settings)
const latest = computed(() => study.studies.get(props.memory.id))

const name = ref(latest.value?.input.variation.name ?? choices[0].name)
const values = ref(latest.value?.input.variation.values ?? choices[0].values)
const seedCount = ref(latest.value?.input.seedCount ?? DEFAULT_STUDY_SEEDS)
const trials = ref(latest.value?.input.trials ?? 100)
watch(name, () => (values.value = choices.find((choice) => choice.name === name.value)!.values))

const found = computed(() => {
  if (!latest.value) return null
  const { input, runs } = latest.value
  const title = choices.find((choice) => choice.name === input.variation.name)?.title
  const [header, ...rows] = comparisonTable(runs, title)
  const training = input.variation.name === 'trials' ? [] : [`Each was tested after ${counted(input.trials, 'trial')}.`]
  const notes = [...training, ...intervalNotes(input.seedCount, rows.flat()), ...measureNotes(runs)]
  return { header, rows, runs, notes, figure: comparisonFigure(runs, title) }
})

const form = useTemplateRef('form')

async function run(): Promise<void> {
  await attempt(() =>
    study.vary({
      memoryId: props.memory.id,
      command: props.command,
      variation: { name: name.value, values: values.value },
      seedCount: seedCount.value,
      trials: trials.value,
    }),
  )
  if (refusal.value?.code === CANCELLED) refusal.value = null
  // The answer comes below the form, which is often at the window's edge.
  await nextTick()
  form.value?.scrollIntoView()
}
</script>

<template>
  <section class="column" aria-label="Study">
    <h2>Compare values of a setting</h2>
    <p class="muted">
      This trains and tests a temporary memory for each value, and repeats that with several random seeds. Each has this
      memory's world and its other settings. This memory does not change.
    </p>
    <form ref="form" class="row" @submit.prevent="run">
      <label class="field">
        Setting
        <select v-model="name">
          <option v-for="choice in choices" :key="choice.name" :value="choice.name">{{ choice.title }}</option>
        </select>
      </label>
      <label class="field">Values, with commas <input v-model="values" spellcheck="false" required /></label>
      <label class="field">
        Seeds (repeats) <input v-model.number="seedCount" type="number" min="1" :max="MAX_STUDY_SEEDS" required />
      </label>
      <label v-if="name !== 'trials'" class="field">
        Training trials <input v-model.number="trials" type="number" min="0" max="100000" required />
      </label>
      <button :disabled="study.isBusy">Run the study</button>
    </form>
    <ProblemNote :problem="refusal" />
    <template v-if="found">
      <table>
        <thead>
          <tr>
            <th v-for="(title, at) in found.header" :key="at" :class="{ number: at > 0 }">{{ title }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in found.rows" :key="row[0]">
            <td v-for="(cell, at) in row" :key="at" :class="{ number: at > 0 }">{{ cell }}</td>
          </tr>
        </tbody>
      </table>
      <div class="row">
        <ul class="muted grow">
          <li v-for="note in found.notes" :key="note">{{ note }}</li>
        </ul>
        <button @click="call('figures.saveTable', { name: found.figure.title, rows: trialTable(found.runs) })">
          Save the trials as CSV…
        </button>
      </div>
      <FigurePlot class="plot" :figure="found.figure" :height-px="150" />
    </template>
  </section>
</template>

<style scoped>
form {
  flex-wrap: wrap;
  align-items: end;
}
input[type='number'] {
  width: 80px;
}
.plot {
  max-width: 480px;
}
</style>
