import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { OaklingError } from '../../core/errors'
import type { EndedMotion } from '../../core/robot/driving'
import { useRobot } from '../robot/robot-store'
import { call, onEvent } from '../ui/api'
import { useNavigation } from '../ui/navigation'
import { inform } from '../ui/notices'

interface TourProgress {
  stepIndex: number
  /** The whole lap that the person drove. */
  lap: EndedMotion['recorded']
}

const TOUR_START: TourProgress = { stepIndex: 0, lap: null }

export const useWelcome = defineStore('welcome', () => {
  const navigation = useNavigation()
  const robot = useRobot()
  /** Shows the welcome although a robot is connected. */
  const isAskedFor = shallowRef(false)
  /** The practice lab of the tour that is under way. */
  const tourLabPath = shallowRef<string | null>(null)
  /** It outlasts leaving the tour, and quitting. */
  const progress = useLocalStorage('tour', { ...TOUR_START })

  async function startTour(): Promise<void> {
    if (robot.isConnected && !robot.isSimulated) {
      throw new OaklingError('real-robot', 'The tour is for the simulated robot.', 'Disconnect this robot first.')
    }
    await call('lab.openPractice')
    const { lap } = progress.value
    if (lap && !(await call('sessions.list')).some(({ id }) => id === lap.sessionId)) progress.value = { ...TOUR_START }
    tourLabPath.value = (await call('lab.info')).path
    isAskedFor.value = false
    navigation.workspace = 'record'
  }

  function leaveTour(): void {
    tourLabPath.value = null
    inform('The practice lab is still open.', 'Before you record your own work, press “Back to…” at the bottom left.')
  }

  function finishTour(): void {
    leaveTour()
    progress.value = { ...TOUR_START }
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

  return { isAskedFor, tourLabPath, progress, startTour, leaveTour, finishTour }
})
