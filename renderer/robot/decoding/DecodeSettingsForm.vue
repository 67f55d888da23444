<script setup lang="ts">
import { computed } from 'vue'
import type { Channel } from '../../../core/signals/channel'
import type { Decoding } from '../../../core/wire/codec'
import { previewRows, printsLines } from '../../../core/wire/describing/preview-rows'
import type { Device } from '../../../core/wire/description/device'
import { previewLines } from '../../../core/wire/lines/preview'
import { faultOfSettings } from '../../../core/wire/lines/settings-faults'
import type { DecodeSettings } from '../../../core/wire/settings'
import type { Traffic } from '../../../core/wire/traffic'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import ChannelSettingsTable from './ChannelSettingsTable.vue'
import ClockChoice from './ClockChoice.vue'
import { settableChannels } from './settable-channels'
import TemplateBuilder from './TemplateBuilder.vue'

/**
 * `lines` are as received, without their ends. `known` is what the decoder knew before them.
 * Where `device` describes frames or replies, its channels come from `traffic`, and templates do not apply.
 */
const props = defineProps<{
  lines: string[]
  traffic: Traffic
  device: Device | null
  channels: Channel[]
  known?: Decoding
}>()
const settings = defineModel<DecodeSettings>({ required: true })

const hasOwnClock = settings.value.clock !== 'detect'
const isOfLines = computed(() => printsLines(props.device))
const preview = computed(() =>
  previewLines(props.lines, settings.value, printsLines(props.known?.device) ? props.known : undefined),
)
const sources = computed(() =>
  isOfLines.value
    ? settableChannels(props.channels, preview.value.sources, settings.value)
    : settableChannels([], previewRows(props.device!, props.traffic, props.known).channels, settings.value),
)
const fault = computed(() => faultOfSettings({ ...settings.value, templates: [] }))

function change(part: Partial<DecodeSettings>): void {
  settings.value = { ...settings.value, ...part }
}
</script>

<template>
  <div class="column decode-settings">
    <h3 v-if="isOfLines">Lines</h3>
    <p v-else class="muted">
      The channels are defined in the Device description tab. Here you can rename them, scale them and set their valid
      range.
    </p>
    <TemplateBuilder
      v-if="isOfLines"
      :model-value="settings.templates"
      :lines="preview.lines"
      @update:model-value="change({ templates: $event })"
    />
    <h3>Channels</h3>
    <ChannelSettingsTable
      :model-value="settings.channels"
      :sources="sources"
      @update:model-value="change({ channels: $event })"
    />
    <p v-if="fault" class="callout warning" role="alert">{{ fault }}</p>
    <AdvancedSettings :open="hasOwnClock"
      ><h3>Timestamps</h3>
      <ClockChoice :model-value="settings.clock" :sources="sources" @update:model-value="change({ clock: $event })"
    /></AdvancedSettings>
  </div>
</template>

<style scoped>
.decode-settings > * {
  flex: none;
}
h3 {
  font-size: inherit;
  font-weight: 600;
}
h3:not(:first-child) {
  margin-top: 6px;
}
</style>
