<script setup lang="ts">
import { FileInput } from '@lucide/vue'
import { useLab } from '../ui/lab-store'
import { useImport } from './import-store'

const lab = useLab()
const importing = useImport()
</script>

<template>
  <button
    type="button"
    title="Import tables, logs, MCAP files, labels or a lab. You can also drop files on the window"
    :disabled="lab.isReadOnly"
    @click="importing.pick()"
  >
    <FileInput aria-hidden="true" /><slot>Import…</slot>
  </button>
</template>
