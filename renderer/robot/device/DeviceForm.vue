<script setup lang="ts">
import { computed } from 'vue'
import { withFrame } from '../../../core/wire/describing/draft'
import { type Device, frameOf } from '../../../core/wire/description/device'
import { counted } from '../../../core/wording'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import FrameForm from './FrameForm.vue'
import MessageList from './MessageList.vue'
import PollForm from './PollForm.vue'

const SHOWN_KEYS = ['name', 'baud', 'start', 'end', 'frame', 'poll', 'servos', 'codec']

/** Each change copies the description, so the parts that have no control here stay as they are. */
const device = defineModel<Device>({ required: true })
const change = (part: Partial<Device>): void => void (device.value = { ...device.value, ...part })

/** So that a look at the other choice loses nothing. */
let lastFrame = frameOf({})
const isBinary = computed({
  get: () => device.value.frame !== undefined,
  set(wanted) {
    lastFrame = device.value.frame ?? lastFrame
    device.value = withFrame(device.value, wanted ? lastFrame : undefined)
  },
})
const otherKeys = computed(() => Object.keys(device.value).filter((key) => !SHOWN_KEYS.includes(key)))
</script>

<template>
  <div class="column device-form">
    <p v-if="device.servos" class="callout">
      This device is a servo bus with
      {{
        device.servos.joints.length
          ? counted(device.servos.joints.length, 'joint')
          : 'joints that Oakling finds by itself'
      }}. Its protocol is built in. To set the joints’ ids and names, press YAML.
    </p>
    <p v-else-if="device.codec" class="callout">
      This device’s protocol is built in, so there is no frame to describe.
    </p>
    <div v-else class="row sends" role="radiogroup" aria-label="The device sends">
      <h3>The device sends</h3>
      <label class="row"><input v-model="isBinary" type="radio" name="sends" :value="false" />Lines of text</label>
      <label class="row"><input v-model="isBinary" type="radio" name="sends" :value="true" />Binary frames</label>
    </div>
    <FrameForm
      v-if="device.frame"
      :model-value="device.frame"
      :is-polled="Boolean(device.poll)"
      @update:model-value="change({ frame: $event })"
    />
    <PollForm
      v-if="!device.codec"
      :model-value="device.poll"
      :frame="device.frame"
      :has-own-requests="Boolean(device.servos)"
      @update:model-value="change({ poll: $event })"
    />
    <AdvancedSettings :open="device.start.length + device.end.length > 0"
      ><MessageList :model-value="device.start" moment="start" @update:model-value="change({ start: $event })" />
      <MessageList :model-value="device.end" moment="end" @update:model-value="change({ end: $event })"
    /></AdvancedSettings>
    <p v-if="otherKeys.length > 0" class="muted">Press YAML to see the other settings: {{ otherKeys.join(', ') }}.</p>
  </div>
</template>

<style scoped>
.device-form {
  gap: 6px;
}
.sends input {
  margin-block: 0;
}
.sends {
  gap: 14px;
}
.device-form :deep(.cells) {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  align-items: end;
  gap: 8px;
}
.device-form :deep(.cells > .row) {
  height: var(--control-height);
  white-space: nowrap;
}
.device-form :deep([type='checkbox']) {
  flex: none;
}
.device-form :deep(.heading) {
  min-height: var(--control-height);
  margin-top: 4px;
  padding-top: 4px;
  border-top: 1px solid var(--line);
}
</style>
