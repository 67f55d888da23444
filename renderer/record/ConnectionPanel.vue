<script setup lang="ts">
import { Bot, RefreshCw } from '@lucide/vue'
import { useLocalStorage } from '@vueuse/core'
import { computed } from 'vue'
import { DEFAULT_BAUD, MAX_BAUD } from '../../core/wire/profile'
import { call } from '../ui/api'
import IconButton from '../ui/IconButton.vue'
import PanelSection from '../ui/PanelSection.vue'
import { useQuery } from '../ui/use-query'
import { useRobot } from './robot-store'

const COMMON_BAUDS = [9600, 19_200, 38_400, 57_600, 115_200, 230_400, 460_800, 921_600]

const robot = useRobot()
const path = useLocalStorage('port.path', '')
const baud = useLocalStorage('port.baud', DEFAULT_BAUD)
const { data: ports, isLoaded, refresh } = useQuery([], () => call('robot.ports'), [])
const isConnecting = computed(() => robot.status?.connection === 'connecting')
</script>

<template>
  <PanelSection title="Connection">
    <template v-if="!robot.isConnected" #actions>
      <IconButton :icon="RefreshCw" label="Look for ports again" @click="refresh" />
    </template>
    <template v-if="robot.isConnected">
      <p class="ellipsis" :title="robot.title">{{ robot.title }}</p>
      <button type="button" @click="call('robot.disconnect')">
        {{ robot.isRecording ? 'Save and disconnect' : 'Disconnect' }}
      </button>
    </template>
    <form v-else class="column" @submit.prevent="robot.connect({ kind: 'serial', path, baud })">
      <ul v-if="ports.length > 0" class="ports" aria-label="Serial ports">
        <li v-for="port in ports" :key="port.path">
          <button type="button" class="list-item" :aria-current="port.path === path" @click="path = port.path">
            <span class="ellipsis">{{ port.path }}</span>
            <span class="ellipsis muted">{{ port.description }}</span>
          </button>
        </li>
      </ul>
      <p v-else-if="isLoaded" class="muted">No serial port was found. Plug in a board, or type its path.</p>
      <label class="field"
        >Port <input v-model="path" required spellcheck="false" placeholder="/dev/ttyUSB0 or COM3"
      /></label>
      <label class="field">
        Baud rate <input v-model.number="baud" required type="number" min="1" :max="MAX_BAUD" list="bauds" />
      </label>
      <datalist id="bauds"><option v-for="rate in COMMON_BAUDS" :key="rate" :value="rate" /></datalist>
      <button type="submit" :disabled="isConnecting">{{ isConnecting ? 'Connecting…' : 'Connect' }}</button>
      <button type="button" class="quiet" :disabled="isConnecting" @click="robot.connect({ kind: 'simulator' })">
        <Bot aria-hidden="true" />Use the simulated robot
      </button>
    </form>
    <p v-if="robot.status?.problem" class="callout danger">
      {{ robot.status.problem.message }} {{ robot.status.problem.remedy }}
    </p>
  </PanelSection>
</template>

<style scoped>
.ports {
  max-height: 160px;
  overflow-y: auto;
}
.callout {
  overflow-wrap: anywhere;
}
</style>
