import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { OaklingError } from '../../core/errors'
import { useRobot } from '../record/robot-store'
import { call, onEvent } from '../ui/api'
import { useNavigation } from '../ui/navigation'

export const useWelcome = defineStore('welcome', () => {
  const navigation = useNavigation()
  const robot = useRobot()
  /** Shows the welcome although a robot is connected. */
  const isAskedFor = shallowRef(false)
  /** The practice lab of the tour that is under way. */
  const tourLabPath = shallowRef<string | null>(null)

  async function startTour(): Promise<void> {
    if (robot.isConnected && !robot.isSimulated) {
      throw new OaklingError('real-robot', 'The tour is for the simulated robot.', 'Disconnect this robot first.')
    }
    await call('lab.openPractice')
    tourLabPath.value = (await call('lab.info')).path
    isAskedFor.value = false
    navigation.workspace = 'record'
  }

  onEvent('menu.command', ({ command }) => {
    if (command === 'tour') void startTour()
    if (command !== 'welcome') return
    navigation.workspace = 'record'
    isAskedFor.value = true
  })
  onEvent('lab.opened', ({ path }) => {
    if (path !== tourLabPath.value) tourLabPath.value = null
  })
  watch([() => robot.isConnected, () => navigation.workspace !== 'record'], ([, isAway], [wasConnected]) => {
    if (isAway || wasConnected !== robot.isConnected) isAskedFor.value = false
  })

  return { isAskedFor, tourLabPath, startTour }
})
