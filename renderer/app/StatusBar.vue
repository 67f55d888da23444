<script setup lang="ts">
import { computed } from 'vue'
import CoderButton from '../labels/coders/CoderButton.vue'
import { call, onEvent } from '../ui/api'
import { counted } from '../../core/wording'
import { useLab } from '../ui/lab-store'
import { useQuery } from '../ui/use-query'
import TrashButton from './TrashButton.vue'

const lab = useLab()
const jobs = useQuery([], () => call('jobs.list'), []).data
onEvent('jobs.changed', (list) => (jobs.value = list))
const labelCount = computed(() => lab.sessions.reduce((sum, session) => sum + session.labelCount, 0))
const ownLab = computed(() => lab.info?.recent.find(({ isPractice }) => !isPractice))
const saveProblem = useQuery(['saving'], () => call('lab.saveProblem'), null).data
const saving = computed(() => {
  if (lab.info?.readOnlyReason) return lab.info.readOnlyReason
  if (saveProblem.value) return `${saveProblem.value.message} ${saveProblem.value.remedy}`
  const isRecording = lab.sessions.some(({ status }) => status === 'recording')
  return isRecording ? 'The recording is saved as it arrives' : 'Every change is saved'
})
</script>

<template>
  <footer class="row muted">
    <template v-if="lab.info?.isPractice">
      <span class="badge">Practice lab</span>
      <button v-if="ownLab" class="own" :title="ownLab.path" @click="call('lab.openRecent', { path: ownLab.path })">
        <span class="ellipsis">Back to {{ ownLab.name }}</span>
      </button>
    </template>
    <span v-if="lab.info?.readOnlyReason" class="badge warning">Read-only</span>
    <span v-else-if="saveProblem" class="badge warning" role="alert">Not saved</span>
    <span class="grow ellipsis" :title="lab.isReadOnly || saveProblem ? saving : lab.info?.path">
      {{ saving }} · {{ counted(lab.sessions.length, 'session') }} ·
      {{ counted(labelCount, 'label') }}
    </span>
    <button v-if="lab.info?.readOnlyReason" class="quiet" @click="call('lab.openRecent', { path: lab.info.path })">
      Try to open for writing
    </button>
    <CoderButton />
    <TrashButton />
    <span v-for="job in jobs" :key="job.id" class="row">
      <span class="ellipsis">{{ job.title }}…</span>
      <progress v-if="job.fraction === null" :aria-label="job.title" />
      <progress v-else :value="job.fraction" :aria-label="job.title" />
      <button class="quiet" @click="call('jobs.cancel', { id: job.id })">Cancel</button>
    </span>
  </footer>
</template>

<style scoped>
footer {
  grid-column: 1 / -1;
  padding: 0 10px;
  border-top: 1px solid var(--line);
  background: var(--panel);
  font-size: 11.5px;
}
.own {
  max-width: 220px;
}
progress {
  width: 110px;
}
footer > :deep(button),
button {
  --control-height: 20px;
  padding-block: 0;
}
</style>
