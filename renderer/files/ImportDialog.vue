<script setup lang="ts">
import { computed } from 'vue'
import { MAX_NAME_LENGTH } from '../../core/api/contract'
import { MIN_RATE_HZ, type ImportOffer } from '../../core/api/files'
import type { TimeUnit } from '../../core/tables/time-plan'
import ModalDialog from '../ui/ModalDialog.vue'
import { useImport } from './import-store'

const UNIT_NAMES: Record<TimeUnit, string> = {
  ns: 'nanoseconds',
  us: 'microseconds',
  ms: 'milliseconds',
  s: 'seconds',
  min: 'minutes',
  h: 'hours',
  d: 'days',
}

const { offer } = defineProps<{ offer: ImportOffer }>()
const form = useImport()
const timeColumn = computed({ get: () => form.timeColumn, set: form.chooseTime })
const isChosen = (name: string): boolean => name === form.timeColumn || name === form.labelColumn
</script>

<template>
  <ModalDialog :title="`Import ${offer.fileName}`" :width-px="560" @close="form.stage = 'idle'" @submit="form.run()">
    <p v-if="form.problem" class="callout danger" role="alert">{{ form.problem.message }} {{ form.problem.remedy }}</p>
    <label class="field"
      >Session name <input v-model="form.name" required pattern=".*\S.*" :maxlength="MAX_NAME_LENGTH"
    /></label>
    <div class="head" tabindex="0" role="region" aria-label="The first rows">
      <table>
        <thead>
          <tr>
            <th v-for="{ name, unit } in offer.columns" :key="name" :class="{ chosen: isChosen(name) }">
              {{ unit ? `${name} (${unit})` : name }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(_, row) in offer.columns[0].cells" :key="row">
            <td v-for="{ name, cells } in offer.columns" :key="name" :class="{ chosen: isChosen(name) }">
              {{ cells[row] }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <div class="choices">
      <label class="field">
        Time column
        <select v-model="timeColumn">
          <option :value="null">None: a steady rate</option>
          <option v-for="{ name } in offer.columns.filter(({ asTime }) => asTime)" :key="name" :value="name">
            {{ name }}
          </option>
        </select>
      </label>
      <label v-if="timeColumn === null" class="field">
        Rows per second <input v-model.number="form.rateHz" type="number" required step="any" :min="MIN_RATE_HZ" />
      </label>
      <label v-else class="field">
        Time unit
        <select v-if="form.timeForm === 'stamp'" disabled>
          <option>date or time of day</option>
        </select>
        <select v-else v-model="form.timeUnit">
          <option v-for="(title, unit) in UNIT_NAMES" :key="unit" :value="unit">{{ title }}</option>
        </select>
      </label>
      <label class="field">
        Label column
        <select v-model="form.labelColumn">
          <option :value="null">None</option>
          <option v-for="{ name } in offer.columns" :key="name" :value="name" :disabled="name === timeColumn">
            {{ name }}
          </option>
        </select>
      </label>
    </div>
    <p class="muted">
      Each run of one value in the label column becomes a label, and a negative example of the other values.
    </p>
    <template #actions><button class="primary">Import</button></template>
  </ModalDialog>
</template>

<style scoped>
.head {
  flex: none;
  overflow-x: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
th,
td {
  max-width: 220px;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
tbody tr:last-child td {
  border-bottom: 0;
}
.chosen {
  background: var(--accent-soft);
}
.choices {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 8px;
}
</style>
