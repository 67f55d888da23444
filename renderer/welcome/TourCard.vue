<script setup lang="ts">
import { X } from '@lucide/vue'
import { useElementSize, useWindowSize } from '@vueuse/core'
import { computed, type CSSProperties, shallowRef, useTemplateRef, watch } from 'vue'
import { useRobot } from '../robot/robot-store'
import IconButton from '../ui/IconButton.vue'
import { useNavigation } from '../ui/navigation'
import { useBigTurnSteps } from './big-turn-steps'
import { useWelcome } from './store'
import { useControlBox } from './use-control-box'
import { useWallSteps } from './wall-steps'

const WIDTH_PX = 280
const GAP_PX = 14
const FOOT_PX = 40

const navigation = useNavigation()
const robot = useRobot()
const parts = [useWallSteps(), useBigTurnSteps()]
const steps = parts.flat()
const welcome = useWelcome()
const index = computed({
  get: () => Math.min(welcome.progress.stepIndex, steps.length - 1),
  set: (stepIndex) => (welcome.progress.stepIndex = stepIndex),
})
const step = computed(() => steps[index.value])
const part = computed(() => parts.find((each) => each.includes(step.value))!)
const isBusy = shallowRef(false)
/** With a real robot on the line the tour waits, and invites no press. */
const isRealRobot = computed(() => robot.isConnected && !robot.isSimulated)
const lacksSimulator = computed(() => step.value.needsSimulator && !robot.isSimulated)
const workspace = computed(() => (lacksSimulator.value ? 'record' : step.value.workspace))
const box = useControlBox(() => {
  if (isRealRobot.value) return undefined
  return lacksSimulator.value ? steps[0].control : step.value.control
})

watch(
  step,
  ({ workspace, enter }) => {
    // Finishing rewinds the tour, and that must not set the scene for its first step.
    if (welcome.tourLabPath === null) return
    navigation.workspace = workspace
    return enter?.()
  },
  { flush: 'sync', immediate: true },
)
watch(
  () => {
    if (isRealRobot.value) return index.value
    return index.value + (step.value.isDone?.() ? 1 : step.value.isUndone?.() ? -1 : 0)
  },
  (next) => {
    index.value = next
  },
  { immediate: true },
)

async function act(): Promise<void> {
  if (isBusy.value) return
  isBusy.value = true
  try {
    await step.value.action?.run?.()
  } finally {
    isBusy.value = false
  }
  index.value++
}

const screen = useWindowSize()
const cardSize = useElementSize(useTemplateRef('card'), undefined, { box: 'border-box' })
/** Beside a control of the right-hand panel, so that the panel stays usable, and otherwise below it. */
const place = computed<CSSProperties>(() => {
  const [widthPx, lowestPx] = [screen.width.value, screen.height.value - cardSize.height.value - FOOT_PX]
  const at = (leftPx: number, topPx: number): CSSProperties => ({
    left: `${Math.max(GAP_PX, leftPx)}px`,
    top: `${Math.min(topPx, lowestPx)}px`,
    width: `${WIDTH_PX}px`,
  })
  if (!box.value) return at(0, lowestPx)
  const { left, right, top, bottom } = box.value
  if (left > 0.7 * widthPx) return at(Math.min(left, widthPx - WIDTH_PX) - WIDTH_PX - GAP_PX, top)
  return at((left + right - WIDTH_PX) / 2, bottom + GAP_PX)
})
</script>

<template>
  <div
    v-if="box"
    class="ring"
    data-testid="tour-ring"
    :style="{ left: `${box.left}px`, top: `${box.top}px`, width: `${box.width}px`, height: `${box.height}px` }"
  />
  <aside ref="card" class="column tour" aria-label="Tour" :style="place">
    <div class="row">
      <span class="grow muted">Step {{ part.indexOf(step) + 1 }} of {{ part.length }}</span>
      <IconButton :icon="X" label="Leave the tour" @click="welcome.leaveTour()" />
    </div>
    <div class="column" aria-live="polite">
      <h2>{{ step.title }}</h2>
      <p v-if="isRealRobot">The tour is for the simulated robot. Disconnect the real robot to continue.</p>
      <p v-else-if="lacksSimulator">This step needs the simulated robot. Press Try the simulator.</p>
      <p v-else>{{ step.hint?.() ?? step.text }}</p>
    </div>
    <div class="row buttons">
      <button v-if="step === part.at(-1)" type="button" class="primary" @click="welcome.finishTour()">Finish</button>
      <button
        v-if="step.action"
        type="button"
        :class="{ primary: step !== part.at(-1) }"
        :aria-busy="isBusy"
        @click="act()"
      >
        {{ isBusy ? 'Working…' : step.action.label }}
      </button>
      <button
        v-else-if="navigation.workspace !== workspace"
        type="button"
        @click="() => (navigation.workspace = workspace)"
      >
        Back to this step
      </button>
    </div>
  </aside>
</template>

<style scoped>
.tour,
.ring {
  position: fixed;
  z-index: 10;
  border-radius: var(--radius);
}
.ring {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
  box-shadow: 0 0 0 8px color-mix(in srgb, var(--accent) 25%, transparent);
  pointer-events: none;
}
.tour {
  gap: 4px;
  padding: 6px 6px 14px 14px;
  border: 1px solid var(--accent);
  background: var(--raised);
  box-shadow: var(--shadow);
}
.tour p {
  padding-right: 8px;
}
h2 {
  font-size: 14px;
}
.buttons button {
  margin-top: 6px;
}
</style>
