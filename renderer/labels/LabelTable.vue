<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue'
import { useVirtualList } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import { formatDuration, formatTime } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import { useLabels } from './store'
import { useLabelFilter, type LabelRow } from './use-label-filter'

const ROW_PX = 26
const emit = defineEmits<{ close: [] }>()
const labeling = useLabels()
const { filter, rows, totals } = useLabelFilter()
const { list, containerProps, wrapperProps, scrollTo } = useVirtualList(rows, { itemHeight: ROW_PX })
const newName = ref('')
const index = computed(() => rows.value.findIndex(({ id }) => id === labeling.labelId))
watch(filter, () => scrollTo(0))

function step(by: 1 | -1): void {
  const next = Math.min(rows.value.length - 1, Math.max(0, index.value + by))
  if (next < 0) return
  labeling.goTo(rows.value[next])
  scrollTo(Math.max(0, next - 4))
}

function show(row: LabelRow): void {
  labeling.goTo(row)
  emit('close')
}

async function rename(): Promise<void> {
  await call('labels.rename', { ids: rows.value.map(({ id }) => id), name: newName.value })
  filter.name = newName.value = ''
}
</script>

<template>
  <ModalDialog title="All labels" :width-px="960" close-label="Close" @close="emit('close')">
    <div class="row">
      <input
        v-model="filter.text"
        type="search"
        class="grow"
        aria-label="Filter labels"
        placeholder="Filter by name, session, note or author"
      />
      <select v-model="filter.kind" aria-label="Kind of label">
        <option value="">All kinds</option>
        <option value="positive">Positive</option>
        <option value="negative">Negative</option>
        <option value="flagged">Flagged</option>
      </select>
      <IconButton :icon="ChevronUp" label="Previous label" data-repeats @click="step(-1)" />
      <IconButton :icon="ChevronDown" label="Next label" data-repeats @click="step(1)" />
    </div>
    <div class="row totals">
      <button v-if="filter.name" type="button" @click="() => (filter.name = '')">All names</button>
      <button
        v-for="{ name, count, durationS } in totals"
        :key="name"
        type="button"
        :aria-pressed="filter.name === name"
        title="How often and how long it occurs. Negatives are left out, and an event with several labels counts once."
        @click="() => (filter.name = filter.name ? '' : name)"
      >
        {{ name }} <span class="muted">{{ count }} · {{ formatDuration(durationS) }}</span>
      </button>
    </div>
    <div role="table" aria-label="Labels" :aria-rowcount="rows.length + 1">
      <div role="row" class="line muted">
        <span
          v-for="title in ['Name', 'Kind', 'Session', 'Start', 'Duration', 'Author', 'Note', 'Flags']"
          :key="title"
          role="columnheader"
          >{{ title }}</span
        >
      </div>
      <div v-bind="containerProps" class="rows" role="rowgroup">
        <div v-bind="wrapperProps">
          <div
            v-for="{ data: row, index: at } in list"
            :key="row.id"
            role="row"
            class="line"
            :class="{ chosen: at === index }"
            :aria-rowindex="at + 2"
            :style="{ height: `${ROW_PX}px` }"
            @click="show(row)"
          >
            <span role="cell"
              ><a href="#" @click.prevent>{{ row.name }}</a></span
            >
            <span role="cell">{{ row.polarity }}</span>
            <span role="cell" :title="row.sessionName">{{ row.sessionName }}</span>
            <span role="cell">{{ formatTime(row.startS, 2) }}</span>
            <span role="cell">{{ row.endS > row.startS ? formatDuration(row.endS - row.startS) : 'instant' }}</span>
            <span role="cell" :title="row.author">{{ row.author }}</span>
            <span role="cell" :title="row.note">{{ row.note }}</span>
            <span role="cell">
              <span
                v-if="row.conflicts"
                class="badge danger"
                title="A positive and a negative label of this name overlap here"
                >Conflict</span
              >
              <span
                v-if="!row.isCounted"
                class="badge"
                title="Learning and statistics use the consensus or another coder’s label instead"
                >Not counted</span
              >
              <span
                v-if="row.spansBreak"
                class="badge warning"
                title="It covers a gap in the data, or a restart of the device"
                >Gap</span
              >
            </span>
          </div>
        </div>
        <p v-if="rows.length === 0" class="muted">
          No labels here. Clear the filter, or mark an example in the traces.
        </p>
      </div>
    </div>
    <div class="row">
      <input v-model="newName" aria-label="New name" placeholder="New name" />
      <button type="button" :disabled="!newName.trim() || rows.length === 0" @click="rename()">
        Rename {{ counted(rows.length, 'label') }}
      </button>
      <span class="muted">This renames every label that is listed. To rename one, click it.</span>
    </div>
  </ModalDialog>
</template>

<style scoped>
.totals {
  flex: none;
  flex-wrap: wrap;
  max-height: 60px;
  overflow-y: auto;
}
.rows {
  height: 300px;
  border-block: 1px solid var(--line);
}
.line {
  display: grid;
  grid-template-columns: 130px 64px 150px 76px 76px 1.6fr 1fr 116px;
  gap: 8px;
  align-items: center;
  padding: 0 4px;
}
.line > * {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.line a {
  color: var(--accent);
}
.rows .line:hover {
  background: var(--hover);
  cursor: pointer;
}
.chosen {
  background: var(--accent-soft);
}
</style>
