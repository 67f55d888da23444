<script setup lang="ts">
import { ref } from 'vue'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import { significant } from '../../../core/statistics'
import { withUnit } from '../../../core/behaviours/wording'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import LearnDialog from '../learning/LearnDialog.vue'
import { useBehaviours } from '../store'

defineProps<{ stored: StoredBehaviour }>()
const [behaviours, lab] = [useBehaviours(), useLab()]
const isLearning = ref(false)
</script>

<template>
  <PanelSection v-if="behaviours.tab === 'States'" title="How to read the graph">
    <p class="muted">
      At each sensor reading, the robot uses the first state whose conditions are true. Select a state to edit its
      thresholds, speeds and gains.
    </p>
  </PanelSection>
  <PanelSection title="Training">
    <p v-for="(note, at) in stored.behaviour.notes" :key="at">{{ note }}</p>
    <dl class="facts">
      <template v-for="{ name, unit, low, high } in stored.behaviour.outputs" :key="name">
        <dt>{{ name }}</dt>
        <dd>is limited to {{ withUnit(significant(low, 3), '') }} to {{ withUnit(significant(high, 3), unit) }}</dd>
      </template>
    </dl>
    <button v-if="stored.plan" type="button" :disabled="lab.isReadOnly" @click="isLearning = true">
      Change the demonstrations…
    </button>
    <LearnDialog v-if="isLearning" :again="stored" @close="isLearning = false" />
  </PanelSection>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
</style>
