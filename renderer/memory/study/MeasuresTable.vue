<script setup lang="ts">
import { computed } from 'vue'
import { HALF_LIFE, NEED_MET, type Quantity, STATES_EXAMINED, SUCCESS } from '../../../core/memory/study/results'
import { counted } from '../../../core/wording'
import type { Learner } from './curves'

const props = defineProps<{ learners: Learner[] }>()

const COLUMNS: Pick<Quantity, 'title' | 'help' | 'digits' | 'of'>[] = [
  SUCCESS,
  NEED_MET,
  STATES_EXAMINED,
  { title: 'Worst', help: 'the most steps in any test', digits: 0, of: (m) => m.statesExamined.max },
  {
    title: 'Worst of 95%',
    help: 'the same without the worst 5% of tests',
    digits: 0,
    of: (m) => m.statesExamined.maxOfBest95,
  },
  HALF_LIFE,
]
const columns = computed(() =>
  COLUMNS.filter((column) => props.learners.some(({ measures }) => column.of(measures[0]) !== null)),
)
</script>

<template>
  <table>
    <thead>
      <tr>
        <th>Memory</th>
        <th>Tested</th>
        <th v-for="{ title } in columns" :key="title" class="number">{{ title }}</th>
      </tr>
    </thead>
    <tbody v-for="{ name, measures } in learners" :key="name">
      <tr v-for="(row, index) in new Set([measures[0], measures.at(-1)!])" :key="index">
        <td v-if="index === 0" rowspan="2">{{ name }}</td>
        <td>
          {{
            measures.length === 1
              ? 'Without training'
              : index === 0
                ? 'Before training'
                : `After ${counted(row.trial, 'trial')}`
          }}
        </td>
        <td v-for="column in columns" :key="column.title" class="number">
          {{ column.of(row)?.toFixed(column.digits) ?? '–' }}
        </td>
      </tr>
    </tbody>
  </table>
  <ul class="muted">
    <li v-for="{ title, help } in columns" :key="title">{{ title }}: {{ help }}.</li>
  </ul>
</template>
