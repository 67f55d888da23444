<script setup lang="ts">
import { ImageDown } from '@lucide/vue'
import { shallowRef } from 'vue'
import type { Figure } from '../../../core/figures/figure'
import type { Drawing } from '../../../core/figures/figure-svg'
import IconButton from '../IconButton.vue'
import ExportFigureDialog from './ExportFigureDialog.vue'

/** `figure` is asked at the click, so that a moving plot is exported as it was then. */
defineProps<{ figure: () => Figure | Drawing }>()
const frozen = shallowRef<Figure | Drawing | null>(null)
</script>

<template>
  <IconButton :icon="ImageDown" label="Export figure" @click="frozen = figure()" />
  <Teleport v-if="frozen" to="body"><ExportFigureDialog :figure="frozen" @close="frozen = null" /></Teleport>
</template>
