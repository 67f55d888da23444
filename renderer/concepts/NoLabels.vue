<script setup lang="ts">
import { Activity, ChartLine, Lightbulb } from '@lucide/vue'
import { shallowRef } from 'vue'
import EmptyState from '../ui/EmptyState.vue'
import { useNavigation } from '../ui/navigation'
import CurvesView from './evaluation/CurvesView.vue'
import TabStrip from '../ui/TabStrip.vue'

const TABS = ['Concepts', 'Big Turn study'] as const

const navigation = useNavigation()
const tab = shallowRef<(typeof TABS)[number]>('Concepts')
</script>

<template>
  <div class="column whole">
    <TabStrip v-model="tab" label="Concepts" :tabs="TABS" />
    <div class="grow column page" role="tabpanel" :aria-label="tab">
      <CurvesView v-if="tab === 'Big Turn study'" :plan="null" />
      <EmptyState v-else :icon="Lightbulb" title="Nothing to learn from yet">
        A concept is learned from labels. In a session, drag across the traces to select an interval. Mark it as a
        positive example (it happens here) or a negative one (it does not).
        <template #actions>
          <button type="button" class="primary" @click="navigation.workspace = 'sessions'">
            <Activity aria-hidden="true" />Go to Sessions
          </button>
          <button type="button" @click="tab = 'Big Turn study'">
            <ChartLine aria-hidden="true" />See the learner on generated data
          </button>
        </template>
      </EmptyState>
    </div>
  </div>
</template>

<style scoped>
.whole {
  height: 100%;
}
.page {
  width: min(100%, 900px);
  min-height: 0;
  margin: 0 auto;
  padding: 4px 14px 10px;
  overflow-y: auto;
}
</style>
