import type { robotCalls } from '../../core/api/robot'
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
    context.emit('robot.status', status)
  })
  context.onClose(() => link.disconnect())

  return {
    'robot.ports': listPorts,
    'robot.status': () => link.status(),
    'robot.connect': (target) => link.connect(target),
    'robot.disconnect': () => link.disconnect(),
    'robot.startRecording': ({ name }) => link.startRecording(context.lab, name),
    'robot.stopRecording': () => link.stopRecording(),
    'simulator.view': () => robot.view(),
    'simulator.setRoom': (room) => robot.setRoom(room),
  }
}
