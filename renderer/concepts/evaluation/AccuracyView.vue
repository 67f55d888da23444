<script setup lang="ts">
import { computed } from 'vue'
import type { LearnPlan } from '../../../core/concepts/stored-concept'
import AccuracyReport from './AccuracyReport.vue'
import HoldOutSelect from './HoldOutSelect.vue'
import RunBar from './RunBar.vue'
import { useEvaluation } from './store'

const { plan } = defineProps<{ plan: LearnPlan | null }>()
const evaluation = useEvaluation()
const run = computed(() => plan && evaluation.accuracyRun({ plan, holdOut: evaluation.holdOut }))
</script>

<template>
  <section class="column" aria-label="Held-out accuracy">
    <RunBar :run="run" action="Test"><HoldOutSelect /></RunBar>
    <AccuracyReport v-if="run?.result" :accuracy="run.result" />
    <p v-else-if="run" class="muted">
      Press Test to run a cross-validation. One part of the labels is held out (not used for training), and the concept
      is trained on the rest and tested on that part. This is repeated for each part. To see whether the concept works
      in another room, give the sessions a “room” attribute and hold out by that.
    </p>
    <p v-else class="muted">Mark positive and negative examples in a session, and their concept can be tested here.</p>
  </section>
</template>
