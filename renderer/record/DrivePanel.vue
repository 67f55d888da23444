<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { ref } from 'vue'
import { call } from '../ui/api'
import PanelSection from '../ui/PanelSection.vue'
import { useRobot } from './robot-store'
import { useArrowDriving } from './use-arrow-driving'

const ARROWS = { ArrowLeft: '←', ArrowUp: '↑', ArrowDown: '↓', ArrowRight: '→' }

const robot = useRobot()
const held = useArrowDriving()
const radiusCm = ref(robot.isSimulated ? 150 : 30)

/** Leaves the field, which would otherwise keep the arrow keys. */
async function circle(event: SubmitEvent): Promise<void> {
  event.submitter?.focus()
  await call('robot.circle', { radiusCm: radiusCm.value })
}
</script>

<template>
  <PanelSection title="Drive">
    <template #actions>
      <span class="muted">Hold</span>
      <kbd v-for="(arrow, key) in ARROWS" :key="key" :class="{ held: held.has(key) }">{{ arrow }}</kbd>
    </template>
    <form class="row" @submit.prevent="circle">
      <label class="field grow">
        Radius (cm) <input v-model.number="radiusCm" required type="number" min="0" max="1000" step="any" />
      </label>
      <button type="submit">
        <RotateCcw aria-hidden="true" :class="{ turning: robot.status?.motion === 'circling' }" />Circle at this radius
      </button>
    </form>
  </PanelSection>
</template>

<style scoped>
form {
  align-items: end;
}
.held {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.turning {
  color: var(--accent);
}
</style>
