<script setup lang="ts">
import type { ChannelUpdate, Session } from '../../core/sessions/session'
import { CHANNEL_ROLES, type ChannelRole } from '../../core/signals/channel'
import { call } from '../ui/api'
import PanelSection from '../ui/PanelSection.vue'
import SavedText from '../ui/SavedText.vue'

const props = defineProps<{ session: Session }>()
const sessionId = props.session.id

const save = (channel: string, change: Pick<ChannelUpdate, 'role' | 'unit'>): Promise<void> =>
  call('sessions.updateChannel', { sessionId, channel, ...change })
const chosenRole = ({ target }: Event): ChannelRole => (target as HTMLSelectElement).value as ChannelRole
</script>

<template>
  <PanelSection title="Channels">
    <details>
      <summary>Roles and units</summary>
      <p class="muted">
        Concepts are learned only from channels whose role is sensor or actuator. An actuator is taken to keep its last
        value until the next one, or until a gap in the data.
      </p>
      <fieldset :disabled="session.status === 'recording'">
        <template v-for="{ name, role, unit, kind } in session.channels" :key="name">
          <span class="ellipsis" :title="name">{{ name }}</span>
          <select :value="role" :aria-label="`Role of ${name}`" @change="save(name, { role: chosenRole($event) })">
            <option v-for="each in CHANNEL_ROLES" :key="each">{{ each }}</option>
          </select>
          <SavedText
            :value="unit"
            :save="(text) => save(name, { unit: text })"
            :aria-label="`Unit of ${name}`"
            :disabled="kind === 'text'"
            placeholder="Unit"
          />
        </template>
      </fieldset>
    </details>
  </PanelSection>
</template>

<style scoped>
fieldset {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto 56px;
  align-items: center;
  gap: 4px;
  min-width: 0;
  margin: 6px 0 0;
  padding: 0;
  border: 0;
}
</style>
