import type { robotCalls } from '../../core/api/robot'
import { OaklingError } from '../../core/errors'
import type { RobotProfile } from '../../core/robot/profile'
import { chassisOf } from '../robot/driving/chassis'
import { findProfile } from '../robot/profiles'
import { findBaud } from '../robot/sources/find-baud'
import { listPorts } from '../robot/sources/ports'
import type { ApiContext, Handlers } from './context'

export function robotHandlers(context: ApiContext): Handlers<typeof robotCalls> {
  const { stations } = context
  let allowSleep: (() => void) | undefined
  stations.on('status', (status) => {
    if (status.recording) allowSleep ??= context.desktop.keepAwake()
    else {
      allowSleep?.()
      allowSleep = undefined
    }
    context.emit('robot.status', status)
  })
  context.onClose(() => stations.disconnect())
  const profileOf = async (id?: string): Promise<RobotProfile | null> => (id ? findProfile(context.dataDir, id) : null)

  return {
    'robot.ports': listPorts,
    'robot.status': () => stations.status(),
    'robot.connect': async ({ profileId, ...target }) => stations.connect(target, await profileOf(profileId)),
    'robot.add': async ({ profileId, ...target }) => stations.add(target, await profileOf(profileId)),
    'robot.remove': ({ name }) => stations.remove(name),
    'robot.drive': ({ name }) => stations.drive(name),
    'robot.show': ({ name }) => stations.show(name),
    'robot.findBaud': async ({ path, profileId }) => {
      const profile = await profileOf(profileId)
      await stations.release(path)
      return context.jobs.track('Detecting the baud rate', (options) => findBaud(path, profile, options))
    },
    'robot.sendLine': ({ text, ending }) => {
      if (context.pilot.isLatched)
        throw new OaklingError(
          'latched',
          'The line was not sent, because STOP is on and it could move the robot.',
          'Press Release STOP first.',
        )
      stations.stationForLine().sendLine(text, ending)
    },
    'robot.chassis': () => chassisOf(stations),
    'robot.recentInput': () => stations.recentInput('shownStation'),
    'robot.disconnect': () => stations.disconnect(),
    'robot.startRecording': ({ name }) => stations.startRecording(context.lab, name),
    'robot.stopRecording': () => stations.stopRecording(),
  }
}
