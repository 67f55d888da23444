import { useEventListener } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { CallInput } from '../../../core/api'
import { type DrivingStatus, type LeaseEnd, RENEW_INTERVAL_MS } from '../../../core/robot/driving'
import type { WheelSpeeds } from '../../../core/wire/wheel-speeds'
import { call, onEvent } from '../../ui/api'
import { dismissCodes, reportProblem, showProblem } from '../../ui/notices'

/** A motion that the window keeps alive. */
export interface Motion {
  /** Rejects where the motion was refused. */
  ended: Promise<LeaseEnd>
  steer(speeds: WheelSpeeds): void
  release(): void
}

/** The pilot as the main process last reported it, and the window's hold on the wheels. */
export const useDriving = defineStore('driving', () => {
  const status = shallowRef<DrivingStatus | null>(null)
  onEvent('driving.status', (latest) => (status.value = latest))
  call('driving.status').then((first) => (status.value ??= first), reportProblem)

  const hasArm = computed(() => status.value?.ability === 'arm')
  /** STOP has something to send it, whether or not it may be driven yet. */
  const hasWheels = computed(() => (status.value?.ability ?? 'none') !== 'none' && !hasArm.value)
  const isCleared = computed(() => ['protocol', 'described', 'stops-on-silence'].includes(status.value?.ability ?? ''))
  const mayDrive = computed(() => isCleared.value && !status.value?.isLatched)
  let current: Motion | undefined

  function start(request: CallInput<'driving.start'>): Motion {
    const started = call('driving.start', request)
    // A refusal is reported through `ended`.
    const withLease = (act: (leaseId: string) => unknown): void =>
      void started.then(
        ({ leaseId }) => act(leaseId),
        () => undefined,
      )
    const ended = started.then(async ({ leaseId }) => {
      for (;;) {
        const end = await call('driving.renew', { leaseId })
        if (end) return end
        await new Promise((resolve) => setTimeout(resolve, RENEW_INTERVAL_MS))
      }
    })
    return (current = {
      ended,
      steer: (speeds) => withLease((leaseId) => call('driving.renew', { leaseId, speeds })),
      release: () => withLease((leaseId) => call('driving.release', { leaseId })),
    })
  }

  const release = (): void => current?.release()
  useEventListener('blur', release)
  onEvent('driving.replayFailed', showProblem)
  watch(
    () => status.value?.problem?.code,
    (_, codeBefore) => {
      if (status.value?.problem) showProblem(status.value.problem)
      // Once the robot drives again, why it last stopped is past.
      else if (codeBefore && status.value?.source) dismissCodes([codeBefore])
    },
  )

  return { status, hasArm, hasWheels, isCleared, mayDrive, start, release }
})
