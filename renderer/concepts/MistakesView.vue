<script setup lang="ts">
import { CircleCheck, CircleHelp } from '@lucide/vue'
import { computed } from 'vue'
import type { Concept } from '../../core/concepts/concept'
import { mistakesByLabel } from '../../core/concepts/figures/concept-figure'
import { exampleNoun } from '../../core/concepts/recipe'
import type { ConceptInstances } from '../../core/concepts/stored-concept'
import { counted } from '../../core/wording'
import EmptyState from '../ui/EmptyState.vue'
import MomentPicture from '../video/MomentPicture.vue'
import { useWhy } from './explaining/why-store'
import PagedTable from './PagedTable.vue'
import PlaceLink from './PlaceLink.vue'

const props = defineProps<{ id: string; concept: Concept; instances: ConceptInstances }>()
defineEmits<{ test: [] }>()
const outvoted = computed(() => new Set(props.concept.outvoted))
const why = useWhy()
const instanceWord = computed(() => exampleNoun(props.concept.recipe))

/** A row for each label. `instance` stands for those that got its commonest wrong answer. */
const mistakes = computed(() =>
  mistakesByLabel(props.instances).map((wrong) => {
    const { places, predicted } = props.instances
    const [alike] = [...Map.groupBy(wrong, (row) => predicted[row]).values()].sort(
      (one, other) => other.length - one.length,
    )
    const place = { ...places[wrong[0]], endS: places[wrong.at(-1)!].endS }
    return { instance: alike[alike.length >> 1], place, wrongCount: wrong.length }
  }),
)
const wrongCount = computed(() => mistakes.value.reduce((sum, each) => sum + each.wrongCount, 0))

function cause(row: number): string {
  if (props.concept.usual) return 'Closer to the predicted class'
  return outvoted.value.has(row) ? 'Similar examples have another label' : 'It meets no condition of its class'
}

function askWhy(row: number): void {
  const { id: conceptId, concept, instances } = props
  const { sessionId, startS, endS } = instances.places[row]
  why.ask({
    conceptId,
    sessionId,
    startS,
    endS,
    of: 'example',
    rivalName: concept.classes[instances.labelled[row]].name,
  })
}
</script>

<template>
  <template v-if="mistakes.length > 0">
    <p>
      The rule disagrees with {{ wrongCount }} of the {{ counted(instances.places.length, instanceWord) }} that it was
      trained on. Open each one. If the label is wrong, correct it. If the label is correct, mark more examples like it.
    </p>
    <PagedTable
      v-slot="{ row: { instance, place, wrongCount: count } }"
      label="Mistakes"
      :headings="['Example', 'Labelled as', 'Predicted as', 'Why']"
      :rows="mistakes"
    >
      <td>
        <div class="row">
          <MomentPicture :session-id="place.sessionId" :start-s="place.startS" :end-s="place.endS" /><span
            ><PlaceLink :place="place"
          /></span>
        </div>
      </td>
      <td>{{ concept.classes[instances.labelled[instance]].name }}</td>
      <td>
        {{ concept.classes[instances.predicted[instance]].name }}
        <span v-if="count > 1" class="muted">({{ counted(count, instanceWord) }} wrong)</span>
      </td>
      <td>
        <button type="button" class="quiet" @click="askWhy(instance)">
          <CircleHelp aria-hidden="true" />{{ cause(instance) }}
        </button>
      </td>
    </PagedTable>
  </template>
  <EmptyState v-else :icon="CircleCheck" title="No mistakes on the training examples">
    The rule agrees with the
    {{ counted(instances.places.length, instanceWord) }} that it was trained on. That says little about examples it has
    not seen.
    <template #actions><button type="button" @click="$emit('test')">Test it by cross-validation</button></template>
  </EmptyState>
</template>
