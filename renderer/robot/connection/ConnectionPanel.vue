<script setup lang="ts">
import { Bot, Pencil, Plus, RefreshCw } from '@lucide/vue'
import { computed } from 'vue'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import PanelSection from '../../ui/PanelSection.vue'
import { useQuery } from '../../ui/use-query'
import { useDeviceChoice } from '../device/choice-store'
import DeviceChoice from '../device/DeviceChoice.vue'
import BaudField from '../profile/BaudField.vue'
import { useProfiles } from '../profile-store'
import { useRobot } from '../robot-store'
import DeviceList from './DeviceList.vue'
import NoPortsHelp from './NoPortsHelp.vue'

const robot = useRobot()
const profiles = useProfiles()
const choice = useDeviceChoice()
const { data: ports, isLoaded, refresh } = useQuery([], () => call('robot.ports'), [])
const isConnecting = computed(() => robot.status?.connection === 'connecting')
const isBusy = computed(() => isConnecting.value || profiles.isFindingBaud)
const mayBeWrongRate = computed(() => ['wrong-baud', 'wrong-device'].includes(robot.shown?.problem?.code ?? ''))
const mayChooseDriven = computed(
  () => robot.shown?.canMove && robot.shown.name !== robot.status?.name && !robot.isSimulated,
)

async function startAdding(): Promise<void> {
  await profiles.startAdding()
  refresh()
}
</script>

<template>
  <PanelSection title="Connection">
    <template #actions>
      <IconButton v-if="!robot.shown" :icon="RefreshCw" label="Look for ports again" @click="refresh" />
      <IconButton v-else-if="!robot.isRecording" :icon="Plus" label="Add a device" @click="startAdding" />
    </template>
    <DeviceList v-if="robot.hasSeveral" />
    <p v-else-if="robot.isConnected" class="ellipsis" :title="robot.title">{{ robot.title }}</p>
    <template v-if="robot.shown">
      <button v-if="mayChooseDriven" type="button" @click="call('robot.drive', { name: robot.shown.name })">
        <span class="ellipsis">Drive {{ robot.shown.name }}</span>
      </button>
      <button type="button" @click="profiles.edit()">
        <component :is="profiles.current ? Pencil : Plus" aria-hidden="true" />
        <span class="ellipsis">{{ profiles.current ? `Profile: ${profiles.current.name}` : 'New profile…' }}</span>
      </button>
      <p v-if="robot.shown.isDrivingDeferred" class="callout warning">
        The profile’s new drive commands take effect when this recording ends.
      </p>
      <button type="button" @click="call('robot.disconnect')">
        {{ robot.isRecording ? 'Save and disconnect' : robot.hasSeveral ? 'Disconnect all' : 'Disconnect' }}
      </button>
    </template>
    <form v-else class="column" @submit.prevent="choice.connect()">
      <DeviceChoice />
      <ul v-if="ports.length > 0" class="ports" aria-label="Serial ports">
        <li v-for="{ path, description } in ports" :key="path">
          <button type="button" class="list-item" :aria-current="path === profiles.path" @click="profiles.path = path">
            <span class="ellipsis">{{ path }}</span>
            <span class="ellipsis muted">{{ description }}</span>
          </button>
        </li>
      </ul>
      <NoPortsHelp v-else-if="isLoaded" />
      <label class="field">
        Port <input v-model="profiles.path" required spellcheck="false" placeholder="/dev/ttyUSB0 or COM3" />
      </label>
      <template v-if="profiles.elsewhere && profiles.path">
        <p class="callout">
          The profile {{ profiles.elsewhere.name }} drives a robot on {{ profiles.elsewhere.port }}. For safety, it is
          not used on another port until you confirm that the same robot is there.
        </p>
        <button type="button" @click="profiles.moveHere(profiles.elsewhere)">Use the profile on this port</button>
      </template>
      <div class="row beside">
        <BaudField v-model="profiles.baud" class="grow" />
        <button
          type="button"
          title="Find the baud rate by trying each common one"
          :disabled="isBusy || !profiles.path"
          @click="choice.find()"
        >
          {{ profiles.isFindingBaud ? 'Detecting…' : 'Detect' }}
        </button>
      </div>
      <button type="submit" :disabled="isBusy">{{ isConnecting ? 'Connecting…' : 'Connect' }}</button>
      <button
        v-if="robot.isConnected"
        type="button"
        class="quiet"
        @click="call('robot.show', { name: robot.status!.name })"
      >
        Cancel
      </button>
      <button v-else type="button" class="quiet" :disabled="isBusy" @click="profiles.simulate()">
        <Bot aria-hidden="true" />Use the simulated robot
      </button>
      <p v-for="{ message, remedy } in profiles.list.problems" :key="message" class="callout warning">
        {{ message }} {{ remedy }}
      </p>
    </form>
    <p
      v-for="{ message, remedy, isAway } in robot.problems"
      :key="message"
      class="callout"
      :class="isAway ? 'warning' : 'danger'"
      role="alert"
    >
      {{ message }} {{ remedy }}
    </p>
    <button v-if="mayBeWrongRate && !robot.isRecording" type="button" class="primary" @click="choice.find()">
      Detect the baud rate
    </button>
  </PanelSection>
</template>

<style scoped>
.ports {
  max-height: 160px;
  overflow-y: auto;
}
.beside {
  align-items: end;
}
.callout {
  overflow-wrap: anywhere;
}
</style>
