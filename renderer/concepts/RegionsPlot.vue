<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, shallowRef, useTemplateRef, watch } from 'vue'
import type { Concept } from '../../core/concepts/concept'
import { bestSensors, conceptFigure } from '../../core/concepts/figures/concept-figure'
import { describeSensors } from '../../core/concepts/rule'
import type { ConceptInstances } from '../../core/concepts/stored-concept'
import { counted } from '../../core/wording'
import FigurePlot from '../ui/figures/FigurePlot.vue'
import { useClassSets } from './use-class-sets'
import { usePlaces } from './use-places'

/** Of the caption and the legend, above the canvas. */
const HEADING_PX = 46
const LEGEND_LINE_PX = 17
const CLASSES_A_LINE = 7

const props = defineProps<{ concept: Concept; instances: ConceptInstances }>()
const { open } = usePlaces()
const { height } = useElementSize(useTemplateRef('frame'))
const names = computed(() => describeSensors(props.concept).map(({ text }) => text))
const x = shallowRef(0)
const y = shallowRef<number | null>(null)
const { classColors } = useClassSets()
const plot = computed(() => conceptFigure(props.concept, props.instances, x.value, y.value, classColors(props.concept)))

function resetAxes(): void {
  ;[x.value, y.value] = bestSensors(props.instances)
}
watch(() => names.value.join('\n'), resetAxes, { immediate: true })
</script>

<template>
  <div ref="frame" class="frame" :class="{ tall: concept.usual && names.length > 1 }">
    <FigurePlot
      :figure="plot.figure"
      :height-px="height - HEADING_PX - LEGEND_LINE_PX * Math.floor(concept.classes.length / CLASSES_A_LINE)"
      @pick="open(instances.places[plot.rows[$event.series][$event.point]])"
    >
      <template v-if="names.length > 1" #actions>
        <label class="row">
          <span class="muted">X axis</span>
          <select v-model="x">
            <option v-for="(name, index) in names" :key="index" :value="index">{{ name }}</option>
          </select>
        </label>
        <label class="row">
          <span class="muted">Y axis</span>
          <select v-model="y">
            <option :value="null">Label</option>
            <option v-for="(name, index) in names" :key="index" :value="index">{{ name }}</option>
          </select>
        </label>
      </template>
    </FigurePlot>
  </div>
  <p class="muted">
    <template v-if="!concept.usual">Each shaded region is one set of the rule’s conditions.</template>
    Click a point{{ concept.usual ? '' : ', or a threshold in the rule,' }} to open its example.
    <template v-if="names.length > (y === null || y === x ? 1 : 2)"
      >The rule also uses features that are not plotted here.</template
    >
    <template v-if="plot.hiddenCount > 0">
      Not drawn: {{ counted(plot.hiddenCount, 'example') }} with no value on these axes, or too close to others to be
      seen.
    </template>
  </p>
</template>

<style scoped>
.frame {
  position: relative;
  flex: 1;
  min-height: 240px;
}
.tall {
  min-height: 400px;
}
.frame > * {
  position: absolute;
  inset: 0;
}
select {
  max-width: 160px;
  text-overflow: ellipsis;
}
</style>
