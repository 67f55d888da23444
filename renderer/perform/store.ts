import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, reactive, shallowRef, watch } from 'vue'
import { type Problem, toProblem } from '../../core/errors'
import { type SolvedCommand, OUT_OF_DATE, type PerformRequest } from '../../core/perform/request'
import { MAX_WHEEL_SPEED_CM_PER_S } from '../../core/robot/driving'
import { DEFAULT_NEAR_LIMIT_CM } from '../../core/robot/guard'
import { useConcepts } from '../concepts/store'
import { useDriving } from '../robot/driving/driving-store'
import { useRobot } from '../robot/robot-store'
import { call, onEvent } from '../ui/api'
import { useNavigation } from '../ui/navigation'

const REAL_TOP_SPEED_CM_PER_S = 50

function storedLimits(robotKey: () => string, topSpeedCmPerS: number): Omit<PerformRequest, 'name'> {
  return reactive({
    nearLimitCm: useLocalStorage(() => `near limit ${robotKey()}`, DEFAULT_NEAR_LIMIT_CM),
    maxSpeedCmPerS: useLocalStorage(() => `top speed ${robotKey()}`, topSpeedCmPerS),
  })
}

/** One concept on its way from being named to being driven. */
export const usePerform = defineStore('perform', () => {
  const concepts = useConcepts()
  const driving = useDriving()
  const robot = useRobot()
  const name = shallowRef('')
  const phase = shallowRef<'idle' | 'learning' | 'solving' | 'solved' | 'driving'>('idle')
  const solved = shallowRef<SolvedCommand | null>(null)
  const problem = shallowRef<Problem | null>(null)
  const note = shallowRef('')
  /** Whether the latest command was driven to its end. */
  const hasPerformed = shallowRef(false)
  // Limits chosen for the simulator must not carry over to a real robot.
  const simulatorLimits = storedLimits(() => 'simulator', MAX_WHEEL_SPEED_CM_PER_S)
  const realLimits = storedLimits(() => robot.status?.profileId ?? 'port', REAL_TOP_SPEED_CM_PER_S)
  const limits = computed(() => (robot.isSimulated ? simulatorLimits : realLimits))
  /** Rises with each change of mind, so that a late answer is dropped. */
  let turn = 0

  function reset(next: typeof phase.value = 'idle'): number {
    if (phase.value === 'driving') driving.release()
    phase.value = next
    solved.value = problem.value = null
    note.value = ''
    hasPerformed.value = false
    return ++turn
  }

  function fail(reason: Problem): void {
    reset()
    problem.value = reason
  }

  async function solve(): Promise<void> {
    const own = reset('solving')
    try {
      const answer = await call('perform.solve', { name: name.value, ...limits.value })
      if (own !== turn) return
      solved.value = answer
      phase.value = 'solved'
    } catch (error) {
      if (own === turn) fail(toProblem(error))
    }
  }

  async function confirm(): Promise<void> {
    if (phase.value !== 'solved' || !solved.value) return
    const own = turn
    phase.value = 'driving'
    note.value = ''
    try {
      const end = await driving.start({ kind: 'concept', commandId: solved.value.id }).ended
      if (own !== turn) return
      phase.value = 'idle'
      reset()
      hasPerformed.value = end === 'finished'
      const cause = end === 'lost' ? ': the connection was lost' : ''
      note.value = end === 'finished' ? `Performed ${name.value}.` : `Stopped before the end${cause}.`
    } catch (error) {
      if (own !== turn) return
      if (toProblem(error).code !== OUT_OF_DATE) return fail(toProblem(error))
      await solve()
      if (solved.value)
        note.value = 'The robot’s situation had changed, so the motion was planned again. Confirm the new plan.'
    }
  }

  async function relearnAsCommand(): Promise<void> {
    const own = reset('learning')
    concepts.changePlan(name.value, { choices: { ...concepts.entry(name.value).plan.choices, kind: 'command' } })
    await concepts.learn(name.value)
    if (own !== turn) return
    const failure = concepts.entry(name.value).problem
    return failure ? fail(failure) : solve()
  }

  onEvent('perform.cutShort', (reason) => fail({ ...reason, message: `Stopped: ${reason.message}` }))
  onEvent('lab.opened', () => reset())
  watch(
    () => robot.isConnected,
    () => reset(),
  )

  return { name, phase, solved, problem, note, hasPerformed, limits, solve, confirm, reset, relearnAsCommand }
})

/** Opens Record with the concept solved, for the person to confirm. Nothing moves yet. */
export async function openInPerform(name: string): Promise<void> {
  const perform = usePerform()
  useNavigation().workspace = 'record'
  perform.name = name
  await perform.solve()
}
