<script setup lang="ts">
import { Minus, Plus, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { call } from '../../ui/api'
import { formatDuration, formatTime } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useOpenSession } from '../store'
import { useLabels } from './store'

const lab = useLab()
const open = useOpenSession()
const labeling = useLabels()
const range = computed(() =>
  labeling.label ? { fromS: labeling.label.startS, toS: labeling.label.endS } : open.selection,
)
const canMark = computed(() => open.selection !== null && labeling.labelName.trim() !== '')
</script>

<template>
  <PanelSection title="Label">
    <template #actions>
      <IconButton
        v-if="labeling.label"
        :icon="Trash2"
        label="Delete label"
        @click="call('labels.delete', { id: labeling.label.id })"
      />
    </template>
    <p v-if="range">
      {{ formatTime(range.fromS, 2) }} to {{ formatTime(range.toS, 2) }}
      <span class="muted">· {{ formatDuration(range.toS - range.fromS) }}</span>
    </p>
    <p v-else class="muted">Drag across the traces to choose an interval.</p>
    <template v-if="labeling.label">
      <p>A {{ labeling.label.polarity }} example of {{ labeling.label.name }}, by {{ labeling.label.author }}.</p>
      <button
        @click="
          call('labels.update', {
            id: labeling.label.id,
            polarity: labeling.label.polarity === 'positive' ? 'negative' : 'positive',
          })
        "
      >
        Make it {{ labeling.label.polarity === 'positive' ? 'negative' : 'positive' }}
      </button>
    </template>
    <template v-else>
      <label class="field"
        >Example of <input v-model="labeling.labelName" list="label-names" placeholder="A name, such as Big Turn"
      /></label>
      <datalist id="label-names"><option v-for="{ name } in lab.labelNames" :key="name" :value="name" /></datalist>
      <div class="row">
        <button class="grow" :disabled="!canMark" @click="labeling.markSelection('positive')"><Plus />Positive</button>
        <button class="grow" :disabled="!canMark" @click="labeling.markSelection('negative')"><Minus />Negative</button>
      </div>
    </template>
  </PanelSection>
</template>
