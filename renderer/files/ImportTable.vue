<script setup lang="ts">
import { computed } from 'vue'
import type { ImportRequest } from '../../core/files/import-request'
import { MIN_RATE_HZ, type ImportChoices, type TablePreview, type Separator } from '../../core/tables/import-choices'
import AdvancedSettings from '../ui/AdvancedSettings.vue'
import ChoiceField from './ChoiceField.vue'
import { useImport } from './import-store'
import PreviewTable from './PreviewTable.vue'
import { TIME_UNIT_OPTIONS } from './time-units'

const SEPARATORS: [Separator, string][] = [
  [',', 'Comma'],
  ['\t', 'Tab'],
  [';', 'Semicolon'],
  ['|', 'Vertical bar'],
  [' ', 'Spaces'],
]
const DECIMAL_MARKS: ['.' | ',', string][] = [
  ['.', 'Point: 1.5'],
  [',', 'Comma: 1,5'],
]
const DATE_ORDERS: [boolean, string][] = [
  [true, 'Day first'],
  [false, 'Month first'],
]

/** With `isInDoubt`, the file was misread or something was guessed, so every choice is shown. */
const { table, request, isInDoubt } = defineProps<{ table: TablePreview; request: ImportRequest; isInDoubt: boolean }>()
const showsLayout = computed(
  () => isInDoubt || (request.separator ?? request.decimalMark ?? request.headerLine) !== undefined,
)
const { correct } = useImport()

const timeColumn = computed(() => (request.rateHz === undefined ? (request.timeColumn ?? table.timeColumn) : null))
const labelColumn = computed(() => (request.labelColumn === undefined ? table.labelColumn : request.labelColumn))
const timeForm = computed(() => table.columns.find(({ name }) => name === timeColumn.value)?.asTime)
const omitted = computed(() => request.omitColumns ?? [])
const shown = computed(() => table.columns.filter(({ name }) => !omitted.value.includes(name)))
const timeOptions = computed(() => shown.value.filter(({ asTime }) => asTime).map(({ name }) => [name, name] as const))
const labelOptions = computed(() =>
  shown.value.filter(({ name }) => name !== timeColumn.value).map(({ name }) => [name, name] as const),
)
const hasRole = (name: string): boolean => name === timeColumn.value || name === labelColumn.value
const numberIn = (event: Event): number => (event.target as HTMLInputElement).valueAsNumber

function chooseTime(name: string | null): void {
  const time = name === null ? { timeColumn: undefined, rateHz: 1 } : { timeColumn: name, rateHz: undefined }
  correct({ ...time, timeUnit: undefined, ...(name === labelColumn.value && { labelColumn: null }) })
}

/** The columns may be others afterwards, so choices that name one are dropped. */
function reshape(changes: ImportChoices): void {
  correct({ ...changes, timeColumn: undefined, timeUnit: undefined, labelColumn: undefined, omitColumns: undefined })
}

function toggle(name: string): void {
  const others = omitted.value.filter((other) => other !== name)
  correct({ omitColumns: omitted.value.includes(name) ? others : [...others, name] })
}
</script>

<template>
  <PreviewTable
    :headers="shown.map(({ name, unit }) => (unit ? `${name} (${unit})` : name))"
    :rows="shown[0]?.cells.map((_, row) => shown.map(({ cells }) => cells[row])) ?? []"
    :marked="shown.flatMap(({ name }, at) => (hasRole(name) ? [at] : []))"
  />
  <div class="import-choices">
    <ChoiceField
      label="Time column"
      :options="[[null, 'None (fixed sample rate)'], ...timeOptions]"
      :model-value="timeColumn"
      @update:model-value="chooseTime"
    />
    <label v-if="timeColumn === null" class="field">
      Rows per second
      <input
        type="number"
        required
        step="any"
        :min="MIN_RATE_HZ"
        :value="request.rateHz ?? 1"
        @input="numberIn($event) >= MIN_RATE_HZ && correct({ rateHz: numberIn($event) })"
      />
    </label>
    <ChoiceField
      v-else-if="timeForm && timeForm !== 'stamp'"
      label="Time unit"
      :options="TIME_UNIT_OPTIONS"
      :model-value="request.timeUnit ?? timeForm"
      @update:model-value="correct({ timeUnit: $event })"
    />
    <ChoiceField
      v-if="table.dayFirst !== null"
      label="Date order"
      :options="DATE_ORDERS"
      :model-value="request.dayFirst ?? table.dayFirst"
      @update:model-value="correct({ dayFirst: $event })"
    />
    <ChoiceField
      label="Label column"
      title="Consecutive rows with the same value become one label, and a negative example of the other values"
      :options="[[null, 'None'], ...labelOptions]"
      :model-value="labelColumn"
      @update:model-value="correct({ labelColumn: $event })"
    />
  </div>
  <AdvancedSettings v-if="(table.separator ?? table.decimalMark ?? table.headerLine) !== null" :open="showsLayout">
    <p class="muted">These were detected from the file. Change them if the preview looks wrong.</p>
    <div class="import-choices">
      <ChoiceField
        v-if="table.separator !== null"
        label="Column separator"
        :options="SEPARATORS"
        :model-value="request.separator ?? table.separator"
        @update:model-value="reshape({ separator: $event })"
      />
      <ChoiceField
        v-if="table.decimalMark !== null"
        label="Decimal mark"
        :options="DECIMAL_MARKS"
        :model-value="request.decimalMark ?? table.decimalMark"
        @update:model-value="correct({ decimalMark: $event })"
      />
      <label v-if="table.headerLine !== null" class="field">
        Header line (0 for none)
        <input
          type="number"
          required
          min="0"
          :value="request.headerLine ?? table.headerLine"
          @input="Number.isInteger(numberIn($event)) && reshape({ headerLine: numberIn($event) })"
        />
      </label>
    </div>
  </AdvancedSettings>
  <details>
    <summary>Columns to import: {{ shown.length }} of {{ table.columns.length }}</summary>
    <div class="import-choices">
      <label v-for="{ name } in table.columns" :key="name" class="row" :title="name">
        <input type="checkbox" :checked="!omitted.includes(name)" :disabled="hasRole(name)" @change="toggle(name)" />
        <span class="ellipsis">{{ name }}</span>
      </label>
    </div>
  </details>
</template>

<style scoped>
summary {
  margin-bottom: 4px;
  cursor: pointer;
}
</style>
