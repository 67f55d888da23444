<script setup lang="ts">
import { FileInput } from '@lucide/vue'
import { onUnmounted, useId } from 'vue'
import { useLab } from '../ui/lab-store'
import { useImport } from './import-store'
import ImportDialog from './ImportDialog.vue'

/** Any number may be mounted; they share one dialog. Attributes go to the button. */
defineOptions({ inheritAttrs: false })
const lab = useLab()
const importing = useImport()
const id = useId()
importing.hosts.push(id)
onUnmounted(() => importing.hosts.splice(importing.hosts.indexOf(id), 1))
</script>

<template>
  <button
    type="button"
    title="Import a CSV or another table as a session"
    v-bind="$attrs"
    :disabled="lab.isReadOnly || importing.stage === 'importing'"
    @click="importing.pick()"
  >
    <FileInput aria-hidden="true" /><slot>Import…</slot>
  </button>
  <Teleport v-if="importing.stage === 'asking' && importing.offer && importing.hosts[0] === id" to="body">
    <ImportDialog :offer="importing.offer" />
  </Teleport>
</template>
