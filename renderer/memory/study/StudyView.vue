<script setup lang="ts">
import { ChartLine } from '@lucide/vue'
import { computed, watch } from 'vue'
import type { MemoryInfo } from '../../../core/memory/memory-info'
import { call, onEvent } from '../../ui/api'
import EmptyState from '../../ui/EmptyState.vue'
import FigurePlot from '../../ui/figures/FigurePlot.vue'
import { useQuery } from '../../ui/use-query'
import SimulatedPractice from '../robot/SimulatedPractice.vue'
import { counterpartOf } from './counterpart'
import { learningCurves } from './curves'
import MeasuresTable from './MeasuresTable.vue'
import { useStudy } from './study-store'
import VaryPanel from './VaryPanel.vue'

/** A memory beside the latest one of the other mode in the same world. */
const props = defineProps<{ memory: MemoryInfo; command?: string }>()
const study = useStudy()

const {
  data: shown,
  isLoaded,
  refresh,
} = useQuery(
  ['memories'],
  async () => {
    const { memory } = props
    const alike = await call('memories.alike', { memoryId: memory.id })
    const other = counterpartOf(memory, alike, study.commandOf)
    return Promise.all(
      (other ? [memory, other] : [memory]).map(async (info) => ({
        info,
        stamp: await call('memories.stamp', { memoryId: info.id }),
        trials: await call('agent.trials', { memoryId: info.id }),
      })),
    )
  },
  [],
)
onEvent('memories.changed', refresh)
watch(() => [props.command, study.isBusy], refresh)
const learners = computed(() =>
  shown.value.map(({ info, trials, stamp }) => ({
    name: info.name.includes(info.settings.mode) ? info.name : `${info.name} (${info.settings.mode} mode)`,
    trials,
    measures: study.measuresOf(info.id, stamp, props.command),
  })),
)
const measured = computed(() => learners.value.filter(({ measures }) => measures.length > 0))
const figures = computed(() => learningCurves(learners.value))
</script>

<template>
  <div
    v-if="shown[0]?.trials.length || (shown[0] && memory.robot)"
    class="column study grow"
    tabindex="0"
    role="group"
    aria-label="Learning curves"
  >
    <div class="row">
      <h2 class="grow">Test results</h2>
      <button
        v-if="shown.length === 1 && memory.trialCount > 0"
        :disabled="study.isBusy"
        @click="study.compareModes(memory, command)"
      >
        Compare with {{ memory.settings.mode === 'paper' ? 'default' : 'paper' }} mode
      </button>
      <button
        class="primary"
        :disabled="study.isBusy"
        @click="
          study.measure(
            shown.map(({ info }) => info),
            command,
          )
        "
      >
        Run the tests
      </button>
    </div>
    <p v-if="shown.length > 1 || memory.trialCount > 0" class="muted">
      Default mode plans ahead. Paper mode is the 1992 algorithm as published.
    </p>
    <MeasuresTable v-if="measured.length > 0" :learners="measured" />
    <p v-else-if="!memory.robot" class="muted">
      The tests measure how well the agent meets its needs before, during and after training, with learning and
      exploration turned off. They do not change the memory.
    </p>
    <SimulatedPractice v-if="memory.robot" :memory-id="memory.id" :setup="memory.robot" />
    <div class="plots">
      <FigurePlot v-for="figure in figures" :key="figure.title" :figure="figure" :height-px="170" />
    </div>
    <VaryPanel :memory="memory" :command="command" />
  </div>
  <EmptyState v-else-if="isLoaded" :icon="ChartLine" title="No trials yet">
    Train the agent, and its learning curves appear here.
    <template #actions>
      <button class="primary" @click="call('agent.train', { memoryId: memory.id, command, trials: 100 })">
        Train for 100 trials
      </button>
    </template>
  </EmptyState>
</template>

<style scoped>
.study {
  padding: 10px 14px;
  overflow-y: auto;
}
.plots {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(280px, 1fr));
  gap: 8px 16px;
}
</style>
