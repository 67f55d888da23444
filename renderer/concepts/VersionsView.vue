<script setup lang="ts">
import { computed } from 'vue'
import { conceptRegions } from '../../core/concepts/concept'
import { describeSensors } from '../../core/concepts/rule'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import { formatDate } from '../ui/format'
import { useQuery } from '../ui/use-query'
import PagedTable from './PagedTable.vue'
import PlaceLink from './PlaceLink.vue'
import { planFacts, versionTitle } from './wording'

/** `shown` is the version that the workspace shows, and `currentId` the one in force. */
const props = defineProps<{ shown: StoredConcept; currentId: string }>()
defineEmits<{ view: [StoredConcept] }>()
const name = computed(() => props.shown.concept.name)
const { data: versions } = useQuery(
  ['concepts', 'labels', 'sensors', 'sessions'],
  () => call('concepts.versions', { name: name.value }),
  [],
)
const { data: labels } = useQuery([], () => call('concepts.labels', { id: props.shown.id }), [])

function outline({ concept }: StoredConcept): string {
  if (concept.usual)
    return `${counted(concept.sensors.length, 'weighted sum')} of ${counted(concept.usual.length, 'feature')}`
  const sensors = describeSensors(concept).map(({ text }) => text)
  return `${counted(conceptRegions(concept).length, 'region')} over ${sensors.join('; ')}`
}
</script>

<template>
  <ul aria-label="Versions">
    <li v-for="version in versions" :key="version.id">
      <button type="button" class="list-item" :aria-current="version.id === shown.id" @click="$emit('view', version)">
        <span class="row">
          <strong>{{ versionTitle(version) }}</strong>
          <span v-if="version.id === currentId" class="badge">in use</span>
          <span v-if="version.labelsChanged" class="badge warning">labels changed since</span>
          <span v-else-if="version.otherChange" class="badge warning">{{ version.otherChange }} changed since</span>
          <span class="grow" />
          <span class="muted">{{ formatDate(version.learnedAt) }}</span>
        </span>
        <span class="muted ellipsis">{{ outline(version) }}</span>
      </button>
    </li>
  </ul>
  <p v-if="shown.origin === 'imported'" class="muted">
    This version came from a concept file, which does not include its training labels.
  </p>
  <template v-else>
    <h3>How this version was trained</h3>
    <dl class="facts">
      <template v-for="[term, value] in planFacts(shown)" :key="term">
        <dt>{{ term }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
    <PagedTable
      v-slot="{ row }"
      label="Training labels of this version"
      :headings="[counted(labels.length, 'label'), 'Labelled as', 'Author']"
      :rows="labels"
    >
      <td><PlaceLink :place="row" /></td>
      <td>{{ row.className ?? row.polarity }}</td>
      <td>{{ row.author }}</td>
    </PagedTable>
  </template>
</template>
