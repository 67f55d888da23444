<script setup lang="ts">
import { computed } from 'vue'
import { type Channel, CHANNEL_ROLES } from '../../../core/signals/channel'
import type { ChannelSettings } from '../../../core/wire/settings'

const NUMBERS = [
  { key: 'scale', title: 'Scale', placeholder: '1' },
  { key: 'min', title: 'Minimum', placeholder: 'any' },
  { key: 'max', title: 'Maximum', placeholder: 'any' },
] as const

const props = defineProps<{ sources: Channel[] }>()
const channels = defineModel<ChannelSettings[]>({ required: true })

const rows = computed(() => {
  const bySource = new Map(channels.value.map((each) => [each.source, each]))
  return props.sources.map((sent) => ({ sent, set: bySource.get(sent.name) }))
})

/** An emptied field goes back to what the board sends. */
function change(source: string, key: keyof ChannelSettings, event: Event): void {
  const input = event.target as HTMLInputElement
  const text = input.value.trim()
  const before = channels.value.find((each) => each.source === source)
  const fields: [string, unknown][] = Object.entries(before ?? { source }).filter(([name]) => name !== key)
  if (text !== '') fields.push([key, input.type === 'number' ? Number(text) : text])
  const others = channels.value.filter((each) => each !== before)
  channels.value = fields.length > 1 ? [...others, Object.fromEntries(fields) as ChannelSettings] : others
}
</script>

<template>
  <div class="column">
    <p v-if="rows.length === 0" class="muted">No channel has been found in the received data yet.</p>
    <table v-else aria-label="Channel settings">
      <thead>
        <tr>
          <th class="wide">Sent as</th>
          <th class="wide">Name</th>
          <th>Unit</th>
          <th v-for="{ key, title } in NUMBERS" :key="key">{{ title }}</th>
          <th class="role">Role</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ sent, set } in rows" :key="sent.name">
          <td class="source" :title="sent.name">{{ sent.name }}</td>
          <td v-for="key in ['name', 'unit'] as const" :key="key">
            <input
              :value="set?.[key]"
              :placeholder="sent[key]"
              :aria-label="`${key === 'name' ? 'Name' : 'Unit'} of ${sent.name}`"
              :maxlength="key === 'name' ? 200 : 40"
              @change="change(sent.name, key, $event)"
            />
          </td>
          <td v-for="{ key, title, placeholder } in NUMBERS" :key="key">
            <input
              v-if="sent.kind === 'number'"
              type="number"
              step="any"
              :value="set?.[key]"
              :placeholder="placeholder"
              :aria-label="`${title} of ${sent.name}`"
              @change="change(sent.name, key, $event)"
            />
          </td>
          <td>
            <select
              :value="set?.role ?? ''"
              :aria-label="`Role of ${sent.name}`"
              @change="change(sent.name, 'role', $event)"
            >
              <option value="">automatic</option>
              <option v-for="role in CHANNEL_ROLES" :key="role">{{ role }}</option>
            </select>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="rows.length > 0" class="muted">
      Each reading is multiplied by the scale. A result below the minimum or above the maximum counts as missing.
      Channels with the role clock or auxiliary are not used for learning by default.
    </p>
  </div>
</template>

<style scoped>
table {
  width: 100%;
  table-layout: fixed;
}
th,
td {
  padding: 2px 6px 2px 0;
  border: 0;
  text-align: left;
}
th {
  position: static;
}
.wide {
  width: 17%;
}
.role {
  width: 110px;
}
.source {
  overflow: hidden;
  font-family: var(--mono);
  text-overflow: ellipsis;
  white-space: nowrap;
}
input,
select {
  width: 100%;
  min-width: 0;
}
</style>
