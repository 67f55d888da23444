<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import { Pane, Splitpanes } from 'splitpanes'
import 'splitpanes/dist/splitpanes.css'
import { useTemplateRef } from 'vue'

/** Three resizable columns: the slots `list`, default and `inspector`. Their widths are remembered under `name`. */
const props = defineProps<{ name: string }>()
const percents = useLocalStorage(`layout.${props.name}`, { list: 19, inspector: 24 })
const columns = useTemplateRef<{ $el: HTMLElement }>('columns')

/** Splitpanes makes its splitters focusable, but gives them neither a name nor a value. */
function describeSplitters(): void {
  const { list, inspector } = percents.value
  columns.value?.$el.querySelectorAll(':scope > [role=separator]').forEach((splitter, index) => {
    splitter.ariaLabel = index === 0 ? 'Width of the list' : 'Width of the inspector'
    splitter.ariaValueNow = String(Math.round(index === 0 ? list : inspector))
  })
}

function remember({ panes }: { panes: { size: number }[] }): void {
  percents.value = { list: panes[0].size, inspector: panes[2]?.size ?? percents.value.inspector }
  describeSplitters()
}
</script>

<template>
  <!-- Splitpanes gives a pane that is added later no width, so it starts anew when the inspector comes or goes. -->
  <Splitpanes
    :key="String(Boolean($slots.inspector))"
    ref="columns"
    class="workspace"
    :maximize-panes="false"
    @ready="describeSplitters"
    @resized="remember"
  >
    <Pane :size="percents.list" :min-size="12" class="side"><slot name="list" /></Pane>
    <Pane :size="100 - percents.list - ($slots.inspector ? percents.inspector : 0)" :min-size="30"><slot /></Pane>
    <Pane v-if="$slots.inspector" :size="percents.inspector" :min-size="15" class="side">
      <slot name="inspector" />
    </Pane>
  </Splitpanes>
</template>

<style scoped>
.workspace > :deep(.splitpanes__pane) {
  display: flex;
  flex-direction: column;
  transition: none;
}
.workspace > :deep(.side) {
  overflow-y: auto;
  background: var(--panel);
}
.workspace > :deep(.splitpanes__splitter) {
  position: relative;
  background: var(--line);
}
.workspace > :deep(.splitpanes__splitter)::before {
  position: absolute;
  z-index: 2;
  inset: 0 -3px;
  content: '';
}
</style>
