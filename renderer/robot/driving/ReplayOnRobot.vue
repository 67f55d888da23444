<script setup lang="ts">
import { Bot } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import {
  APPROACH_DEG_PER_S,
  DEFAULT_JOINT_DEG_PER_S,
  MAX_JOINT_DEG_PER_S,
  MIN_JOINT_DEG_PER_S,
} from '../../../core/robot/arm/path'
import type { ReplaySummary } from '../../../core/robot/driving'
import type { Session } from '../../../core/sessions/session'
import { ERROR_SUFFIX } from '../../../core/wire/servos/buses'
import { call } from '../../ui/api'
import { formatNumber } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useNavigation } from '../../ui/navigation'
import { inform } from '../../ui/notices'
import { useRobot } from '../robot-store'
import { useDriving } from './driving-store'

const { session } = defineProps<{ session: Session }>()
const robot = useRobot()
const driving = useDriving()
const navigation = useNavigation()
const asked = shallowRef<(ReplaySummary & { sessionId: string; name: string }) | null>(null)
const topJointDegPerS = ref(DEFAULT_JOINT_DEG_PER_S)
const mayHaveCommands = computed(
  () =>
    ['serial', 'simulator'].includes(session.source.kind) &&
    session.status !== 'recording' &&
    session.channels.some(
      ({ name, role }) => role === 'actuator' || (role === 'auxiliary' && name.endsWith(ERROR_SUFFIX)),
    ),
)
const whyRefused = computed(() => {
  const isOfArm = asked.value && 'joints' in asked.value
  if (isOfArm && !driving.hasArm) return 'Connect the arm in the Record workspace first.'
  if (!isOfArm && !driving.isCleared)
    return 'In the Record workspace, first connect a robot that is ready to be driven.'
  if (driving.status?.isLatched) return 'STOP is on. Press Release STOP first.'
  return robot.isRecording ? 'A replay makes its own recording. Stop the current recording first.' : undefined
})

async function retime(): Promise<void> {
  const before = asked.value!
  const summary = await call('driving.replaySummary', {
    sessionId: before.sessionId,
    topJointDegPerS: topJointDegPerS.value,
  })
  if (asked.value === before && summary) asked.value = { ...before, ...summary }
}

async function ask(): Promise<void> {
  topJointDegPerS.value = DEFAULT_JOINT_DEG_PER_S
  const { id: sessionId, name } = session
  const summary = await call('driving.replaySummary', { sessionId })
  if (summary) asked.value = { ...summary, sessionId, name }
  else inform('This session has no motion to replay.')
}

async function replay(sessionId: string): Promise<void> {
  asked.value = null
  navigation.workspace = 'record'
  await driving.start({ kind: 'replay', sessionId, topJointDegPerS: topJointDegPerS.value, isConfirmed: true }).ended
}
</script>

<template>
  <IconButton v-if="mayHaveCommands" :icon="Bot" label="Replay on the robot…" @click="ask" />
  <ModalDialog v-if="asked" title="Replay on the robot?" @close="asked = null" @submit="replay(asked.sessionId)">
    <template v-if="'joints' in asked">
      <p>
        The arm’s torque will come on. It will go to the first pose of “{{ asked.name }}” at
        {{ APPROACH_DEG_PER_S }}°/s, and then repeat that session’s motion. Put it in a resting position, and clear the
        space that it can reach. It holds its pose at the end, or when you press STOP. A new session is recorded, with
        the original traces drawn over it.
      </p>
      <label class="field">
        Top speed of a joint (°/s)
        <input
          v-model.number="topJointDegPerS"
          type="number"
          required
          :min="MIN_JOINT_DEG_PER_S"
          :max="MAX_JOINT_DEG_PER_S"
          @keydown.enter.prevent
          @change="($event.target as HTMLInputElement).validity.valid ? retime() : undefined"
      /></label>
      <p class="muted">Where the recorded motion was faster than this, all joints are slowed equally.</p>
    </template>
    <p v-else>
      The robot will repeat the drive commands of “{{ asked.name }}”, and will not stop for obstacles. Put it where that
      session started, and clear its path. A new session is recorded, with the original traces drawn over it.
    </p>
    <dl class="facts">
      <dt>Robot</dt>
      <dd>{{ robot.title }}</dd>
      <dt>Duration</dt>
      <dd>{{ formatNumber(asked.durationS, 3) }} s</dd>
      <template v-if="'joints' in asked">
        <dt>Joints</dt>
        <dd>{{ asked.joints.join(', ') }}</dd>
      </template>
      <template v-else>
        <dt>Top wheel speed</dt>
        <dd>{{ formatNumber(asked.topSpeedCmPerS, 3) }} cm/s</dd>
      </template>
    </dl>
    <p v-if="whyRefused" class="callout warning">{{ whyRefused }}</p>
    <template #actions><button class="primary" :disabled="Boolean(whyRefused)">Move the robot</button></template>
  </ModalDialog>
</template>
