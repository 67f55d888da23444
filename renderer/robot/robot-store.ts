import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import type { CallInput } from '../../core/api'
import { toProblem } from '../../core/errors'
import type { DeviceStatus, RobotStatus } from '../../core/robot/status'
import { call, onEvent } from '../ui/api'
import { inform, reportProblem } from '../ui/notices'

export function titleOf({ target, connection }: DeviceStatus): string {
  if (!target || connection === 'disconnected') return 'Not connected'
  return target.kind === 'serial' ? `${target.path} · ${target.baud} baud` : 'Simulated robot'
}

/** The connected devices as the main process last reported them. What names no device is about the driven one. */
export const useRobot = defineStore('robot', () => {
  const status = shallowRef<RobotStatus | null>(null)
  onEvent('robot.status', (latest) => (status.value = latest))
  call('robot.status').then((first) => (status.value ??= first), reportProblem)

  const isReconnecting = computed(() => status.value?.connection === 'reconnecting')
  /** Also while the board is away, since its stream and recording go on. */
  const isConnected = computed(() => status.value?.connection === 'connected' || isReconnecting.value)
  const isSimulated = computed(() => isConnected.value && status.value?.target?.kind === 'simulator')
  const isRecording = computed(() => Boolean(status.value?.recording))
  const title = computed(() => (status.value ? titleOf(status.value) : 'Not connected'))
  const devices = computed(() => (isConnected.value ? status.value!.devices : []))
  const hasSeveral = computed(() => devices.value.length > 1)
  /** The one that the console and the profile dialog are about. There is none while a connection is being set up. */
  const shown = computed(() => devices.value.find(({ name }) => name === status.value?.shownName))
  /** What is wrong, each with its device's name where there are several. */
  const problems = computed(() => {
    const driven = status.value
    return (driven ? [driven, ...devices.value.filter(({ name }) => name !== driven.name)] : []).flatMap(
      ({ name, connection, problem }) => {
        if (!problem) return []
        const isOwn = hasSeveral.value && devices.value.some((each) => each.problem?.message === problem.message)
        const message = isOwn ? `${name}: ${problem.message}` : problem.message
        return [{ ...problem, message, isAway: connection === 'reconnecting' }]
      },
    )
  })
  /** The session that was recorded last, so that it can be offered for labelling. */
  const lastSessionId = shallowRef<string | null>(null)
  onEvent('robot.status', ({ recording }) => (lastSessionId.value = recording?.sessionId ?? lastSessionId.value))

  /** Beside the other devices, where one more is being set up. */
  async function connect(target: CallInput<'robot.connect'>): Promise<void> {
    try {
      await call(isConnected.value && !shown.value ? 'robot.add' : 'robot.connect', target)
    } catch (error) {
      // A port that would not open is shown beside its path, until the next try.
      if ((await call('robot.status')).problem?.message !== toProblem(error).message) throw error
    }
  }

  async function toggleRecording(): Promise<void> {
    if (!isRecording.value) await call('robot.startRecording')
    else if (await call('robot.stopRecording'))
      inform('The recording is saved.', 'You can label it in the Sessions workspace.')
  }

  return {
    status,
    isConnected,
    isReconnecting,
    isSimulated,
    isRecording,
    title,
    devices,
    hasSeveral,
    shown,
    problems,
    lastSessionId,
    connect,
    toggleRecording,
  }
})
