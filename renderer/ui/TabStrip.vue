<script setup lang="ts" generic="Tab extends string">
import { useTemplateRef } from 'vue'

/** Arrow keys move between the tabs. `counts` puts a number beside a tab's name. */
const props = defineProps<{ label: string; tabs: readonly Tab[]; counts?: Partial<Record<Tab, number>> }>()
const current = defineModel<Tab>({ required: true })
const strip = useTemplateRef('strip')

function step(by: number): void {
  const next = (props.tabs.indexOf(current.value) + by + props.tabs.length) % props.tabs.length
  current.value = props.tabs[next]
  strip.value?.querySelectorAll('button')[next].focus()
}
</script>

<template>
  <div ref="strip" role="tablist" :aria-label="label">
    <button
      v-for="tab in tabs"
      :key="tab"
      type="button"
      role="tab"
      :aria-selected="tab === current"
      :tabindex="tab === current ? 0 : -1"
      @click="current = tab"
      @keydown.left.prevent="step(-1)"
      @keydown.right.prevent="step(1)"
    >
      {{ tab }}<span v-if="counts?.[tab]" class="badge warning">{{ counts[tab] }}</span>
    </button>
  </div>
</template>

<style scoped>
div {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  padding: 0 5px;
  border-bottom: 1px solid var(--line);
}
button {
  min-height: 30px;
  border: 0;
  border-radius: 0;
  background: none;
  color: var(--muted);
  outline-offset: -2px;
}
button[aria-selected='true'] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--text);
}
</style>
