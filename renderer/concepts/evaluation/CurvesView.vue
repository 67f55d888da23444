<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue'
import { REPEAT_CHOICES, type StudyRequest } from '../../../core/concepts/evaluation/requests'
import type { LearnPlan } from '../../../core/concepts/stored-concept'
import { byName } from '../../../core/wording'
import FigurePlot from '../../ui/figures/FigurePlot.vue'
import HoldOutSelect from './HoldOutSelect.vue'
import RunBar from './RunBar.vue'
import { useEvaluation } from './store'

const { plan } = defineProps<{ plan: LearnPlan | null }>()
const evaluation = useEvaluation()
const study = evaluation.study
const ownPlan = computed(() => (study.isBuiltIn ? null : plan))
const varying = computed(() => [...evaluation.attributes].filter(([, values]) => values.size > 1).map(([name]) => name))
const change = ref({ attribute: '', from: '', to: '' })
const values = computed(() => [...(evaluation.attributes.get(change.value.attribute) ?? [])].sort(byName))

watchEffect(() => {
  const chosen = change.value
  if (!varying.value.includes(chosen.attribute)) chosen.attribute = varying.value[0] ?? ''
  if (![chosen.from, chosen.to].every((value) => values.value.includes(value))) {
    Object.assign(chosen, { from: values.value[0] ?? '', to: values.value[1] ?? '' })
  }
})

const request = computed((): StudyRequest | null => {
  const { kind, repeatCount } = study
  if (!ownPlan.value) return { kind, repeatCount, own: null }
  if (kind === 'curves') return { kind, repeatCount, own: { plan: ownPlan.value, holdOut: evaluation.holdOut } }
  return varying.value.length > 0 ? { kind, repeatCount, own: { plan: ownPlan.value, change: change.value } } : null
})
const run = computed(() => request.value && evaluation.studyRun(request.value))
</script>

<template>
  <section class="column" aria-label="Comparison of learners">
    <RunBar :run="run" action="Compare">
      <label class="field">
        Experiment
        <select v-model="study.kind">
          <option value="curves">Learning curves</option>
          <option value="change">Change of room</option>
        </select>
      </label>
      <label v-if="plan" class="field">
        Data
        <select v-model="study.isBuiltIn">
          <option :value="false">Your labels</option>
          <option :value="true">Generated data (Big Turn)</option>
        </select>
      </label>
      <HoldOutSelect v-if="ownPlan && study.kind === 'curves'" />
      <template v-else-if="ownPlan && request">
        <label class="field">
          Attribute
          <select v-model="change.attribute">
            <option v-for="name in varying" :key="name" :value="name">{{ name }}</option>
          </select>
        </label>
        <label v-for="(end, title) in { Before: 'from', After: 'to' } as const" :key="end" class="field">
          {{ title }}
          <select v-model="change[end]">
            <option v-for="value in values" :key="value" :value="value">{{ value }}</option>
          </select>
        </label>
      </template>
      <label class="field">
        {{ ownPlan ? 'Minimum repeats' : 'Repeats' }}
        <select v-model="study.repeatCount">
          <option v-for="count in REPEAT_CHOICES" :key="count" :value="count">{{ count }}</option>
        </select>
      </label>
    </RunBar>
    <p v-if="!run" class="callout">
      No session attribute has two values yet. In Sessions, give each session an attribute such as “room”, or choose the
      generated data.
    </p>
    <template v-else-if="run.result">
      <FigurePlot :figure="run.result.figure" :height-px="340" />
      <p class="muted">{{ run.result.caption }}</p>
    </template>
    <p v-else class="muted">
      Press Compare to train Oakling’s learner (ACORN-II) and three baselines (C4.5, CN2 and nearest neighbour) on the
      same
      {{ ownPlan ? 'labels' : 'generated examples of Big Turn, in which a robot drives a wide circle' }}.
      {{
        study.kind === 'curves'
          ? 'The plot shows test accuracy as the number of training examples grows (Figure 5 of the ACORN-II paper).'
          : 'The examples come first from one kind of room and then from another. The plot shows how much accuracy each learner loses at the change (Figure 6 of the ACORN-II paper).'
      }}
    </p>
  </section>
</template>
