import { useEventListener, useIntervalFn } from '@vueuse/core'
import { onScopeDispose, reactive, watch } from 'vue'
import { DRIVE_LEASE_MS } from '../../core/api/robot'
import { call } from '../ui/api'
import { useKeys } from '../ui/keys'
import { reportProblem } from '../ui/notices'
import { useRobot } from './robot-store'

const FORWARD_CM_PER_S = 50
const TURN_CM_PER_S = 20

/** Drives while arrow keys are held. Returns the keys that are. */
export function useArrowDriving(): ReadonlySet<string> {
  const robot = useRobot()
  const held = reactive(new Set<string>())
  const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus))

  function drive(): void {
    if (held.size === 0) return
    const forward = FORWARD_CM_PER_S * axis('ArrowUp', 'ArrowDown')
    const turn = TURN_CM_PER_S * axis('ArrowLeft', 'ArrowRight')
    call('robot.drive', { leftCmPerS: forward - turn, rightCmPerS: forward + turn }).catch((error: unknown) => {
      held.clear()
      reportProblem(error)
    })
  }

  // Only a fresh press counts, so a key that is still down after STOP does not start the robot again.
  function press({ key, repeat }: KeyboardEvent): void {
    if (repeat || !robot.canDrive) return
    held.add(key)
    drive()
  }

  function releaseAll(): void {
    if (held.size === 0) return
    held.clear()
    void call('robot.stop')
  }

  useKeys({ ArrowUp: press, ArrowDown: press, ArrowLeft: press, ArrowRight: press })
  useEventListener('keyup', ({ key }) => {
    // macOS sends no key-up for other keys while Command is down.
    if (key === 'Meta' || (held.size === 1 && held.has(key))) releaseAll()
    else if (held.delete(key)) drive()
  })
  useEventListener('blur', releaseAll)
  useIntervalFn(drive, DRIVE_LEASE_MS / 3)
  watch([() => robot.stopCount, () => robot.canDrive], () => held.clear(), { flush: 'sync' })
  onScopeDispose(releaseAll)
  return held
}
