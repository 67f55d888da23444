<script setup lang="ts">
import { onScopeDispose, ref, shallowRef, watch, watchEffect } from 'vue'
import { problemText } from '../../core/errors'
import type { Polarity, Span } from '../../core/labels/label'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import { formatDuration } from '../ui/format'
import { inform } from '../ui/notices'
import { useLabels } from './store'

const props = defineProps<{ sessionId: string }>()
const labeling = useLabels()
const condition = ref('')
const minDurationS = ref<number | ''>(0)
const polarity = ref<Polarity>('positive')
const spans = shallowRef<Span[] | null>(null)
const problem = ref('')
let round = 0

watch([condition, minDurationS, () => props.sessionId], () => {
  round++
  spans.value = null
  problem.value = ''
})
watchEffect(() => {
  const name = labeling.labelName.trim() || 'Preview'
  labeling.preview = (spans.value ?? []).map((span) => ({ ...span, name, polarity: polarity.value }))
})
onScopeDispose(() => (labeling.preview = []))

async function preview(): Promise<void> {
  const asked = ++round
  try {
    const query = { sessionId: props.sessionId, condition: condition.value, minDurationS: minDurationS.value || 0 }
    const found = await call('labels.match', query)
    if (asked === round) spans.value = found
  } catch (error) {
    if (asked === round) problem.value = problemText(error)
  }
}

async function apply(found: Span[]): Promise<void> {
  spans.value = null
  const example = { name: labeling.labelName, polarity: polarity.value }
  const matches = { sessionId: props.sessionId, condition: condition.value, ...example, spans: found }
  const addedCount = await call('labels.addMatches', matches)
  if (addedCount < found.length) {
    inform(
      `Added ${counted(addedCount, 'label')}`,
      `Every ${addedCount > 0 ? 'other ' : ''}interval already has such a label.`,
    )
  }
}
</script>

<template>
  <form class="column" @submit.prevent="preview()">
    <label class="field">Condition <input v-model="condition" class="mono" placeholder="front < 30" /></label>
    <div class="row">
      <label class="field grow"
        >Min. duration (s) <input v-model="minDurationS" type="number" min="0" step="any"
      /></label>
      <label class="field grow">
        Mark as
        <select v-model="polarity">
          <option>positive</option>
          <option>negative</option>
        </select>
      </label>
    </div>
    <p v-if="problem" class="callout danger" role="alert">{{ problem }}</p>
    <p v-if="spans?.length === 0" role="status">The condition is never true in this session.</p>
    <p v-else-if="spans" role="status">
      It is true in {{ counted(spans.length, 'interval') }},
      {{ formatDuration(spans.reduce((sum, { startS, endS }) => sum + endS - startS, 0)) }} in total.
      <template v-if="!labeling.labelName.trim()">Type a name above to label them.</template>
    </p>
    <button
      v-if="spans?.length"
      type="button"
      class="primary"
      :disabled="!labeling.labelName.trim()"
      @click="apply(spans)"
    >
      Add {{ counted(spans.length, 'label') }}
    </button>
    <button v-else :disabled="!condition.trim()">Preview</button>
  </form>
</template>
