<script setup lang="ts">
import { clamp, useLocalStorage, useObjectUrl } from '@vueuse/core'
import { computed } from 'vue'
import { figureTable, sampledSeries, type Figure } from '../../../core/figures/figure'
import { COLUMN, type Drawing, figureToSvg } from '../../../core/figures/figure-svg'
import type { FigureTable } from '../../../core/figures/figure-table'
import ModalDialog from '../ModalDialog.vue'
import { savePicture, saveTable } from '../save-picture'

const props = defineProps<{ figure: Figure | Drawing }>()
const emit = defineEmits<{ close: [] }>()
const page = useLocalStorage('figure.page', { ...COLUMN })
const svg = computed(() => {
  const size = {
    widthMm: clamp(Number(page.value.widthMm), 40, 1000),
    fontSizePt: clamp(Number(page.value.fontSizePt), 4, 48),
  }
  return 'toSvg' in props.figure ? props.figure.toSvg(size) : figureToSvg(props.figure, size)
})
const table = (): FigureTable =>
  'table' in props.figure
    ? { rows: props.figure.table, sampled: [] }
    : { rows: figureTable(props.figure), sampled: sampledSeries(props.figure) }
const remark = computed(() => ('remark' in props.figure ? props.figure.remark : undefined))
const previewUrl = useObjectUrl(() => new Blob([svg.value], { type: 'image/svg+xml' }))

async function save(format: 'svg' | 'png' | 'csv'): Promise<void> {
  const name = props.figure.title
  const saved = format === 'csv' ? saveTable(name, table()) : savePicture({ svg: svg.value, name, format })
  // Many samples take a while, and their progress shows behind this dialog.
  emit('close')
  await saved
}
</script>

<template>
  <ModalDialog :title="`Export figure: ${figure.title}`" :width-px="640" @close="emit('close')" @submit="save('svg')">
    <div class="row">
      <label class="field"
        >Width (mm) <input v-model.number="page.widthMm" type="number" min="40" max="1000" step="any" required
      /></label>
      <label class="field"
        >Font size (pt) <input v-model.number="page.fontSizePt" type="number" min="4" max="48" step="any" required
      /></label>
      <p class="muted grow hint">One journal column is about 85 mm wide, and two are about 175 mm.</p>
    </div>
    <p v-if="remark" class="muted">{{ remark }}</p>
    <div class="sheet"><img :src="previewUrl" alt="Preview of the figure" /></div>
    <template #actions>
      <button type="button" @click="save('csv')">Save data as CSV</button>
      <button type="button" @click="save('png')">Save as PNG</button>
      <button class="primary">Save as SVG</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input {
  width: 100px;
}
.hint {
  align-self: flex-end;
  padding-bottom: 4px;
}
.sheet {
  padding: 12px;
  border: 1px solid var(--line);
  background: #fff;
  text-align: center;
}
img {
  max-width: 100%;
}
</style>
