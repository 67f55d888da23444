<script setup lang="ts">
import { Activity, Trash2 } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { useTemplateRef, watch } from 'vue'
import SessionBehaviourPanel from '../behaviours/replay/SessionBehaviourPanel.vue'
import StateLane from '../behaviours/replay/StateLane.vue'
import ConceptLanes from '../concepts/lanes/ConceptLanes.vue'
import { useProposals } from '../concepts/lanes/proposal-store'
import ProposalBar from '../concepts/lanes/ProposalBar.vue'
import { useLanes } from '../concepts/lanes/use-lanes'
import LearnPanel from '../concepts/LearnPanel.vue'
import { useSensors } from '../concepts/sensors/store'
import ExportButton from '../files/ExportButton.vue'
import ImportButton from '../files/ImportButton.vue'
import CodersPanel from '../labels/coders/CodersPanel.vue'
import SettleBar from '../labels/coders/SettleBar.vue'
import { useCoders } from '../labels/coders/store'
import LabelLanes from '../labels/LabelLanes.vue'
import LabelNamesPanel from '../labels/LabelNamesPanel.vue'
import LabelPanel from '../labels/LabelPanel.vue'
import StatisticsButton from '../labels/statistics/StatisticsButton.vue'
import { useLabels } from '../labels/store'
import PatternLane from '../patterns/PatternLane.vue'
import PatternsPanel from '../patterns/PatternsPanel.vue'
import ReplayOnRobot from '../robot/driving/ReplayOnRobot.vue'
import SessionList from '../sessions/list/SessionList.vue'
import ReplayBar from '../sessions/ReplayBar.vue'
import SessionInspector from '../sessions/SessionInspector.vue'
import { useOpenSession } from '../sessions/store'
import EmptyState from '../ui/EmptyState.vue'
import ExportFigureButton from '../ui/figures/ExportFigureButton.vue'
import IconButton from '../ui/IconButton.vue'
import { useKeys } from '../ui/keys'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { panned } from '../ui/traces/time-range'
import TraceStack from '../ui/traces/TraceStack.vue'
import WorkspaceLayout from '../ui/WorkspaceLayout.vue'
import AttachVideoButton from '../video/AttachVideoButton.vue'
import VideoStrip from '../sessions/video/VideoStrip.vue'

const lab = useLab()
const navigation = useNavigation()
const open = useOpenSession()
const labeling = useLabels()
const coders = useCoders()
const proposals = useProposals()
// A detector's answers would sway the person who resolves a disagreement.
const { lanes, sensors: learnedSensors } = useLanes(
  () => ({ sessionId: open.session?.id, view: open.view }),
  () => proposals.review?.name ?? labeling.labelName,
)
const sensors = useSensors()
const traces = useTemplateRef('traces')

// Disagreements and proposals share one bar, which goes to whichever was asked for last.
watch(
  () => coders.settling,
  (settling) => settling && proposals.close(),
)
watch(
  () => proposals.review,
  (review) => review && coders.stop(),
  { immediate: true },
)

useIntervalFn(() => lab.sessions.some(({ status }) => status === 'recording') && lab.refreshSessions(), 500)
useKeys({
  ' ': open.togglePlay,
  ',': () => open.step(-1),
  '.': () => open.step(1),
  Home: () => open.seek(0),
  End: () => open.seek(open.extent.toS),
  L: ({ shiftKey }) => shiftKey && open.toggleLoop(),
  '+': () => open.zoomBy(0.5),
  '-': () => open.zoomBy(2),
  '0': open.showAll,
  ArrowLeft: () => (open.view = panned(open.view, -0.2)),
  ArrowRight: () => (open.view = panned(open.view, 0.2)),
})
</script>

<template>
  <WorkspaceLayout name="sessions">
    <template #list
      ><SessionList
        ><template #actions><StatisticsButton /><ImportButton /></template></SessionList
    ></template>
    <template v-if="open.session">
      <div class="toolbar">
        <h2 class="grow ellipsis">{{ open.session.name }}</h2>
        <label v-if="open.overlay" class="row overlaid">
          <input v-model="open.isOverlayShown" type="checkbox" />
          <span class="ellipsis">Dashed lines: {{ open.overlay.name }}</span>
        </label>
        <ReplayOnRobot :session="open.session" />
        <AttachVideoButton :session-id="open.session.id" />
        <ExportFigureButton :figure="() => traces!.figure(open.session!.name)" />
        <ExportButton v-if="!lab.isBlind" :session-id="open.session.id" :selection="open.selection" />
        <IconButton v-if="!lab.isBlind" :icon="Trash2" label="Delete session" @click="open.deleteSession" />
      </div>
      <SettleBar v-if="coders.settling" />
      <ProposalBar v-else-if="proposals.review && !lab.isBlind" :session-id="open.session.id" :view="open.view" />
      <VideoStrip />
      <TraceStack
        :key="open.session.id"
        ref="traces"
        v-model:view="open.view"
        :session-id="open.session.id"
        :channels="open.session.channels"
        :derived="[...sensors.tracesFor(open.session), ...(coders.settling ? [] : learnedSensors)]"
        :extent="open.extent"
        :overlay="open.isOverlayShown ? open.overlay : undefined"
        :cursor-s="open.replay.cursorS"
        :selection="open.selection"
        @select="open.select"
        @seek="(timeS) => (open.select(null), open.seek(timeS))"
      >
        <template #lanes>
          <ConceptLanes v-if="!coders.settling" :lanes="lanes" :view="open.view" :cursor-s="open.replay.cursorS" />
          <StateLane v-if="!lab.isBlind" />
          <PatternLane v-if="!lab.isBlind" :view="open.view" />
          <LabelLanes />
        </template>
      </TraceStack>
      <ReplayBar />
    </template>
    <EmptyState v-else-if="lab.hasLoadedSessions" :icon="Activity" title="No sessions yet">
      Record a robot or the simulator, or import a table that you already have.
      <template #actions
        ><button class="primary" @click="navigation.workspace = 'record'">Record a session</button></template
      >
    </EmptyState>
    <template v-if="open.session" #inspector>
      <SessionInspector :session="open.session">
        <LabelPanel />
        <LearnPanel
          v-if="!lab.isBlind && lab.labelNames.some(({ name }) => name === labeling.labelName)"
          :name="labeling.labelName"
        />
        <LabelNamesPanel />
        <CodersPanel :session-id="open.session.id" />
        <SessionBehaviourPanel v-if="!lab.isBlind" :session="open.session" />
        <PatternsPanel v-if="!lab.isBlind" />
      </SessionInspector>
    </template>
  </WorkspaceLayout>
</template>

<style scoped>
.overlaid {
  max-width: 45%;
}
</style>
