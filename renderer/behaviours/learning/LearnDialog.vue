<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import { CANCELLED } from '../../../core/errors'
import type { JobStatus } from '../../../core/jobs/job-status'
import type { Channel } from '../../../core/signals/channel'
import { counted } from '../../../core/wording'
import CheckGroup from '../../concepts/CheckGroup.vue'
import ProblemNote from '../../memory/ProblemNote.vue'
import { useRefusal } from '../../memory/use-refusal'
import { call, onEvent } from '../../ui/api'
import { formatDuration } from '../../ui/format'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useNavigation } from '../../ui/navigation'
import { useBehaviours } from '../store'
import { useLesson } from './use-lesson'

/** It starts from the session `sessionId`, or from the demonstrations of `again`, whose next version it then learns. */
const props = defineProps<{ sessionId?: string | undefined; again?: StoredBehaviour }>()
const emit = defineEmits<{ close: [] }>()
const [behaviours, lab, navigation] = [useBehaviours(), useLab(), useNavigation()]
const { name, label, offered, sessionIds, channels, outputs, inputs, plan } = useLesson(
  props.again?.plan ?? { sessionIds: props.sessionId ? [props.sessionId] : undefined },
)
const { refusal, attempt } = useRefusal()
const isLearning = shallowRef(false)
const job = shallowRef<JobStatus>()
onEvent(
  'jobs.changed',
  (jobs) => (job.value = jobs.find(({ title }) => title === `Learning ${name.value.trim().normalize()}`)),
)

const optionsOf = (some: Channel[]): { value: string; detail: string }[] =>
  some.map((each) => ({ value: each.name, detail: each.unit }))
const sessionOptions = computed(() =>
  offered.value.map((each) => ({
    value: each.id,
    title: each.name,
    detail: formatDuration(each.durationS - each.firstRowS),
  })),
)
const lack = computed(() => {
  if (!props.again && behaviours.isTaken(name.value)) return 'Another behaviour has that name.'
  if (plan.value.sessionIds?.length === 0) return 'Tick the sessions in which you drove the robot.'
  return outputs.value.length === 0 ? 'Tick the channels that contain the motor commands.' : null
})

async function learn(): Promise<void> {
  isLearning.value = true
  await attempt(async () => {
    await (props.again
      ? call('behaviours.relearn', { id: props.again.id, plan: plan.value })
      : behaviours.learn(plan.value))
    emit('close')
  })
  isLearning.value = false
}

function close(): void {
  if (isLearning.value && job.value) void call('jobs.cancel', { id: job.value.id })
  emit('close')
}
</script>

<template>
  <ModalDialog
    :title="again ? `Learn ${name} again` : 'Learn a behaviour'"
    :width-px="500"
    @close="close"
    @submit="learn"
  >
    <p v-if="lab.sessions.length === 0">
      There is nothing to learn from yet. Record the robot or the simulator while you drive it.
    </p>
    <fieldset v-else class="column" :disabled="isLearning">
      <p v-if="!again" class="muted">
        A behaviour drives the robot as you did. Tick the sessions in which you demonstrated it.
      </p>
      <label v-if="!again" class="field">Name <input v-model="name" required /></label>
      <label class="field">
        Learn from
        <select v-model="label">
          <option :value="null">Whole sessions</option>
          <template v-for="each in lab.labelNames" :key="each.name">
            <option v-if="each.positives > 0" :value="each.name">
              {{ counted(each.positives, 'interval') }} labelled {{ each.name }}
            </option>
          </template>
        </select>
      </label>
      <CheckGroup
        v-if="label === null"
        label="Sessions"
        :options="sessionOptions"
        :chosen="sessionIds"
        :columns="1"
        may-be-empty
        @change="sessionIds = $event"
      />
      <template v-if="channels.length > 0">
        <details :open="!channels.some(({ role }) => role === 'actuator')">
          <summary class="ellipsis">Outputs (motor commands): {{ outputs.join(', ') || 'none chosen' }}</summary>
          <CheckGroup
            label="Outputs"
            :options="optionsOf(channels)"
            :chosen="outputs"
            :columns="2"
            may-be-empty
            @change="outputs = $event"
          />
        </details>
        <details>
          <summary>Inputs: {{ counted(inputs.length, 'sensor') }}</summary>
          <CheckGroup
            label="Inputs"
            :options="optionsOf(channels.filter((each) => !outputs.includes(each.name)))"
            :chosen="inputs"
            :columns="2"
            @change="inputs = $event"
          />
        </details>
      </template>
      <p v-if="again" class="muted">
        Your corrections during runs are used too. Edits that you typed are not carried over, but stay under Versions.
      </p>
      <p v-if="lack" class="callout" role="status">{{ lack }}</p>
    </fieldset>
    <ProblemNote :problem="refusal?.code === CANCELLED ? null : refusal" />
    <progress v-if="isLearning" aria-label="Learning" :value="job?.fraction ?? 0" />
    <template #actions>
      <button v-if="lab.sessions.length === 0" type="button" class="primary" @click="navigation.workspace = 'record'">
        Record a session
      </button>
      <button v-else type="submit" class="primary" :disabled="isLearning || lack !== null">Learn</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
summary {
  cursor: pointer;
}
progress {
  width: 100%;
}
</style>
