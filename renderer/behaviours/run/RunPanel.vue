<script setup lang="ts">
import { computed } from 'vue'
import { cruiseCmPerS } from '../../../core/behaviours/on-robot'
import { canRunIn } from '../../../core/behaviours/simulated'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import { counted } from '../../../core/wording'
import { useDriving } from '../../robot/driving/driving-store'
import HandControls from '../../robot/driving/HandControls.vue'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useQuery } from '../../ui/use-query'
import { useRun } from './run-store'
import RunControls from './RunControls.vue'

const props = defineProps<{ stored: StoredBehaviour }>()
const [run, driving, lab] = [useRun(), useDriving(), useLab()]
const { data: labelNames } = useQuery(['labels'], () => call('labels.names'), [])
const own = computed(() => (run.status?.behaviourId === props.stored.id ? run.status : null))
const correctionCount = computed(
  () => labelNames.value.find(({ name }) => name === props.stored.correctionLabel)?.positives ?? 0,
)

/** A simulated robot that lacks the behaviour's sensors gives way to one that has them, in a generated room. */
async function prepareSimulator(): Promise<void> {
  const { id, behaviour } = props.stored
  if (canRunIn(behaviour, await call('simulator.get'))) return
  const [{ model }] = await call('roomTest.robots', { id })
  await call('simulator.set', { model })
  await call('simulator.newRoom', {})
}

async function relearn(): Promise<void> {
  const { id } = props.stored
  if (own.value?.isRunning) await call('run.end')
  await call('behaviours.relearn', { id })
}
</script>

<template>
  <PanelSection title="Run">
    <!-- Until it has been run, the arrow keys belong to the graph. -->
    <template v-if="own && driving.isCleared" #actions
      ><HandControls :cruise-cm-per-s="cruiseCmPerS(stored.behaviour)"
    /></template>
    <RunControls
      :name="`“${stored.behaviour.name}”`"
      :driver="{ behaviourId: stored.id }"
      :prepare-simulator="prepareSimulator"
    />
    <div v-if="correctionCount > 0" class="row">
      <span class="grow">{{ counted(correctionCount, 'correction') }}</span>
      <button
        v-if="stored.plan"
        type="button"
        title="Learn a new version from the demonstrations and the corrections"
        :disabled="lab.isReadOnly"
        @click="relearn"
      >
        Relearn
      </button>
    </div>
    <p v-else class="muted">While it runs, hold the arrow keys to {{ stored.plan ? 'correct it' : 'take over' }}.</p>
    <p v-if="correctionCount > 0 && stored.plan" class="muted">
      Relearn starts from the recordings, without your edits. Those stay under Versions.
    </p>
  </PanelSection>
</template>
