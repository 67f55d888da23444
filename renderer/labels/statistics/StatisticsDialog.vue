<script setup lang="ts">
import { useObjectUrl } from '@vueuse/core'
import { computed, ref } from 'vue'
import { ethogram, timeBudget } from '../../../core/labels/statistics/drawings'
import { leftOutNote, nameTable, transitionTable } from '../../../core/labels/statistics/tables'
import ExportFigureDialog from '../../ui/figures/ExportFigureDialog.vue'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import { saveTable } from '../../ui/save-picture'
import TabStrip from '../../ui/TabStrip.vue'
import StatisticsTable from './StatisticsTable.vue'
import { useLabelStatistics } from './use-label-statistics'

const VIEWS = {
  Summary: {
    table: nameTable,
    hint: 'Positive labels of one name that overlap count once. Latency is the time from a session’s start to the first one, and is n/a if there is none.',
  },
  Transitions: {
    table: transitionTable,
    hint: 'How often each label is followed by each other label, within a session.',
  },
  'Time budget': {
    drawing: timeBudget,
    hint: 'The share of the time that each label covers. Labels that overlap may add up to more than 100%.',
  },
  Ethogram: { drawing: ethogram, hint: 'When each label occurs in each session.' },
}
const TABS = Object.keys(VIEWS) as (keyof typeof VIEWS)[]
const SCREEN_PAGE = { widthMm: 235, fontSizePt: 9.5 }

const emit = defineEmits<{ close: [] }>()
const lab = useLab()
const { choices, attributeNames, statistics } = useLabelStatistics()
const tab = ref(TABS[0])
const view = computed(() => VIEWS[tab.value])
const counts = computed(() => (statistics.value?.rows.length ? statistics.value : null))
const table = computed(() => counts.value && 'table' in view.value && view.value.table(counts.value))
const drawing = computed(() => counts.value && 'drawing' in view.value && view.value.drawing(counts.value))
const pictureUrl = useObjectUrl(() =>
  drawing.value ? new Blob([drawing.value.toSvg(SCREEN_PAGE)], { type: 'image/svg+xml' }) : null,
)
const isExporting = ref(false)
</script>

<template>
  <ModalDialog title="Label statistics" :width-px="960" close-label="Close" @close="emit('close')">
    <div class="row">
      <label class="field">
        Group by
        <select v-model="choices.by">
          <option value="all">Nothing: all sessions together</option>
          <option value="session">Session</option>
          <option v-for="attribute in attributeNames" :key="attribute" :value="{ attribute }">
            Attribute: {{ attribute }}
          </option>
        </select>
      </label>
      <label v-if="lab.classSets.length > 0" class="field">
        Label names
        <select v-model="choices.classSet">
          <option :value="undefined">All names</option>
          <option v-for="{ name } in lab.classSets" :key="name" :value="name">Class set: {{ name }}</option>
        </select>
      </label>
      <label v-if="lab.coders.length > 1 && !lab.isBlind" class="field">
        Coder
        <select v-model="choices.coder">
          <option :value="undefined">Everyone, each event once</option>
          <option v-for="name in lab.coders" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
    </div>
    <TabStrip v-model="tab" label="Statistics" :tabs="TABS" />
    <div class="view" tabindex="0" role="group" :aria-label="tab">
      <StatisticsTable v-if="table" :table="table" :label="tab" />
      <img v-else-if="drawing" :src="pictureUrl" :alt="drawing.title" />
      <p v-else-if="statistics" class="muted">There are no labels to count. Label a session, or import a label file.</p>
    </div>
    <p v-if="counts" class="muted">{{ view.hint }} {{ leftOutNote(counts) }}</p>
    <template #actions>
      <button
        v-if="table"
        type="button"
        class="primary"
        @click="saveTable(`Label ${tab.toLowerCase()}`, { rows: table.exported, sampled: [] })"
      >
        Save as CSV
      </button>
      <button v-if="drawing" type="button" class="primary" @click="isExporting = true">Export figure</button>
    </template>
  </ModalDialog>
  <ExportFigureDialog v-if="isExporting && drawing" :figure="drawing" @close="isExporting = false" />
</template>

<style scoped>
.view {
  flex: 0 1 380px;
  min-height: 120px;
  overflow: auto;
}
select {
  max-width: 280px;
}
img {
  display: block;
  width: 100%;
}
</style>
