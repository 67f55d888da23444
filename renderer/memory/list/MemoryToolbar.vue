<script setup lang="ts">
import { Settings2, Trash2 } from '@lucide/vue'
import { ref } from 'vue'
import type { MemoryInfo } from '../../../core/memory/memory-info'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import MenuButton from '../../ui/MenuButton.vue'
import { savePicture } from '../../ui/save-picture'
import SavedText from '../../ui/SavedText.vue'
import TabStrip from '../../ui/TabStrip.vue'
import { useEditor } from '../editor/editor-store'
import { columnFigure } from '../graph/column-figure'
import { useDrawing } from '../graph/drawing-store'
import { graphSvg } from '../graph/graph-svg'
import { saveSituations } from '../graph/situations-table'
import { useMemories } from '../memories-store'
import SettingsDialog from './SettingsDialog.vue'

const { memory } = defineProps<{ memory: MemoryInfo }>()
const tab = defineModel<'Graph' | 'Table' | 'Learning'>({ required: true })
const [lab, editor, drawing, memories] = [useLab(), useEditor(), useDrawing(), useMemories()]
const showsSettings = ref(false)

const rename = (name: string): Promise<void> => call('memories.rename', { memoryId: memory.id, name })
const exportFile = (format: 'json' | 'dot' | 'jsonl' | 'python' | 'c'): Promise<void> =>
  call('memories.export', { memoryId: memory.id, format })
async function exportPicture(format: 'svg' | 'png'): Promise<void> {
  await savePicture({ svg: graphSvg(editor.graph!.states, drawing), name: memory.name, format })
}
async function exportFigure(format: 'svg' | 'png'): Promise<void> {
  const subject = { ...editor.graph!, path: editor.drawnPath, need: editor.explanation?.need ?? null }
  await savePicture({ svg: columnFigure(subject, memories.overview!.stateCount), name: memory.name, format })
}
</script>

<template>
  <div class="toolbar">
    <SavedText
      class="grow name"
      aria-label="Memory name"
      :value="memory.name"
      :save="rename"
      :disabled="lab.isReadOnly"
    />
    <TabStrip v-model="tab" label="Memory" :tabs="['Graph', 'Table', 'Learning']" />
    <IconButton :icon="Settings2" label="Settings of the memory" @click="showsSettings = true" />
    <MenuButton label="Export">
      <button type="button" :disabled="!editor.graph?.states.length" @click="exportFigure('svg')">
        One-column figure as SVG…
      </button>
      <button type="button" :disabled="!editor.graph?.states.length" @click="exportFigure('png')">
        One-column figure as PNG…
      </button>
      <button type="button" :disabled="!editor.graph?.states.length" @click="exportPicture('svg')">
        Visible graph as SVG…
      </button>
      <button type="button" :disabled="!editor.graph?.states.length" @click="exportPicture('png')">
        Visible graph as PNG…
      </button>
      <hr />
      <button type="button" @click="saveSituations(memory.name, memories.at!)">
        Table of states and actions as CSV…
      </button>
      <button type="button" @click="exportFile('dot')">Whole memory as Graphviz DOT…</button>
      <button type="button" @click="exportFile('json')">Whole memory as JSON…</button>
      <button type="button" @click="exportFile('jsonl')">Every step taken (experiences) as JSON Lines…</button>
      <template v-if="memory.robot">
        <hr />
        <button type="button" @click="exportFile('python')">Robot controller as a Python module…</button>
        <button type="button" @click="exportFile('c')">Robot controller as a C header…</button>
      </template>
    </MenuButton>
    <IconButton
      :icon="Trash2"
      label="Delete the memory"
      :disabled="lab.isReadOnly"
      @click="call('memories.delete', { memoryId: memory.id })"
    />
    <SettingsDialog
      v-if="showsSettings && memories.overview"
      :memory="memory"
      :present="memories.overview.settings"
      @close="showsSettings = false"
    />
  </div>
</template>

<style scoped>
.toolbar .name:not(:hover, :focus) {
  border-color: transparent;
  background: none;
}
.name {
  font-weight: 600;
}
</style>
