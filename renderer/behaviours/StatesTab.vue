<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { hasInputsOf } from '../../core/behaviours/session-states'
import type { StoredBehaviour } from '../../core/behaviours/stored-behaviour'
import { useOpenSession } from '../sessions/store'
import { useLab } from '../ui/lab-store'
import BehaviourGraph from './graph/BehaviourGraph.vue'
import AddStateDialog from './inspector/AddStateDialog.vue'
import BehaviourReplayBar from './replay/BehaviourReplayBar.vue'
import { useBehaviourReplay } from './replay/replay-store'
import { useRun } from './run/run-store'
import { useBehaviours } from './store'

const props = defineProps<{ stored: StoredBehaviour }>()
const [behaviours, replay, run, open, lab] = [
  useBehaviours(),
  useBehaviourReplay(),
  useRun(),
  useOpenSession(),
  useLab(),
]
const isAdding = ref(false)
const sessions = computed(() =>
  lab.sessions.filter(
    ({ status, channels }) => status !== 'recording' && hasInputsOf(props.stored.behaviour, channels),
  ),
)
const isRunning = computed(() => run.status?.isRunning === true && run.status.behaviourId === props.stored.id)
const isReplaying = computed(() => !isRunning.value && replay.isShowing(props.stored.id))
const replayedId = computed({
  get: () => (isReplaying.value ? open.session!.id : null),
  set: (sessionId) => (sessionId === null ? void replay.close() : replay.show(props.stored.id, sessionId)),
})
const earlier = computed(() => (isReplaying.value ? replay.earlier : undefined))
// Whoever edits during a replay wants to see what the change does.
watch(
  () => props.stored.versionId,
  () => (replay.triesLatest ||= isReplaying.value),
)
const runsAnother = computed(() => isRunning.value && run.status!.versionId !== props.stored.versionId)
const present = computed(() => {
  if (isRunning.value) return runsAnother.value ? null : run.status!.state
  return isReplaying.value ? replay.state : null
})
</script>

<template>
  <div class="toolbar">
    <span class="grow ellipsis muted" role="status" :title="stored.change"
      >Version {{ stored.version }} · {{ stored.change }}</span
    >
    <select v-if="sessions.length > 0" v-model="replayedId" aria-label="Session to replay" :disabled="isRunning">
      <option :value="null">Replay a session…</option>
      <option v-for="{ id, name } in sessions" :key="id" :value="id">{{ name }}</option>
    </select>
    <button type="button" :disabled="lab.isReadOnly" @click="isAdding = true">
      <Plus aria-hidden="true" />Add a state…
    </button>
  </div>
  <p v-if="runsAnother" class="callout warning" role="status">
    The robot is still using the version that this run started with. Start a new run to try this version.
  </p>
  <template v-if="earlier">
    <div class="callout row" role="status">
      <span class="grow">This is version {{ earlier.version }}, which drove the robot in this run.</span>
      <button type="button" @click="replay.triesLatest = true">Show version {{ stored.version }}</button>
    </div>
    <BehaviourGraph :selected="null" :behaviour="earlier.behaviour" :present="present" />
  </template>
  <BehaviourGraph v-else v-model:selected="behaviours.selected" :behaviour="stored.behaviour" :present="present" />
  <BehaviourReplayBar v-if="isReplaying" />
  <AddStateDialog v-if="isAdding" :stored="stored" @close="isAdding = false" />
</template>

<style scoped>
select {
  max-width: 170px;
}
</style>
