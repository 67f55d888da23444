<script setup lang="ts">
import { Keyboard } from '@lucide/vue'
import { ref } from 'vue'
import { useLabelStyles } from '../labels/style-store'
import IconButton from '../ui/IconButton.vue'
import { useKeys } from '../ui/keys'
import ModalDialog from '../ui/ModalDialog.vue'
import { SHORTCUTS } from './shortcuts'

const styles = useLabelStyles()
const isOpen = ref(false)
const show = (): boolean => (isOpen.value = true)
useKeys({ '?': show })

function groups(): [string, string[][]][] {
  const hotkeys = styles.all.filter(({ hotkey }) => hotkey).map(({ hotkey, name }) => [hotkey.toUpperCase(), name])
  return Object.entries({ ...SHORTCUTS, 'Label keys in this lab': hotkeys }).filter(([, entries]) => entries.length > 0)
}
</script>

<template>
  <IconButton :icon="Keyboard" label="Keyboard shortcuts (?)" @click="show()" />
  <ModalDialog
    v-if="isOpen"
    title="Keyboard shortcuts"
    :width-px="1000"
    close-label="Close"
    @close="() => (isOpen = false)"
  >
    <div class="groups" tabindex="-1">
      <section v-for="[title, entries] in groups()" :key="title">
        <h3>{{ title }}</h3>
        <p v-for="[keys, action] in entries" :key="keys" class="row">
          <span class="grow ellipsis">{{ action }}</span>
          <kbd v-for="key in keys.split(' ')" :key="key">{{ key }}</kbd>
        </p>
      </section>
    </div>
  </ModalDialog>
</template>

<style scoped>
.groups {
  columns: 3;
  column-gap: 32px;
  outline: none;
}
section {
  padding-bottom: 12px;
  break-inside: avoid;
}
p {
  height: 24px;
}
</style>
