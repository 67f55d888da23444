import { computed, type ComputedRef, watch } from 'vue'
import { hasActuators, robotKey } from '../../../core/behaviours/demonstrations'
import type { Channel } from '../../../core/signals/channel'
import { useRobot } from '../../robot/robot-store'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import { useQuery } from '../../ui/use-query'

export interface KnownRobot {
  title: string
  channels: Channel[]
}

/** The robots whose channels are known: the one that is connected, and then those of the lab's sessions. */
export function useRobots(): ComputedRef<KnownRobot[]> {
  const [robot, lab] = [useRobot(), useLab()]
  const { data: live, refresh } = useQuery([], () => (robot.isConnected ? call('live.state') : null), null)
  // Its channels come with its first rows.
  watch(() => robot.status, refresh)
  return computed(() => {
    const recorded = [...Map.groupBy(lab.sessions.filter(hasActuators), robotKey).values()].map(
      ([{ name, channels }]) => ({ title: `The robot of ${name}`, channels }),
    )
    const all = live.value ? [{ title: robot.title, channels: live.value.channels }, ...recorded] : recorded
    return all
      .map(({ title, channels }) => ({ title, channels: channels.filter(({ kind }) => kind === 'number') }))
      .filter(({ channels }) => channels.some(({ role }) => role === 'actuator'))
  })
}
