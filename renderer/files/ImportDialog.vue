<script setup lang="ts">
import { computed } from 'vue'
import { MAX_NAME_LENGTH } from '../../core/fields'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import ModalDialog from '../ui/ModalDialog.vue'
import { useQuery } from '../ui/use-query'
import ChoiceField from './ChoiceField.vue'
import { canImport, useImport, type ImportEntry } from './import-store'
import ImportLabels from './ImportLabels.vue'
import ImportMerge from './ImportMerge.vue'
import ImportQueue from './ImportQueue.vue'
import ImportTable from './ImportTable.vue'
import ImportTopics from './ImportTopics.vue'
import PreviewTable from './PreviewTable.vue'

const { entry } = defineProps<{ entry: ImportEntry }>()
const importing = useImport()
const isQueue = computed(() => importing.entries.length > 1)
const kind = computed(() => entry.request.kind ?? entry.preview?.kind)
/** Text may be read as any of these. The other kinds are known by their first bytes. */
const textKinds = useQuery([], async () => (await call('files.formats')).textKinds, []).data
const isText = computed(
  () => entry.problem?.code !== 'no-file' && (!kind.value || textKinds.value.some(([each]) => each === kind.value)),
)
const name = computed({
  get: () => entry.request.name ?? entry.preview?.name,
  set: (text) => (importing.current!.request.name = text),
})
const NAMED: Record<string, string> = { experiences: 'Memory', concept: 'Concept', behaviour: 'Behaviour' }
</script>

<template>
  <ModalDialog
    :title="isQueue ? `Import ${counted(importing.entries.length, 'file')}` : `Import ${entry.fileName}`"
    :width-px="isQueue || entry.preview?.merge?.conflicts.length ? 940 : 700"
    :close-label="importing.entries.some(({ outcome }) => outcome) ? 'Done' : 'Cancel'"
    @close="importing.close()"
    @submit="canImport(entry) && importing.run([entry])"
  >
    <div class="panes" :class="{ steady: isQueue }">
      <ImportQueue v-if="isQueue" />
      <div v-if="entry.outcome" class="column preview">
        <p role="status">{{ entry.outcome.summary }}</p>
        <p v-for="{ text, lossy } in entry.outcome.notes" :key="text" class="callout" :class="{ warning: lossy }">
          {{ text }}
        </p>
      </div>
      <div v-else :key="entry.fileId" class="column preview" :aria-busy="entry.isReading">
        <div v-if="isText || name" class="import-choices">
          <label v-if="name !== undefined" class="field wide">
            {{ NAMED[kind ?? ''] ?? 'Session' }} name
            <input v-model="name" required pattern=".*\S.*" :maxlength="MAX_NAME_LENGTH" />
          </label>
          <ChoiceField
            v-if="isText && (kind || entry.problem)"
            label="Read as"
            :options="kind ? textKinds : [[undefined, 'Choose…'], ...textKinds]"
            :model-value="kind"
            @update:model-value="importing.correct({ kind: $event })"
          />
        </div>
        <p v-if="entry.problem" class="callout danger" role="alert">
          {{ entry.problem.message }} {{ entry.problem.remedy }}
        </p>
        <template v-if="entry.preview">
          <p v-for="text in entry.preview.guesses" :key="text" class="callout warning">
            <b>Please check.</b> {{ text }}
          </p>
          <p>{{ entry.preview.summary }}</p>
          <p v-if="entry.preview.refusal" class="callout warning">{{ entry.preview.refusal }}</p>
          <ImportTable
            v-if="entry.preview.table"
            :table="entry.preview.table"
            :request="entry.request"
            :is-in-doubt="Boolean(entry.problem || entry.preview.guesses?.length)"
          />
          <ImportTopics v-if="entry.preview.topics" :topics="entry.preview.topics" :request="entry.request" />
          <PreviewTable v-if="entry.preview.sample?.rows.length" v-bind="entry.preview.sample" />
          <ImportLabels v-if="entry.preview.labels" v-bind="entry.preview.labels" :request="entry.request" />
          <ImportMerge v-if="entry.preview.merge" v-bind="entry.preview.merge" :request="entry.request" />
          <p v-if="entry.preview.table && entry.preview.notes?.length">Notes on the start of the file:</p>
          <p v-for="{ text } in entry.preview.notes" :key="text" class="muted">{{ text }}</p>
        </template>
        <p v-else-if="entry.isReading" class="muted">Reading {{ entry.fileName }}…</p>
      </div>
    </div>
    <template #actions>
      <button v-if="kind === 'lab' && !entry.outcome" type="button" @click="importing.openAsLab(entry)">
        Open that lab instead
      </button>
      <button
        v-if="isQueue"
        type="button"
        title="Files marked “check” are skipped until you have looked at them"
        :disabled="importing.ready.length === 0 || importing.isImporting"
        @click="importing.run(importing.ready)"
      >
        Import all ready ({{ importing.ready.length }})
      </button>
      <button class="primary" :disabled="!canImport(entry) || importing.isImporting">
        {{ kind === 'lab' ? 'Merge into this lab' : isQueue ? 'Import this file' : 'Import' }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.panes {
  display: flex;
  gap: 12px;
  min-height: 0;
}
.steady {
  height: 510px;
}
.preview {
  flex: 1;
  min-width: 0;
  padding: 2px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
.preview :deep(.import-choices) {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 8px;
}
.preview :deep(.import-choices:empty) {
  display: none;
}
.preview :deep(.scrolling-table) {
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
.wide {
  grid-column: span 2;
}
</style>
