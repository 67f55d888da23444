<script setup lang="ts">
import { ChevronDown } from '@lucide/vue'
import { useId, useTemplateRef } from 'vue'

/** A button that drops down the plain `<button>`s and `<hr>`s in its slot. */
defineOptions({ inheritAttrs: false })
defineProps<{ label: string }>()
const id = useId()
const menu = useTemplateRef('menu')
</script>

<template>
  <button type="button" v-bind="$attrs" :popovertarget="id">
    <slot name="icon" /><span class="ellipsis">{{ label }}</span
    ><ChevronDown aria-hidden="true" />
  </button>
  <div :id="id" ref="menu" popover class="dropdown menu" @click="menu?.hidePopover()"><slot /></div>
</template>

<style scoped>
.menu {
  min-width: 180px;
  max-width: 420px;
  padding: 4px;
}
.menu :deep(button) {
  display: flex;
  justify-content: flex-start;
  width: 100%;
  border: 0;
}
.menu :deep(hr) {
  margin: 4px 0;
  border: 0;
  border-top: 1px solid var(--line);
}
</style>
