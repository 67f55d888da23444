import type { simulatorCalls } from '../../core/api/simulator'
import type { ApiContext, Handlers } from './context'

export function simulatorHandlers({ robot }: ApiContext): Handlers<typeof simulatorCalls> {
  return {
    'simulator.view': () => robot.view(),
    'simulator.setRoom': (room) => robot.setRoom(room),
    'simulator.setCharger': ({ hasCharger }) => robot.setCharger(hasCharger),
    'simulator.setSonars': ({ hasRealSonars }) => robot.setSonars(hasRealSonars),
  }
}
