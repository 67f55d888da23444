<script setup lang="ts">
import { Funnel, Minus, Plus, Table2, Trash2, X } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { useOpenSession } from '../sessions/store'
import { formatDuration, formatTime } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useLab } from '../ui/lab-store'
import PanelSection from '../ui/PanelSection.vue'
import { selectText } from '../ui/select-text'
import ChosenLabel from './ChosenLabel.vue'
import ConditionForm from './ConditionForm.vue'
import { useLabels } from './store'
import { useLabelStyles } from './style-store'

const open = useOpenSession()
const labeling = useLabels()
const styles = useLabelStyles()
const lab = useLab()
const isByCondition = ref(false)
watch(
  () => lab.isBlind,
  () => (isByCondition.value = false),
)
const canMark = computed(() => open.selection !== null && labeling.labelName.trim() !== '')
</script>

<template>
  <PanelSection title="Label">
    <template #actions>
      <template v-if="labeling.label">
        <IconButton :icon="Trash2" label="Delete label" @click="labeling.act('delete')" />
        <IconButton :icon="X" label="Deselect label" @click="() => (labeling.labelId = null)" />
      </template>
      <IconButton
        v-else-if="!lab.isBlind"
        :icon="Funnel"
        label="Label by condition"
        :aria-pressed="isByCondition"
        @click="() => (isByCondition = !isByCondition)"
      />
      <IconButton :icon="Table2" label="All labels" @click="() => (labeling.isTableOpen = true)" />
    </template>
    <datalist id="label-names"><option v-for="{ name } in styles.all" :key="name" :value="name" /></datalist>
    <ChosenLabel v-if="labeling.label" :key="labeling.label.id" :label="labeling.label" />
    <template v-else>
      <template v-if="!isByCondition">
        <p v-if="open.selection">
          {{ formatTime(open.selection.fromS, 2) }} to {{ formatTime(open.selection.toS, 2) }}
          <span class="muted">· {{ formatDuration(open.selection.toS - open.selection.fromS) }}</span>
        </p>
        <p v-else class="muted">Drag across the traces to choose an interval.</p>
      </template>
      <label class="field"
        >Example of
        <input
          v-model="labeling.labelName"
          list="label-names"
          @focus="selectText"
          placeholder="A name, such as Big Turn"
      /></label>
      <ConditionForm v-if="isByCondition && open.session" :session-id="open.session.id" />
      <div v-else class="row">
        <button
          class="grow"
          title="The interval is an example of this name"
          :disabled="!canMark"
          @click="labeling.markSelection('positive')"
        >
          <Plus />Positive
        </button>
        <button
          class="grow"
          title="The interval is not an example of this name"
          :disabled="!canMark"
          @click="labeling.markSelection('negative')"
        >
          <Minus />Negative
        </button>
      </div>
    </template>
  </PanelSection>
</template>
