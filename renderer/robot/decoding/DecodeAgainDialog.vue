<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { Session } from '../../../core/sessions/session'
import { faultOfSettings } from '../../../core/wire/lines/settings-faults'
import type { StoredInput } from '../../../core/wire/stored-input'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { inform } from '../../ui/notices'
import TabStrip from '../../ui/TabStrip.vue'
import DeviceEditor from '../device/DeviceEditor.vue'
import { useDescription } from '../device/use-description'
import DecodeSettingsForm from './DecodeSettingsForm.vue'

const PAGES = ['Decoding', 'Device description'] as const

/** `of` is one of the session's devices, where it has several. */
const props = defineProps<{ session: Session; stored: StoredInput; of: string | undefined }>()
const emit = defineEmits<{ close: [] }>()

const page = shallowRef<(typeof PAGES)[number]>(props.stored.decoding.device?.frame ? 'Device description' : 'Decoding')
const description = useDescription(props.stored.decoding.device)
const { checked } = description
const draft = shallowRef(props.stored.decoding.settings)
const settings = computed(() => ({ ...draft.value, templates: draft.value.templates.filter((text) => text.trim()) }))

/** The dialog closes first, so that the status bar's progress and Cancel can be reached. */
async function apply(): Promise<void> {
  emit('close')
  const { name, rowCount, channels } = await call('decoding.apply', {
    sessionId: props.session.id,
    of: props.of,
    settings: settings.value,
    device: checked.value.device,
  })
  const size = `${counted(rowCount, 'row')} of ${counted(channels.length, 'channel')}`
  inform(`Decoded ${name} again: ${size}`, 'Undo restores the previous rows.')
}
</script>

<template>
  <ModalDialog
    :title="`Decode ${of ? `${of} in ` : ''}${session.name} again`"
    :width-px="page === 'Decoding' ? 760 : 1120"
    @close="emit('close')"
    @submit="apply"
  >
    <p class="muted">
      Oakling reads the session’s raw bytes again with these settings, and replaces its rows. Labels keep their times.
    </p>
    <TabStrip v-model="page" label="Settings shown" :tabs="PAGES" />
    <DecodeSettingsForm
      v-if="page === 'Decoding'"
      v-model="draft"
      :lines="stored.lines"
      :traffic="stored.traffic"
      :device="checked.device ?? null"
      :channels="stored.channels"
      :known="stored.decoding"
    />
    <div v-else class="editor">
      <DeviceEditor
        :description="description"
        :traffic="stored.traffic"
        traffic-title="First bytes of the session"
        :known="stored.decoding"
      />
    </div>
    <p v-if="page === 'Decoding' && checked.fault" class="callout warning" role="alert">{{ checked.fault }}</p>
    <template #actions>
      <button class="primary" :disabled="faultOfSettings(settings) !== undefined || checked.fault !== undefined">
        Decode again
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.editor {
  flex: 0 1 460px;
  min-height: 0;
}
</style>
