<script setup lang="ts">
import type { Channel } from '../../../core/signals/channel'
import { call } from '../../ui/api'
import { colorOf } from '../../ui/colors'
import { formatDuration, formatNumber, formatTime } from '../../ui/format'
import PanelSection from '../../ui/PanelSection.vue'
import { useOpenSession } from '../store'
import { useMeasure } from './use-measure'

const COLUMNS = { min: 'Min', max: 'Max', mean: 'Mean', deviation: 'SD' } as const

const props = defineProps<{ channels: Channel[] }>()
const open = useOpenSession()
const { result, isBusy, retry } = useMeasure(
  () => props.channels.map(({ name }) => name),
  (query) => call('sessions.statistics', query),
)
const unitOf = (wanted: string): string => props.channels.find(({ name }) => name === wanted)?.unit ?? ''
</script>

<template>
  <PanelSection :title="`Statistics of the ${open.selection ? 'selection' : 'view'}`">
    <div v-if="result" :aria-busy="isBusy">
      <p class="muted">
        {{ formatTime(result.query.fromS, 2) }} to {{ formatTime(result.query.toS, 2) }} ·
        {{ formatDuration(result.query.toS - result.query.fromS) }}
      </p>
      <table>
        <thead>
          <tr>
            <th v-for="title in COLUMNS" :key="title" class="number" scope="col">{{ title }}</th>
          </tr>
        </thead>
        <tbody v-for="(name, index) in result.query.channels" :key="name" :aria-label="name">
          <tr>
            <th colspan="4" scope="rowgroup">
              <span class="row">
                <span class="swatch" :style="{ background: colorOf(name) }" />
                <span class="ellipsis name" :title="name">{{ name }}</span>
                <span class="grow">{{ unitOf(name) }}</span>
                n = {{ result.value[index].count.toLocaleString() }}
              </span>
            </th>
          </tr>
          <tr>
            <td v-for="(_, key) in COLUMNS" :key="key" class="number" :title="String(result.value[index][key])">
              {{ formatNumber(result.value[index][key]) }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-else-if="isBusy" class="muted">Computing…</p>
    <button v-else @click="retry()">Compute</button>
  </PanelSection>
</template>

<style scoped>
[aria-busy='true'] {
  opacity: 0.5;
}
thead {
  position: sticky;
  top: 0;
  background: var(--panel);
}
th,
td {
  padding: 1px 4px;
}
tbody th {
  border: 0;
  white-space: nowrap;
}
.name {
  max-width: 130px;
  color: var(--text);
}
</style>
