<script setup lang="ts">
import { Hourglass } from '@lucide/vue'
import { computed } from 'vue'
import { printsLines } from '../../../core/wire/describing/preview-rows'
import EmptyState from '../../ui/EmptyState.vue'
import { useProfiles } from '../profile-store'

const profiles = useProfiles()
const described = computed(() => (printsLines(profiles.current?.device) ? undefined : profiles.current?.device))
</script>

<template>
  <EmptyState :icon="Hourglass" title="Waiting for data">
    <template v-if="described">
      {{ described.name }} has sent no {{ described.poll || described.servos ? 'reply' : 'reading' }} yet. Check its
      power and the baud rate. The raw bytes show whether anything arrives, and why it is rejected.
    </template>
    <template v-else>
      Make the board print one line per reading, such as <span class="mono">12.5,40</span> or
      <span class="mono">left:12.5 right:40</span>. If it already does, check the baud rate. For a format of your own,
      click one of its lines in the console. A device that sends binary frames, or must be polled, needs a preset or a
      device description.
    </template>
    <template #actions>
      <button type="button" @click="profiles.edit({ firstPage: 'Device description' })">
        {{ described ? 'Show the raw bytes…' : 'Describe the device…' }}
      </button>
    </template>
  </EmptyState>
</template>
