<script setup lang="ts">
import { OctagonX } from '@lucide/vue'
import { useEventListener, useMutationObserver } from '@vueuse/core'
import { shallowRef } from 'vue'
import { call } from '../../ui/api'
import { useRobot } from '../robot-store'
import { useDriving } from './driving-store'

const robot = useRobot()
const driving = useDriving()

// A modal dialog makes all else inert, so the controls move into the topmost one.
const dialog = shallowRef<Element>()
useMutationObserver(document.body, () => (dialog.value = [...document.querySelectorAll('dialog:modal')].at(-1)), {
  subtree: true,
  childList: true,
  attributeFilter: ['open'],
})

/** Otherwise Esc only closes things. A real robot's wheels may turn without Oakling's knowing, so it always stops those. */
function isEscapeStop(): boolean {
  if (driving.status?.source || robot.isReconnecting) return true
  return driving.hasWheels && !(robot.isSimulated && document.querySelector('dialog:modal, :popover-open'))
}
useEventListener('keydown', ({ key }) => key === 'Escape' && isEscapeStop() && call('driving.stop'), { capture: true })
</script>

<template>
  <Teleport :to="dialog ?? 'body'" :disabled="!dialog">
    <div class="row controls" :class="{ floating: dialog }">
      <span v-if="driving.status?.isStopUnanswered" class="badge danger" role="alert"
        >STOP not confirmed: cut the robot’s power</span
      >
      <span v-else-if="driving.status?.source" class="badge ellipsis source" role="status">
        {{ driving.status.source.label }}
      </span>
      <button
        v-if="driving.status?.isLatched"
        type="button"
        title="Allow driving again. The robot will not start moving by itself."
        @click="call('driving.rearm')"
      >
        Release STOP
      </button>
      <button
        type="button"
        class="stop"
        :class="{ latched: driving.status?.isLatched }"
        :title="`${driving.hasArm ? 'Hold the arm where it is' : 'Stop the wheels'} until you press Release STOP (Esc)`"
        @pointerdown="call('driving.stop')"
        @click="$event.detail === 0 && call('driving.stop')"
      >
        <OctagonX aria-hidden="true" />STOP
      </button>
    </div>
  </Teleport>
</template>

<style scoped>
.controls {
  flex: none;
}
.floating {
  position: fixed;
  top: 7px;
  right: 8px;
}
.source {
  max-width: 160px;
}
.stop,
button.stop:hover:enabled {
  border-color: var(--danger);
  background: var(--danger);
  color: var(--canvas);
  font-weight: 700;
}
.latched {
  box-shadow:
    0 0 0 1px var(--canvas),
    0 0 0 3px var(--danger);
}
</style>
