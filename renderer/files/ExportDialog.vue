<script setup lang="ts">
import { computed, ref } from 'vue'
import { MAX_RESAMPLE_HZ, type ExportFormat, type ExportOption } from '../../core/files/export-choices'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import { useLab } from '../ui/lab-store'
import ModalDialog from '../ui/ModalDialog.vue'
import { inform } from '../ui/notices'
import type { TimeRange } from '../ui/traces/time-range'
import { useQuery } from '../ui/use-query'

const { sessionId, selection } = defineProps<{ sessionId: string; selection: TimeRange | null }>()
const emit = defineEmits<{ close: [] }>()
const lab = useLab()
const ids = ref([sessionId])
const formats = useQuery([], async () => (await call('files.formats')).exports, []).data
const formatName = ref('csv')
const [onlySelection, withLabels, resamples] = [ref(false), ref(false), ref(false)]
const rateHz = ref(10)
const memories = useQuery(['memories'], () => call('memories.list'), []).data
const memoryIds = ref<string[]>([])

const chosen = computed(() => lab.sessions.filter(({ id }) => ids.value.includes(id)).reverse())
const isAll = computed({
  get: () => chosen.value.length === lab.sessions.length,
  set: (all) => (ids.value = all ? lab.sessions.map(({ id }) => id) : []),
})
const format = computed(() => formats.value.find(({ name }) => name === formatName.value))
const takes = (option: ExportOption): boolean => format.value?.options.includes(option) ?? false
const fits = ({ needsBytes }: ExportFormat): boolean =>
  !needsBytes || (chosen.value.length === 1 && chosen.value[0].hasBytes)
const devices = computed(() => (takes('device') && chosen.value.length === 1 && chosen.value[0].devices) || [])
const pickedDevice = ref('')
const device = computed({
  get: () => devices.value.find((name) => name === pickedDevice.value) ?? devices.value.at(0),
  set: (name) => (pickedDevice.value = name ?? ''),
})
const part = computed(() => {
  const isOpenOne = ids.value.length === 1 && ids.value[0] === sessionId
  return isOpenOne && takes('range') ? selection : null
})

async function run(): Promise<void> {
  const choices = {
    sessionIds: chosen.value.map(({ id }) => id),
    format: formatName.value,
    ...(onlySelection.value ? part.value : null),
    rateHz: takes('rate') && resamples.value ? rateHz.value : undefined,
    withLabels: takes('labels') && withLabels.value,
    memoryIds: memoryIds.value,
    of: device.value,
  }
  const exported = call('files.export', choices)
  emit('close')
  const report = await exported
  if (report) inform(`Exported ${report.fileName}`, report.notes.join(' '))
}
</script>

<template>
  <ModalDialog title="Export sessions" :width-px="780" @close="emit('close')" @submit="run()">
    <div class="sides">
      <div class="column" role="group" aria-label="Sessions">
        <label class="row">
          <input v-model="isAll" type="checkbox" :indeterminate="!isAll && chosen.length > 0" /> All sessions
        </label>
        <div class="column sessions">
          <label v-for="{ id, name } in lab.sessions" :key="id" class="row">
            <input v-model="ids" type="checkbox" :value="id" /><span class="ellipsis">{{ name }}</span>
          </label>
        </div>
      </div>
      <div class="column">
        <div class="column" role="radiogroup" aria-label="Format">
          <label v-for="each in formats" :key="each.name" class="row">
            <input v-model="formatName" type="radio" name="format" :value="each.name" :disabled="!fits(each)" />
            {{ each.title }} <span class="muted">{{ each.hint }}</span>
          </label>
        </div>
        <div v-if="takes('memories') && memories.length > 0" class="column options" role="group" aria-label="Memories">
          <label v-for="{ id, name } in memories" :key="id" class="row">
            <input v-model="memoryIds" type="checkbox" :value="id" /><span class="ellipsis"
              >Include the memory {{ name }}</span
            >
          </label>
        </div>
        <label v-else-if="devices.length > 0" class="field options">
          Device
          <select v-model="device">
            <option v-for="name in devices" :key="name">{{ name }}</option>
          </select>
        </label>
        <div v-else class="column options">
          <label class="row" :class="{ muted: !part }">
            <input v-model="onlySelection" type="checkbox" :disabled="!part" /> Only the selection
            <span v-if="part" class="muted">{{ part.fromS.toFixed(2) }} to {{ part.toS.toFixed(2) }} s</span>
          </label>
          <label class="row" :class="{ muted: !takes('labels') }">
            <input v-model="withLabels" type="checkbox" :disabled="!takes('labels')" /> Add a label column
          </label>
          <div class="row" :class="{ muted: !takes('rate') }">
            <label class="row"
              ><input v-model="resamples" type="checkbox" :disabled="!takes('rate')" /> Resample at</label
            >
            <input
              v-model.number="rateHz"
              class="rate"
              type="number"
              aria-label="Rows per second"
              required
              step="any"
              min="0.001"
              :max="MAX_RESAMPLE_HZ"
              :disabled="!takes('rate') || !resamples"
            />
            Hz <span class="muted">repeating the last value</span>
          </div>
        </div>
      </div>
    </div>
    <template #actions>
      <button class="primary" :disabled="chosen.length === 0 || !format || !fits(format)">
        Export {{ counted(chosen.length, 'session') }}…
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: 220px minmax(0, 1fr);
  gap: 16px;
}
.sessions {
  height: 240px;
  padding: 8px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
.options {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
[type='radio'] {
  margin: 3px;
}
.rate {
  width: 80px;
}
</style>
