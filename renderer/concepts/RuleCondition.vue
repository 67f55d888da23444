<script setup lang="ts">
import { computed } from 'vue'
import type { InstancePlace } from '../../core/concepts/dataset'
import type { ConceptInput } from '../../core/concepts/recipe'
import { type Condition, conditionAffixes } from '../../core/concepts/rule'
import FormulaMath from './FormulaMath.vue'
import PlaceLink from './PlaceLink.vue'
import { usePlaces } from './use-places'

/** With `places`, each bound links to the example that set it. */
const props = defineProps<{ condition: Condition; inputs: ConceptInput[]; places?: InstancePlace[] }>()
const { describe } = usePlaces()

/** Words and bounds in reading order. Null stands for the formula. */
const parts = computed((): ({ text: string; place?: InstancePlace } | null)[] => {
  const { test, low, high, unit, orMissing, setBy } = props.condition
  if (test !== 'range') {
    const [before, after] = conditionAffixes(props.condition)
    return [{ text: before }, null, { text: after }]
  }
  const [from, to] = [low, high].map((end, side) => ({
    text: (end ?? '').replace(/^-/, '−'),
    place: props.places?.[setBy[side] ?? -1],
  }))
  const tail = { text: `${unit && `\u00a0${unit}`}${orMissing ? ' (or no value)' : ''}` }
  if (high === null || low === high) return [null, { text: high === null ? ' ≥\u00a0' : ' =\u00a0' }, from, tail]
  return [...(low === null ? [] : [from, { text: '\u00a0≤ ' }]), null, { text: ' ≤\u00a0' }, to, tail]
})
</script>

<template>
  <span>
    <template v-for="(part, index) in parts" :key="index">
      <FormulaMath v-if="!part" :formula="condition.formula" :inputs="inputs" />
      <PlaceLink
        v-else-if="part.place"
        :place="part.place"
        :title="`Open the example that set this threshold: ${describe(part.place)}`"
        >{{ part.text }}</PlaceLink
      >
      <template v-else>{{ part.text }}</template>
    </template>
  </span>
</template>
