<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed } from 'vue'
import type { Label } from '../../core/labels/label'
import { conflictsAmong } from '../../core/labels/overlaps'
import { call } from '../ui/api'
import { formatTime } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import SavedText from '../ui/SavedText.vue'
import { useLabels } from './store'

const props = defineProps<{ label: Label }>()
const labeling = useLabels()
const opposite = computed(() => (props.label.polarity === 'positive' ? 'negative' : 'positive'))
const conflicts = computed(() => conflictsAmong(labeling.labels))
const ENDS = [
  { title: 'Start', field: 'startS', start: 1, end: 0 },
  { title: 'End', field: 'endS', start: 0, end: 1 },
] as const
</script>

<template>
  <p>A {{ label.polarity }} example of {{ label.name }}, labelled by {{ label.author }}.</p>
  <label class="field">
    Name of this label
    <SavedText
      :value="label.name"
      list="label-names"
      :save="(name) => call('labels.rename', { ids: [label.id], name })"
    />
  </label>
  <p v-if="conflicts.has(label)" class="callout warning">It overlaps a {{ opposite }} example of the same name.</p>
  <div v-for="{ title, field, start, end } in ENDS" :key="field" class="row">
    <span class="muted grow">{{ title }}</span>
    <IconButton
      :icon="ChevronLeft"
      :label="`${title} a sample earlier`"
      data-repeats
      @click="labeling.nudge(-start, -end)"
    />
    {{ formatTime(label[field], 3) }}
    <IconButton
      :icon="ChevronRight"
      :label="`${title} a sample later`"
      data-repeats
      @click="labeling.nudge(start, end)"
    />
  </div>
  <div class="row">
    <button class="grow" title="Split at the cursor (S)" @click="labeling.act('split')">Split</button>
    <button class="grow" title="Merge with the next label of the same name and kind (M)" @click="labeling.act('merge')">
      Merge
    </button>
  </div>
  <button @click="call('labels.update', { id: label.id, polarity: opposite })">Make it {{ opposite }}</button>
  <label class="field">
    Note
    <SavedText :value="label.note" multiline :save="(note) => call('labels.update', { id: label.id, note })" />
  </label>
</template>
