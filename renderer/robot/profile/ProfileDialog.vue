<script setup lang="ts">
import { Pause, Play, RefreshCw } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { computed, ref } from 'vue'
import { problemText } from '../../../core/errors'
import { followRenames } from '../../../core/robot/follow-renames'
import { guessChassis, shownChannels } from '../../../core/robot/guess-chassis'
import type { RobotProfile } from '../../../core/robot/profile'
import { NO_DESCRIPTION } from '../../../core/wire/describing/draft'
import type { Device } from '../../../core/wire/description/device'
import { call } from '../../ui/api'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import IconButton from '../../ui/IconButton.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import TabStrip from '../../ui/TabStrip.vue'
import { useQuery } from '../../ui/use-query'
import DecodeSettingsForm from '../decoding/DecodeSettingsForm.vue'
import DeviceEditor from '../device/DeviceEditor.vue'
import { useDescription } from '../device/use-description'
import { PROFILE_PAGES, type ProfilePage, useProfiles } from '../profile-store'
import BaudField from './BaudField.vue'
import ChassisForm from './ChassisForm.vue'
import DrivingSettingsForm from './DrivingSettingsForm.vue'

const LIVE_BYTES_MS = 250

/** `line` is a console line that is previewed first. */
const props = defineProps<{ draft: RobotProfile; isNew: boolean; line?: string; firstPage?: ProfilePage }>()

const profiles = useProfiles()
const profile = ref(props.draft)
const hasLowLine = !props.draft.dtr || !props.draft.rts
const page = ref<ProfilePage>(
  props.firstPage ?? (props.draft.device?.frame && !props.line ? 'Device description' : 'Decoding'),
)
const { data: recent, refresh } = useQuery([], () => call('robot.recentInput'), { lines: [], traffic: [] })
const isDescribing = computed(() => page.value === 'Device description')
const { isActive: isLive, pause, resume } = useIntervalFn(() => isDescribing.value && refresh(), LIVE_BYTES_MS)
const description = useDescription(props.draft.device)
const { checked } = description
/** A description without a name of its own goes by the profile's. */
const deviceName = computed(() => {
  const { name } = description.draft.value
  return name === NO_DESCRIPTION.name ? profile.value.name.trim() || name : name
})
const lines = computed(() => (props.line === undefined ? recent.value.lines : [props.line, ...recent.value.lines]))
const channels = computed(() => shownChannels(recent.value.known?.channels ?? [], profile.value.decode))
/** The decoding under which the chassis names its channels. */
let namedBy = profile.value.decode
const chassis = computed({
  get: () => {
    const { chassis: declared, decode } = profile.value
    return declared
      ? followRenames(declared, namedBy, decode)
      : guessChassis(channels.value, checked.value.device?.drive)
  },
  set: (declared) => {
    namedBy = profile.value.decode
    profile.value.chassis = declared
  },
})
const isDeleting = ref(false)
/** A notice would lie behind the dialog. */
const fault = ref('')

/** A guess is kept only once it has been on show. Otherwise it is made when the robot is first guarded. */
async function save(): Promise<void> {
  if (checked.value.fault !== undefined) return void (page.value = 'Device description')
  const device = checked.value.device && { ...checked.value.device, name: deviceName.value }
  const isGuessSeen = page.value === 'Wheels and sensors' && chassis.value.rangeSensors.length > 0
  await profiles.save({
    ...profile.value,
    device,
    chassis: profile.value.chassis || isGuessSeen ? chassis.value : null,
  })
}

function adopt({ name, baud }: Device): void {
  profile.value.baud = baud ?? profile.value.baud
  profile.value.name ||= name
}

function showFault(error: unknown): void {
  fault.value = problemText(error)
}
</script>

<template>
  <ModalDialog
    :title="isNew ? 'New robot profile' : 'Robot profile'"
    :width-px="isDescribing ? 1120 : 820"
    @close="profiles.editing = null"
    @submit="save().catch(showFault)"
  >
    <div class="port">
      <label class="field">Name <input v-model="profile.name" required maxlength="200" /></label>
      <label class="field"
        >Port <input v-model="profile.port" spellcheck="false" placeholder="/dev/ttyUSB0 or COM3"
      /></label>
      <BaudField v-model="profile.baud" />
    </div>
    <AdvancedSettings :open="hasLowLine"
      ><label class="row"
        ><input v-model="profile.dtr" type="checkbox" />Set DTR high
        <span class="muted">This serial control line resets many boards. Some print only while it is high.</span></label
      >
      <label class="row"
        ><input v-model="profile.rts" type="checkbox" />Set RTS high
        <span class="muted">Untick this if an ESP32 board stays silent: the line can hold it in reset.</span></label
      ></AdvancedSettings
    >
    <div class="toolbar pages">
      <TabStrip v-model="page" label="Settings shown" :tabs="PROFILE_PAGES" />
      <span class="grow" />
      <IconButton
        v-if="page === 'Decoding' && recent.known"
        :icon="RefreshCw"
        label="Show the newest lines"
        @click="refresh"
      />
    </div>
    <div class="page" :class="{ tall: isDescribing }">
      <DecodeSettingsForm
        v-if="page === 'Decoding'"
        v-model="profile.decode"
        :lines="lines"
        :traffic="recent.traffic"
        :device="checked.device ?? null"
        :channels="recent.known?.channels ?? []"
        :known="recent.known"
      />
      <DeviceEditor
        v-else-if="isDescribing"
        :description="description"
        :traffic="recent.traffic"
        traffic-title="Live bytes"
        :known="recent.known"
        :labels="{ name: deviceName, baud: profile.baud }"
        @opened="adopt"
      >
        <IconButton
          v-if="recent.traffic.length > 0"
          :icon="isLive ? Pause : Play"
          :label="isLive ? 'Pause the live bytes' : 'Resume the live bytes'"
          @click="isLive ? pause() : resume()"
        />
      </DeviceEditor>
      <ChassisForm
        v-else-if="page === 'Wheels and sensors'"
        v-model="chassis"
        :channels="channels"
        :is-guess="!profile.chassis"
      />
      <DrivingSettingsForm
        v-else
        v-model:driving="profile.driving"
        v-model:commands="profile.commands"
        :is-described="Boolean(checked.device?.drive)"
      />
    </div>
    <p v-if="fault" class="callout danger" role="alert">{{ fault }}</p>
    <template #actions>
      <button
        v-if="!isNew"
        type="button"
        class="delete"
        @blur="isDeleting = false"
        @click="isDeleting ? profiles.remove(profile.id).catch(showFault) : (isDeleting = true)"
      >
        {{ isDeleting ? 'Delete permanently?' : 'Delete' }}
      </button>
      <button type="submit" class="primary">Save</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.port {
  display: grid;
  grid-template-columns: 1fr 1fr 110px;
  align-items: end;
  gap: 10px;
}
.pages {
  padding-inline: 0;
}
.page {
  flex: 0 1 420px;
  overflow-y: auto;
}
.tall {
  flex-basis: 640px;
}
.delete {
  order: -1;
  margin-right: auto;
  color: var(--danger);
}
</style>
