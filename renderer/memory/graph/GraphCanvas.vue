<script setup lang="ts">
import { LocateFixed, WandSparkles } from '@lucide/vue'
import { useVueFlow } from '@vue-flow/core'
import { computed } from 'vue'
import IconButton from '../../ui/IconButton.vue'
import { addLinkForm } from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import { CARD } from './boxes'
import { useDrawing } from './drawing-store'
import FlowCanvas from './FlowCanvas.vue'
import LinkLine from './LinkLine.vue'
import StateCard from './StateCard.vue'
import { useCamera } from './use-camera'

const [editor, drawing, memories] = [useEditor(), useDrawing(), useMemories()]
const camera = useCamera(useVueFlow())
const states = computed(() => new Map(editor.graph?.states.map((state) => [state.id, state])))
/** In the order of the graph's states, which Tab follows. */
const positions = computed(
  () =>
    new Map(
      [...states.value.keys()].filter((id) => drawing.positions.has(id)).map((id) => [id, drawing.positions.get(id)!]),
    ),
)

function connect(from: number, to: number): void {
  editor.form = addLinkForm(editor.states.get(from)!, editor.states.get(to))
}
</script>

<template>
  <FlowCanvas
    :positions="positions"
    :routes="drawing.routes"
    :card="CARD"
    is-draggable
    :is-connectable="!memories.isLocked"
    @move="drawing.move"
    @moved="drawing.keep"
    @connect="connect"
    @deselect="editor.selection = null"
  >
    <template #card="{ id }">
      <StateCard
        v-if="states.has(id)"
        :state="states.get(id)!"
        :facts="drawing.facts.get(id) ?? []"
        :is-current="editor.currentId === id"
        :is-selected="editor.selection?.state === id && !editor.link"
        :is-lit="drawing.litStates.has(id)"
        @select="editor.selectState(id)"
      />
    </template>
    <template #link="{ route }"><LinkLine :route="route" :is-lit="drawing.litLinks.has(route.key)" /></template>
    <template #tools>
      <IconButton :icon="LocateFixed" label="Go to the chosen path" @click="camera.showPath" />
      <IconButton :icon="WandSparkles" label="Arrange the states automatically" @click="drawing.tidy" />
    </template>
  </FlowCanvas>
</template>
