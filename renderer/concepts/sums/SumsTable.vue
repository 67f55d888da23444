<script setup lang="ts">
import { ChartLine } from '@lucide/vue'
import { computed } from 'vue'
import type { Concept } from '../../../core/concepts/concept'
import type { InstancePlace } from '../../../core/concepts/dataset'
import { describeTerm } from '../../../core/concepts/explaining/measure-wording'
import { describeSums } from '../../../core/concepts/sum-wording'
import { formulaText } from '../../../core/signals/formula-text'
import IconButton from '../../ui/IconButton.vue'
import { useTypedMeasures } from './use-typed-measures'

const FORMS = { '': '', logarithm: 'logarithm', distance: '√(1 − likeness)' }

const props = defineProps<{ concept: Concept; places: InstancePlace[] }>()
const sums = computed(() => describeSums(props.concept)!)
const { typedForm, plot } = useTypedMeasures(props)
const rows = computed(() =>
  sums.value.rows.map(({ term, text, weights }) => {
    if (!term) return { name: 'Constant', unit: '', form: '' as const, typed: null, text, weights }
    const { measure, name, sensorName, unit, form } = describeTerm(props.concept, term)
    return { name: sensorName ?? name, unit, form, typed: typedForm(measure), text, weights }
  }),
)
const centred = computed(() =>
  props.concept.classes.length > 2 ? props.concept.classes.filter(({ centre }) => centre) : [],
)
const signed = (value: number): string => String(value).replace(/^-/, '−')
</script>

<template>
  <h3>Features and their weights</h3>
  <div class="scroll" tabindex="0" role="region" aria-label="Weights">
    <table>
      <thead>
        <tr>
          <th scope="col">Feature and its formula</th>
          <th scope="col">Unit</th>
          <th scope="col">Transform</th>
          <th v-for="name in sums.names" :key="name" scope="col" class="number">
            {{ sums.names.length > 1 ? name : 'Weight' }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, unit, form, typed, text, weights } in rows" :key="text">
          <th scope="row">
            <div class="row">
              <IconButton v-if="typed" :icon="ChartLine" :label="`Plot ${name}`" @click="plot(name, typed)" />
              <div class="measure">
                {{ name }}
                <code v-if="typed" class="mono muted">{{ formulaText(typed) }}</code>
              </div>
            </div>
          </th>
          <td>{{ unit }}</td>
          <td class="muted" :title="text">{{ FORMS[form] }}</td>
          <td v-for="(weight, sum) in weights" :key="sum" class="number">{{ signed(weight) }}</td>
        </tr>
      </tbody>
      <tbody>
        <tr v-for="{ name, centre } in centred" :key="name">
          <th scope="row" colspan="3">
            The centre of <strong>{{ name }}</strong>
          </th>
          <td v-for="(value, sum) in centre" :key="sum" class="number">{{ signed(value) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroll {
  flex: none;
  max-height: 420px;
  overflow: auto;
  white-space: nowrap;
}
thead th {
  position: sticky;
  z-index: 1;
  top: 0;
  background: var(--canvas);
}
tbody th {
  position: sticky;
  left: 0;
  background: var(--canvas);
  color: var(--text);
  font-weight: 400;
}
.measure {
  width: max-content;
  max-width: 340px;
  overflow-wrap: anywhere;
  white-space: normal;
}
code {
  display: block;
  font-size: 11px;
  user-select: all;
}
</style>
