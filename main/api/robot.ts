import { DRIVE_LEASE_MS, type robotCalls } from '../../core/api/robot'
import { listPorts } from '../robot/ports'
import type { ApiContext, Handlers } from './context'

export function robotHandlers(context: ApiContext): Handlers<typeof robotCalls> {
  const { robot } = context
  const { link } = robot
  let allowSleep: (() => void) | undefined
  link.on('status', (status) => {
    if (status.recording) allowSleep ??= context.desktop.keepAwake()
    else {
      allowSleep?.()
      allowSleep = undefined
    }
    context.emit('robot.status', { ...status, motion: robot.driver.motion })
  })
  context.onClose(() => link.disconnect())

  return {
    'robot.ports': listPorts,
    'robot.status': () => ({ ...link.status(), motion: robot.driver.motion }),
    'robot.connect': (target) => link.connect(target),
    'robot.disconnect': () => link.disconnect(),
    'robot.startRecording': ({ name }) => link.startRecording(context.lab, name),
    'robot.stopRecording': () => link.stopRecording(),
    'robot.drive': (speeds) => robot.driver.move('driving', speeds, DRIVE_LEASE_MS),
    'robot.circle': ({ radiusCm, lapS }) => robot.circle(radiusCm, lapS),
    'robot.stop': () => robot.driver.stop(),
    'simulator.view': () => robot.view(),
    'simulator.setRoom': (room) => robot.setRoom(room),
  }
}
