<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { useLocalStorage } from '@vueuse/core'
import { computed, ref } from 'vue'
import { RUNS_ON_WARNING } from '../../../core/robot/wording'
import PanelSection from '../../ui/PanelSection.vue'
import { useRobot } from '../robot-store'
import ChassisSummary from './ChassisSummary.vue'
import { useDriving } from './driving-store'
import HandControls from './HandControls.vue'
import { useKeySpeed } from './use-key-speed'
import WheelsLiftedDialog from './WheelsLiftedDialog.vue'

const robot = useRobot()
const driving = useDriving()
const { speedCmPerS, fastestKeyCmPerS, keyCmPerS } = useKeySpeed()
const isWarned = useLocalStorage(() => `runs on ${robot.status?.profileId}`, false)
const radiusCm = ref(robot.isSimulated ? 150 : 30)
const isChecking = ref(false)
const ability = computed(() => driving.status?.ability)
const source = computed(() => driving.status?.source)

async function runCommand(name: string): Promise<void> {
  await driving.start({ kind: 'command', name }).ended
}

/** Leaves the field, which would otherwise keep the arrow keys. */
async function circle(event: SubmitEvent): Promise<void> {
  event.submitter?.focus()
  await driving.start({ kind: 'circle', radiusCm: radiusCm.value }).ended
}
</script>

<template>
  <PanelSection title="Drive">
    <template v-if="driving.isCleared" #actions>
      <span class="muted">Hold a key</span>
      <HandControls />
    </template>
    <p v-if="driving.status?.isLatched" class="callout danger">
      STOP is on. Press Release STOP, at the top right, to drive.
    </p>
    <div v-if="ability === 'described' && !isWarned" class="callout warning column">
      <p>{{ RUNS_ON_WARNING }} Keep it in reach, away from stairs and table edges.</p>
      <button type="button" @click="isWarned = true">Understood</button>
    </div>
    <p v-if="ability === 'unchecked'" class="callout warning">
      Before you drive this robot, test that it stops by itself when commands stop arriving.
    </p>
    <p v-else-if="ability === 'runs-on'" class="callout danger">
      This robot kept moving after commands stopped, so Oakling will send it only commands with a duration. In its
      profile, add one to the drive command, as in <span class="mono">m {left} {right} {ms}</span>, and repeat the stop
      test.
    </p>
    <template v-else>
      <label class="row">
        <span class="muted">Arrow key speed</span>
        <input
          v-model.number="speedCmPerS"
          class="grow"
          type="range"
          :min="fastestKeyCmPerS < 50 ? 1 : 5"
          :max="fastestKeyCmPerS"
          :step="fastestKeyCmPerS < 50 ? 1 : 5"
          @keydown.left.stop
          @keydown.right.stop
          @keydown.up.stop
          @keydown.down.stop
          @pointerup="($event.target as HTMLElement).blur()"
        />
        <span class="speed">{{ keyCmPerS }} cm/s</span>
      </label>
      <div class="commands" role="group" aria-label="Motion buttons">
        <button
          v-for="{ name, leftCmPerS, rightCmPerS, durationS } in driving.status?.commands"
          :key="name"
          type="button"
          :class="{ held: source?.kind === 'command' && source.label === name }"
          :disabled="!driving.mayDrive"
          :title="`${name}: left wheel ${leftCmPerS} cm/s and right wheel ${rightCmPerS} cm/s, for ${durationS} s`"
          @click="runCommand(name)"
        >
          <span class="ellipsis">{{ name }}</span>
        </button>
      </div>
      <form class="row" @submit.prevent="circle">
        <label class="field grow">
          Radius (cm) <input v-model.number="radiusCm" required type="number" min="0" max="1000" step="any" />
        </label>
        <button type="submit" :class="{ held: source?.kind === 'circle' }" :disabled="!driving.mayDrive">
          <RotateCcw aria-hidden="true" />Drive a circle
        </button>
      </form>
    </template>
    <ChassisSummary v-if="!robot.isSimulated" />
    <button
      v-if="ability !== 'protocol' && ability !== 'described'"
      type="button"
      :class="{ primary: ability === 'unchecked' }"
      :disabled="driving.status?.isLatched"
      @click="isChecking = true"
    >
      {{ ability === 'unchecked' ? 'Run the stop test…' : 'Repeat the stop test…' }}
    </button>
    <WheelsLiftedDialog v-if="isChecking" @close="isChecking = false" />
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
.speed {
  min-width: 56px;
  text-align: right;
}
.commands {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 4px;
}
input[type='range'] {
  width: 0;
}
</style>
