<script setup lang="ts">
import { ref } from 'vue'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { inform } from '../../ui/notices'
import PanelSection from '../../ui/PanelSection.vue'
import { useDriving } from './driving-store'

const driving = useDriving()
const isAsking = ref(false)

async function goLimp(): Promise<void> {
  isAsking.value = false
  await call('driving.goLimp', { isSupported: true })
  inform('The arm’s torque is off.', 'You can now move it by hand.')
}
</script>

<template>
  <PanelSection title="Arm">
    <p v-if="driving.status?.isLatched" class="callout danger">
      STOP is on. Press Release STOP, at the top right, to replay.
    </p>
    <p v-if="driving.status?.source" role="status">The arm is moving. STOP holds it where it is.</p>
    <p v-else-if="driving.status?.isArmStiff" role="status">
      The arm holds its pose, even after you disconnect. Turn its torque off before you move it by hand.
    </p>
    <p v-else class="muted">
      Press Record and move the arm by hand. Then open the session and choose <b>Replay on the robot</b>. If the arm is
      stiff, turn its torque off first.
    </p>
    <button type="button" @click="isAsking = true">Turn torque off…</button>
    <ModalDialog v-if="isAsking" title="Turn the arm’s torque off?" @close="isAsking = false" @submit="goLimp">
      <p class="callout danger">
        Every joint loses its torque at once. The arm will fall, and drop what it holds, unless you support it.
      </p>
      <template #actions><button class="primary">I am supporting it: turn torque off</button></template>
    </ModalDialog>
  </PanelSection>
</template>
