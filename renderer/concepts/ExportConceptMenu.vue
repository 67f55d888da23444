<script setup lang="ts">
import { FileOutput } from '@lucide/vue'
import { computed } from 'vue'
import { CONCEPT_FORMATS, CONCEPT_WRITERS, type ConceptFormat } from '../../core/concepts/export/formats'
import { ramBytesOf } from '../../core/concepts/export/ram'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import type { InstanceFormat } from '../../core/files/instances'
import { counted } from '../../core/wording'
import { call } from '../ui/api'
import MenuButton from '../ui/MenuButton.vue'
import { inform } from '../ui/notices'

const { stored } = defineProps<{ stored: StoredConcept }>()

const uses = computed<Record<ConceptFormat, string>>(() => ({
  json: 'JSON, for oakling predict',
  latex: 'the rule, for a paper',
  python: 'needs no packages',
  c: `for the robot; ${counted(ramBytesOf(stored.concept), 'byte')} of RAM on an Uno`,
}))

async function exportAs(format: ConceptFormat): Promise<void> {
  const fileName = await call('concepts.export', { name: stored.concept.name, id: stored.id, format })
  if (fileName) inform(`Exported ${fileName}`)
}

async function exportInstances(format: InstanceFormat): Promise<void> {
  const fileName = await call('concepts.exportInstances', { name: stored.concept.name, id: stored.id, format })
  if (fileName) inform(`Exported ${fileName}`)
}
</script>

<template>
  <MenuButton label="Export">
    <template #icon><FileOutput aria-hidden="true" /></template>
    <button v-for="format in CONCEPT_FORMATS" :key="format" type="button" @click="exportAs(format)">
      {{ CONCEPT_WRITERS[format].title }}… <span class="muted">{{ uses[format] }}</span>
    </button>
    <button type="button" @click="exportInstances('csv')">
      Examples as CSV… <span class="muted">for pandas or R</span>
    </button>
    <button type="button" @click="exportInstances('arff')">
      Examples as ARFF… <span class="muted">for Weka</span>
    </button>
  </MenuButton>
</template>
