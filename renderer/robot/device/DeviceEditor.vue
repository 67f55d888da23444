<script setup lang="ts">
import { FolderOpen, Save, WandSparkles } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { problemText } from '../../../core/errors'
import type { Decoding } from '../../../core/wire/codec'
import { withFrame } from '../../../core/wire/describing/draft'
import { describeOutline, withOutline } from '../../../core/wire/describing/fit-fields'
import { suggestOutline } from '../../../core/wire/describing/suggest/suggest-frame'
import { type Device, frameOf } from '../../../core/wire/description/device'
import { deviceToYaml } from '../../../core/wire/description/device-yaml'
import { PRESET_CAVEAT, PRESET_NAMES, presetDevice, PRESETS } from '../../../core/wire/presets'
import { receivedIn, type Traffic } from '../../../core/wire/traffic'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import MenuButton from '../../ui/MenuButton.vue'
import DeviceForm from './DeviceForm.vue'
import TrafficPreview from './TrafficPreview.vue'
import type { Description } from './use-description'
import YamlEditor from './YamlEditor.vue'

/** A description beside what it makes of `traffic`. `labels` complete it for a file. The slot goes beside the heading of the bytes. */
const props = defineProps<{
  description: Description
  traffic: Traffic
  trafficTitle: string
  known: Decoding | undefined
  labels?: Partial<Pick<Device, 'name' | 'baud'>>
}>()
const emit = defineEmits<{ opened: [Device] }>()

const presets = PRESET_NAMES.map((name) => ({ title: presetDevice(name).name, text: PRESETS[name] }))
const draft = computed(() => props.description.draft.value)
const yaml = computed(() => props.description.yaml.value)
const checked = computed(() => props.description.checked.value)
/** A notice would lie behind the dialog. */
const outcome = shallowRef<{ text: string; isFault?: boolean }>()

async function report(work: () => Promise<string | undefined> | string | undefined): Promise<void> {
  try {
    const text = await work()
    outcome.value = text ? { text } : undefined
  } catch (error) {
    outcome.value = { text: problemText(error), isFault: true }
  }
}

/** A text with a fault stays on show as YAML, where it can be corrected. */
function load(text: string): void {
  const wasForm = yaml.value === null
  props.description.changeYaml(text)
  if (wasForm) props.description.showForm()
  if (checked.value.device) emit('opened', checked.value.device)
}

async function open(): Promise<undefined> {
  const text = await call('profiles.openDescription')
  if (text !== null) load(text)
}

async function save(): Promise<string | undefined> {
  const device = { ...checked.value.device!, ...props.labels }
  const file = await call('profiles.saveDescription', { name: device.name, text: yaml.value ?? deviceToYaml(device) })
  return file ? `Saved ${file}.` : undefined
}

function suggest(): string {
  const outline = suggestOutline(receivedIn(props.traffic))
  props.description.change(withFrame(draft.value, withOutline(draft.value.frame ?? frameOf({}), outline)))
  return describeOutline(outline)
}
</script>

<template>
  <div class="device-editor">
    <div class="column side">
      <div class="row">
        <button
          type="button"
          class="quiet"
          :aria-pressed="yaml === null"
          :disabled="yaml !== null && !description.canShowForm.value"
          @click="description.showForm()"
        >
          Form
        </button>
        <button
          type="button"
          class="quiet"
          :aria-pressed="yaml !== null"
          @click="report(() => void description.showYaml())"
        >
          YAML
        </button>
        <span class="grow" />
        <MenuButton label="Start from a preset" class="quiet">
          <button
            v-for="{ title, text } in presets"
            :key="title"
            type="button"
            @click="report(() => (load(text), PRESET_CAVEAT))"
          >
            {{ title }}
          </button>
        </MenuButton>
        <IconButton :icon="FolderOpen" label="Open a description file…" @click="report(open)" />
        <IconButton
          :icon="Save"
          label="Save as a description file…"
          :disabled="!checked.device"
          @click="report(save)"
        />
      </div>
      <div class="grow scrolled">
        <DeviceForm v-if="yaml === null" :model-value="draft" @update:model-value="description.change" />
        <YamlEditor v-else :model-value="yaml" :fault="checked.fault" @update:model-value="description.changeYaml" />
      </div>
      <p v-if="checked.fault" class="callout warning" role="alert">{{ checked.fault }}</p>
    </div>
    <section class="column side bytes" :aria-label="trafficTitle">
      <div class="row">
        <h3 class="grow">{{ trafficTitle }}</h3>
        <slot />
        <button
          v-if="yaml === null && !draft.servos && !draft.codec"
          type="button"
          title="Find the sync bytes, the length and the checksum in these bytes"
          :disabled="traffic.length === 0"
          @click="report(suggest)"
        >
          <WandSparkles aria-hidden="true" />Detect the frame format
        </button>
      </div>
      <p v-if="outcome" class="callout" :class="{ warning: outcome.isFault }" role="status">{{ outcome.text }}</p>
      <div class="column grow scrolled" tabindex="0">
        <TrafficPreview v-if="traffic.length > 0" :device="checked.device" :traffic="traffic" :known="known" />
        <p v-else class="muted">
          When the device is connected and sending, its bytes appear here, with each field in its colour. Requests and
          other messages are sent only after you save.
        </p>
      </div>
    </section>
  </div>
</template>

<style scoped>
.device-editor {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
  gap: 12px;
  height: 100%;
}
.side {
  gap: 6px;
}
.scrolled {
  padding-right: 6px;
  overflow: hidden auto;
  scrollbar-gutter: stable;
}
.bytes {
  padding: 6px 6px 6px 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
</style>
