<script setup lang="ts">
import { Ban, Pencil, Pin, Pointer, UnfoldVertical } from '@lucide/vue'
import { EdgeLabelRenderer } from '@vue-flow/core'
import { computed } from 'vue'
import type { LinkView } from '../../../core/memory/graph/views'
import { plainWords } from '../../../core/words/terms'
import { useEditor } from '../editor/editor-store'
import { evidenceOf } from '../wording'
import type { Route } from './routes'

const props = defineProps<{ route: Route<LinkView>; isLit: boolean }>()
const editor = useEditor()
const link = computed(() => props.route.link)
const marks = computed(() => ({
  lit: props.isLit,
  macro: link.value.macro !== undefined,
  forbidden: link.value.forbidden,
  selected: editor.selectedKey === props.route.key,
}))
const choose = (): void => (link.value.macro ? editor.toggleMacro(link.value.macro.key) : editor.selectLink(link.value))
const place = computed(() => {
  const { x, y, width, height } = props.route.label
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` }
})
</script>

<template>
  <g class="link" :class="marks" @click="choose">
    <path :d="route.line" class="reach" />
    <path :d="route.line" class="line" :stroke-width="isLit ? 2.6 : 0.8 + 0.7 * link.weight" />
    <path :d="route.arrow" fill="currentColor" />
  </g>
  <EdgeLabelRenderer>
    <button
      type="button"
      class="link label nopan"
      :class="marks"
      :style="place"
      :title="`${link.macro ? 'Expand ' : ''}${plainWords(link.action)}, from ${editor.nameOf(link.from)} to ${editor.nameOf(link.to)}`"
      @click="choose"
    >
      <span class="ellipsis action">{{ plainWords(link.action) }}</span>
      <span class="row evidence">
        <Ban v-if="link.forbidden" aria-label="forbidden" />
        <UnfoldVertical v-else-if="link.macro" aria-hidden="true" />
        <Pointer v-else-if="link.instructed" class="edit-mark" aria-label="instructed" />
        <Pin v-else-if="link.pinned" class="edit-mark" aria-hidden="true" />
        <Pencil v-else-if="link.edited" class="edit-mark" aria-label="edited" />
        {{ evidenceOf(link) }}
      </span>
    </button>
  </EdgeLabelRenderer>
</template>

<style scoped>
.link {
  color: light-dark(#8d958f, #737d85);
  cursor: pointer;
}
.reach {
  fill: none;
  stroke: transparent;
  stroke-width: 12;
}
.line {
  fill: none;
  stroke: currentColor;
}
.label {
  position: absolute;
  flex-direction: column;
  gap: 0;
  padding: 0 2px;
  border-color: transparent;
  background: var(--canvas);
  color: var(--muted);
  font-size: 11px;
  line-height: 13px;
  pointer-events: all;
}
.action {
  max-width: 100%;
}
.evidence {
  gap: 2px;
  color: var(--muted);
  font-size: 10.5px;
}
.evidence svg.lucide {
  width: 10px;
  height: 10px;
}
.lit {
  z-index: 1;
  border-color: var(--lit);
  color: var(--lit);
}
.label.macro {
  border: 3px double;
  line-height: 11px;
}
.label.lit {
  background: var(--lit-soft);
}
.forbidden,
.forbidden .evidence {
  border-color: var(--danger);
  color: var(--danger);
  stroke-dasharray: 5 4;
}
.forbidden svg {
  stroke-dasharray: none;
}
.forbidden .action {
  text-decoration: line-through;
}
.label.selected {
  z-index: 2;
  outline: 2px solid var(--text);
  outline-offset: 1px;
}
</style>
