import { shallowRef, type ShallowRef } from 'vue'
import { type Problem, toProblem } from '../../core/errors'

/** For a dialog, which would cover a notice: `attempt` keeps why its work was refused, to show in place. */
export function useRefusal(): {
  refusal: ShallowRef<Problem | null>
  attempt(work: () => Promise<void>): Promise<void>
} {
  const refusal = shallowRef<Problem | null>(null)
  async function attempt(work: () => Promise<void>): Promise<void> {
    refusal.value = null
    try {
      await work()
    } catch (error) {
      refusal.value = toProblem(error)
    }
  }
  return { refusal, attempt }
}
