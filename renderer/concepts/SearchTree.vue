<script setup lang="ts">
import { useElementSize, useObjectUrl } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import type { Concept } from '../../core/concepts/concept'
import { searchSteps, searchTreeSvg } from '../../core/concepts/figures/search-tree-svg'
import { describeConcept } from '../../core/concepts/rule'
import { type Drawing, PT_PER_MM } from '../../core/figures/figure-svg'
import { isDark } from '../ui/colors'
import ExportFigureButton from '../ui/figures/ExportFigureButton.vue'

const PT_PER_PX = 0.75
const FONT_SIZE_PT = 9.5

const props = defineProps<{ concept: Concept }>()
const { width } = useElementSize(useTemplateRef('heading'), { width: 600, height: 0 })
const steps = computed(() => searchSteps(props.concept))
const path = computed(() =>
  steps.value.filter(({ taken }) => taken).map(({ features, verdict }) => `${features} (${verdict})`),
)
const url = useObjectUrl(() => {
  const svg = searchTreeSvg(steps.value, width.value * PT_PER_PX, FONT_SIZE_PT, isDark.value ? 'dark' : 'light')
  return new Blob([svg], { type: 'image/svg+xml' })
})

function drawing(): Drawing {
  const drawn = steps.value
  const rows = drawn.map(({ parent, features, verdict, taken }, step) => [
    step,
    parent ?? '',
    features,
    verdict,
    taken ? 'yes' : 'no',
  ])
  return {
    title: `Search tree of ${props.concept.name}`,
    table: [['step', 'parent', 'features', 'verdict', 'taken'], ...rows],
    toSvg: ({ widthMm, fontSizePt }) => searchTreeSvg(drawn, widthMm * PT_PER_MM, fontSizePt, 'paper'),
  }
}
</script>

<template>
  <div ref="heading" class="row">
    <p class="grow">
      {{ describeConcept(concept).summary.at(-1) }}
      <span v-if="steps.length > 1" class="muted"
        >The formulas chosen at each step are in bold, below the best alternatives.</span
      >
    </p>
    <ExportFigureButton v-if="steps.length > 0" :figure="drawing" />
  </div>
  <div v-if="steps.length > 0"><img :src="url" :alt="`Search tree. The path taken: ${path.join(', then ')}`" /></div>
</template>

<style scoped>
img {
  display: block;
  max-width: 100%;
}
</style>
