<script setup lang="ts">
import { shallowRef } from 'vue'
import { describeSaved, type RescueReport } from '../../core/lab/rescue'
import { call, onEvent } from '../ui/api'
import { useLab } from '../ui/lab-store'
import ModalDialog from '../ui/ModalDialog.vue'
import { dismissProblems } from '../ui/notices'

const lab = useLab()
const report = shallowRef<RescueReport | null>(null)
const isRescuing = shallowRef(false)

async function rescue(isAskedWhich: boolean): Promise<void> {
  dismissProblems()
  isRescuing.value = true
  report.value = await call('lab.rescue', { isAskedWhich }).finally(() => (isRescuing.value = false))
}

onEvent('menu.command', ({ command }) => {
  if (command === 'rescue') void rescue(true)
})
</script>

<template>
  <ModalDialog v-if="report" title="The lab was rescued" close-label="Close" :width-px="560" @close="report = null">
    <p>{{ describeSaved(report) }}</p>
    <p v-if="report.lost.length === 0">Nothing was lost.</p>
    <template v-else>
      <h3>What was lost</h3>
      <p v-for="sentence in report.lost" :key="sentence">{{ sentence }}</p>
      <h3 v-if="report.backups.length > 0">Backups that may contain it</h3>
      <p v-for="path in report.backups" :key="path" class="muted">{{ path }}</p>
    </template>
  </ModalDialog>
  <ModalDialog
    v-else-if="lab.info?.damagedPath && !isRescuing"
    title="This lab is damaged"
    close-label="Not now"
    @close="call('lab.declineRescue')"
    @submit="rescue(false)"
  >
    <p>{{ lab.info.damagedPath }} is damaged or incomplete, so Oakling does not write to it.</p>
    <p>
      Rescue copies everything that can still be read into a new lab, and lists what was lost. The damaged file is left
      as it is.
    </p>
    <template #actions><button class="primary">Rescue…</button></template>
  </ModalDialog>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
</style>
