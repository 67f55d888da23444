import type { RobotStatus } from '../../core/api/robot'
import { type Command, encodeCommand, type WheelSpeeds } from '../../core/wire/protocol'

/** Several repeats fit in the board's watchdog time, so one lost line does not halt it. */
const REPEAT_MS = 100

/** Sends one connection's commands. A motion is repeated until its lease runs out, and then the robot is stopped. */
export class Driver {
  motion: RobotStatus['motion'] = 'still'
  private readonly write: (bytes: Uint8Array) => void
  private commandCount = 0
  private speeds: WheelSpeeds | undefined
  private repeat: NodeJS.Timeout | undefined
  private lease: NodeJS.Timeout | undefined

  constructor(write: (bytes: Uint8Array) => void) {
    this.write = write
  }

  /** A renewal at the same speeds only extends the lease. */
  move(motion: 'driving' | 'circling', speeds: WheelSpeeds, leaseMs: number): void {
    this.motion = motion
    clearTimeout(this.lease)
    this.lease = setTimeout(() => this.stop(), leaseMs)
    if (speeds.leftCmPerS === this.speeds?.leftCmPerS && speeds.rightCmPerS === this.speeds.rightCmPerS) return
    this.speeds = speeds
    const drive = (): void => this.send({ ...speeds, kind: 'drive' })
    clearInterval(this.repeat)
    this.repeat = setInterval(drive, REPEAT_MS)
    drive()
  }

  stop(): void {
    clearTimeout(this.lease)
    clearInterval(this.repeat)
    this.motion = 'still'
    this.speeds = undefined
    this.send({ kind: 'stop' })
  }

  send(command: Command): void {
    this.write(Buffer.from(encodeCommand({ ...command, number: this.commandCount++ })))
  }
}
