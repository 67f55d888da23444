<script setup lang="ts">
import { useCountdown } from '@vueuse/core'
import { onUnmounted, ref } from 'vue'
import { CHECK_SILENCE_S } from '../../../core/robot/driving'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { type Motion, useDriving } from './driving-store'

const OUTCOMES = {
  stopped: 'They stopped by themselves within about a second',
  'ran-on': 'They turned for longer, or are still turning',
  still: 'They did not turn',
}
const RETRY_HINTS = {
  cut: 'The test was interrupted, so it has no result. Run it again.',
  still:
    'The test needs the wheels to turn. Check the motors’ power, and the drive command and its values in the profile.',
}

const emit = defineEmits<{ close: [] }>()
const driving = useDriving()
const stage = ref<'prepare' | 'watch' | 'ask'>('prepare')
const areWheelsLifted = ref(false)
const outcome = ref<keyof typeof OUTCOMES>()
const hint = ref('')
const { remaining, start: countDown } = useCountdown(CHECK_SILENCE_S)
let motion: Motion | undefined
onUnmounted(() => motion?.release())

async function run(): Promise<void> {
  stage.value = 'watch'
  outcome.value = undefined
  countDown()
  motion = driving.start({ kind: 'check', areWheelsLifted: true })
  const end = await motion.ended.finally(() => (stage.value = 'prepare'))
  if (end === 'finished') stage.value = 'ask'
  else hint.value = RETRY_HINTS.cut
}

async function answer(): Promise<void> {
  if (outcome.value === 'still') {
    hint.value = RETRY_HINTS.still
    stage.value = 'prepare'
    return
  }
  await call('driving.answerCheck', { stopsOnSilence: outcome.value === 'stopped' })
  emit('close')
}
</script>

<template>
  <ModalDialog
    title="Stop test: does the robot stop by itself?"
    @close="emit('close')"
    @submit="stage === 'ask' ? answer() : run()"
  >
    <template v-if="stage === 'prepare'">
      <p>
        If the cable comes out, only the robot can stop itself. Oakling will send one command to drive slowly forward,
        send nothing for {{ CHECK_SILENCE_S }} seconds, and then send the stop command. Watch when the wheels stop.
      </p>
      <p v-if="hint" class="callout warning" role="alert">{{ hint }}</p>
      <label class="row"><input v-model="areWheelsLifted" type="checkbox" />The wheels are off the ground</label>
    </template>
    <p v-else-if="stage === 'watch'" role="status">Watch the wheels. The stop command follows in {{ remaining }} s.</p>
    <div v-else class="column" role="radiogroup" aria-label="What did the wheels do?">
      <p>The stop command has been sent. What did the wheels do?</p>
      <label v-for="(text, value) in OUTCOMES" :key="value" class="row">
        <input v-model="outcome" type="radio" name="outcome" :value="value" />{{ text }}
      </label>
      <p v-if="outcome === 'ran-on'" class="callout danger">
        If they still turn, cut the power: the profile’s stop command is wrong.
      </p>
    </div>
    <template #actions>
      <button v-if="stage === 'ask'" class="primary" :disabled="!outcome">Done</button>
      <button v-else class="primary" :disabled="!areWheelsLifted || stage === 'watch' || driving.status?.isLatched">
        Turn the wheels
      </button>
    </template>
  </ModalDialog>
</template>
