<script setup lang="ts">
import { computed } from 'vue'
import { exampleConflicts } from '../../core/concepts/class-conflicts'
import { shortageOfExamples } from '../../core/concepts/instances/label-instances'
import { counted } from '../../core/wording'
import PlaceLink from './PlaceLink.vue'
import type { ConceptEntry } from './store'
import { useExamples } from './use-examples'

const SHOWN_CONFLICTS = 3
const UPDATES = {
  learned: '',
  restored: '',
  imported: 'This concept came from a file, without its training examples. It will not change until you press Learn.',
  refitted: 'Updated for your latest labels: the rule was adjusted, and uses the same features.',
  searched: 'Updated for your latest labels: the rule was learned again from the start.',
}

/** What stands between the labels and an up-to-date concept, and how it last caught up with them. */
const props = defineProps<{ entry: ConceptEntry }>()
const examples = useExamples(() => props.entry.name)
const conflicts = computed(() => exampleConflicts(examples.value))
const shortage = computed(() => {
  const { name, classes, positives, negatives } = props.entry
  return classes ? null : shortageOfExamples(name, positives, negatives)
})
const update = computed(() => {
  const { stored } = props.entry
  return stored?.isUpdating ? 'Updating for your latest labels…' : stored && UPDATES[stored.origin]
})
</script>

<template>
  <div v-if="conflicts.length > 0" class="callout danger" role="alert">
    {{ entry.classes ? 'Labels of different classes' : 'Positive and negative labels' }} overlap in
    {{ counted(conflicts.length, 'place') }}. Move or delete one label of each pair.
    <ul>
      <li v-for="(place, index) in conflicts.slice(0, SHOWN_CONFLICTS)" :key="index"><PlaceLink :place="place" /></li>
    </ul>
  </div>
  <p v-else-if="entry.problem" class="callout danger" role="alert">
    {{ entry.problem.message }} {{ entry.problem.remedy }}
  </p>
  <p v-else-if="shortage && !entry.stored" class="callout">{{ shortage.message }} {{ shortage.remedy }}</p>
  <p v-if="entry.staleReason" class="callout warning" role="status">
    <strong>Out of date.</strong> {{ entry.staleReason }}
    <template v-if="!entry.problem && conflicts.length === 0">Press Learn to bring it up to date.</template>
  </p>
  <p v-else-if="update" class="muted" role="status">{{ update }}</p>
</template>
