<script setup lang="ts">
import { computed } from 'vue'
import type { Channel } from '../../core/signals/channel'
import { colorOf } from '../ui/colors'
import PanelSection from '../ui/PanelSection.vue'
import { useRobot } from './robot-store'

/** What is arriving, and which channels are plotted. */
defineProps<{ channels: Channel[]; shown: Channel[] }>()
defineEmits<{ show: [name: string, isShown: boolean] }>()

const robot = useRobot()
const tallies = computed(() => {
  const { rows = 0, rejected = 0, dropped = 0, invalid = 0 } = robot.status?.counts ?? {}
  return [
    { title: 'Rows', count: rows, isLoss: false },
    { title: 'Rejected lines', count: rejected, isLoss: true },
    { title: 'Lost samples', count: dropped, isLoss: true },
    { title: 'Invalid readings', count: invalid, isLoss: true },
  ]
})
</script>

<template>
  <PanelSection title="Received">
    <dl class="facts">
      <template v-for="{ title, count, isLoss } in tallies" :key="title">
        <dt>{{ title }}</dt>
        <dd :class="{ loss: isLoss && count > 0 }">{{ count.toLocaleString('en') }}</dd>
      </template>
    </dl>
  </PanelSection>
  <PanelSection v-if="channels.length > 0" title="Channels">
    <ul>
      <li v-for="{ name, role } in channels" :key="name">
        <label class="row">
          <input
            type="checkbox"
            :checked="shown.some((channel) => channel.name === name)"
            @change="$emit('show', name, ($event.target as HTMLInputElement).checked)"
          />
          <span class="swatch" :style="{ background: colorOf(name) }" />
          <span class="grow ellipsis" :title="name">{{ name }}</span>
          <span class="muted">{{ role }}</span>
        </label>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
dd {
  text-align: right;
}
.loss {
  color: var(--warning);
  font-weight: 600;
}
input {
  flex: none;
  margin-inline: 0;
}
</style>
