<script setup lang="ts">
import type { Session } from '../../core/sessions/session'
import { counted } from '../../core/wording'
import DecodeAgainButton from '../robot/decoding/DecodeAgainButton.vue'
import { call } from '../ui/api'
import { formatDate } from '../ui/format'
import PanelSection from '../ui/PanelSection.vue'
import SavedText from '../ui/SavedText.vue'
import SessionAttributes from './SessionAttributes.vue'

const props = defineProps<{ session: Session }>()
const { id } = props.session
</script>

<template>
  <PanelSection title="Session">
    <p v-if="session.status === 'interrupted'" class="callout warning">
      This recording was cut short. Everything saved until then is here.
    </p>
    <label class="field"
      >Name <SavedText :value="session.name" :save="(name) => call('sessions.update', { id, name })"
    /></label>
    <label class="field">
      Notes <SavedText multiline :value="session.notes" :save="(notes) => call('sessions.update', { id, notes })" />
    </label>
    <SessionAttributes :session="session" />
    <dl class="facts">
      <dt>Source</dt>
      <dd>{{ session.source.detail }}</dd>
      <template v-if="session.startedAt">
        <dt>Started</dt>
        <dd>{{ formatDate(session.startedAt) }}</dd>
      </template>
      <dt>Size</dt>
      <dd>{{ counted(session.rowCount, 'row') }} of {{ counted(session.channels.length, 'channel') }}</dd>
    </dl>
    <DecodeAgainButton v-if="session.source.kind !== 'file' && session.status !== 'recording'" :session="session" />
  </PanelSection>
</template>
