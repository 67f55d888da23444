import type { robotCalls } from '../../core/api/robot'
import { OaklingError } from '../../core/errors'
import { RobotLink } from '../robot/link'
import { listPorts } from '../robot/ports'
import { SerialSource } from '../robot/serial-source'
import type { ApiContext, Handlers } from './context'

export function robotHandlers(context: ApiContext): Handlers<typeof robotCalls> {
  const noSimulator = (): never => {
    throw new OaklingError('no-simulator', 'This build has no simulator.')
  }
  const link = new RobotLink(
    (target) => (target.kind === 'serial' ? SerialSource.open(target.path, target.baud) : noSimulator()),
    context.live,
  )
  link.on('status', (status) => context.emit('robot.status', status))
  context.onClose(() => link.disconnect())

  return {
    'robot.ports': listPorts,
    'robot.status': () => link.status(),
    'robot.connect': (target) => link.connect(target),
    'robot.disconnect': () => link.disconnect(),
    'robot.startRecording': ({ name }) => link.startRecording(context.lab, name),
    'robot.stopRecording': () => link.stopRecording(),
    'robot.drive': (speeds) => link.drive(speeds),
    'robot.circle': noSimulator,
    'robot.stop': () => link.stop(),
  }
}
