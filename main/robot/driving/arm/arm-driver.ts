import { OaklingError, type Problem, toProblem } from '../../../../core/errors'
import { ArmJoint } from '../../../../core/robot/arm/joint'
import type { ArmPath } from '../../../../core/robot/arm/path'
import { type BusGuest, type GuestRequest, ServoCodec } from '../../../../core/wire/servos/servo-codec'
import { listed } from '../../../../core/wording'
import type { Wire } from '../driver'
import { NO_ANSWER, refusal } from '../problems'
import { type Arm, goLimp, hold, replay, type Script } from './arm-scripts'

/** A port that has let no round begin for this long is blocked. */
const BLOCKED_MS = 3000

interface Task {
  kind: 'replay' | 'hold' | 'limp'
  script: Script
  awaitsRound: boolean
  resumedAtMs: number
  onEnd?: (problem?: Problem) => void
}

/** Moves one connection's arm, by running one script at a time between the codec's rounds. */
export class ArmDriver implements BusGuest {
  /** How the last replay ended by itself. */
  outcome: 'finished' | Problem | undefined
  private readonly arm: Arm
  private task: Task | undefined

  constructor(
    private readonly wire: Wire,
    { bus, joints }: ServoCodec,
  ) {
    this.arm = {
      bus,
      joints: joints.map(({ id, name }) => new ArmJoint(bus, id, name)),
      isMoving: false,
      isStiff: false,
    }
  }

  get isBusy(): boolean {
    return this.task !== undefined
  }

  get isStiff(): boolean {
    return this.arm.isStiff
  }

  /** Throws where the path is of other joints than this arm's. */
  checkJoints({ protocol, joints }: ArmPath): void {
    const own = this.arm.joints.map(({ name }) => name)
    const isSameBus = this.wire.station?.decoding.device?.servos?.protocol === protocol
    if (isSameBus && own.length === joints.length && own.every((name) => joints.includes(name))) return
    const message = `The session was recorded with ${protocol} servos called ${listed(joints)}, but this arm ${isSameBus ? `has ${listed(own)}` : 'has a different type of servo'}.`
    throw new OaklingError('other-arm', message, 'Connect the arm that it was recorded on, or one like it.')
  }

  replay(path: ArmPath, topDegPerS: number, onFirstPose: () => void): void {
    const { arm } = this
    for (const joint of arm.joints) joint.missedRounds = Math.max(1, joint.missedRounds)
    const anglesDeg = arm.joints.map(({ name }) => path.anglesDeg[path.joints.indexOf(name)])
    this.run('replay', replay(arm, anglesDeg, topDegPerS, onFirstPose), (problem) => {
      this.outcome = problem ?? 'finished'
      this.hold()
    })
  }

  /** Ends a replay. An arm that was not set moving is sent nothing, since a goal could stiffen it in someone's hand. */
  hold(): void {
    if (this.task?.kind === 'replay') this.task = undefined
    if (!this.arm.isMoving) return
    this.arm.isMoving = false
    this.run('hold', hold(this.arm))
  }

  goLimp(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.run('limp', goLimp(this.arm), (problem) =>
        problem ? reject(new OaklingError(problem.code, problem.message, problem.remedy)) : resolve(),
      )
    })
  }

  /** Call it often while busy. It finds the new codec that a recording begins with, and sends without waiting for a read. */
  tick(): void {
    const { station } = this.wire
    if (!this.task || !(station?.codec instanceof ServoCodec)) return
    if (performance.now() - this.task.resumedAtMs > BLOCKED_MS) return this.end(NO_ANSWER)
    station.codec.guest = this
    const request = !station.source.isSending && station.codec.takeGuestRequest(station.nowS)
    if (request) station.sendUrgent(request)
  }

  /** The port is closing or gone. A hold goes out even in mid-round, where at worst it is garbled and so ignored. */
  release(): void {
    const request = this.task?.kind === 'hold' && this.task.script.next().value
    if (request instanceof Uint8Array) this.wire.station?.sendUrgent(request)
    this.end(toProblem(refusal('not-connected')))
  }

  takeRequest(): GuestRequest | undefined {
    const { task } = this
    if (!task || task.awaitsRound) return undefined
    task.resumedAtMs = performance.now()
    try {
      const { done, value } = task.script.next()
      if (done) this.end()
      else if (value !== 'round') return value
      else task.awaitsRound = true
    } catch (error) {
      this.end(toProblem(error))
    }
    // A replay that has ended is followed by its hold at once.
    return this.takeRequest()
  }

  noteRound(): void {
    if (this.task) this.task.awaitsRound = false
    for (const joint of this.arm.joints) joint.missedRounds++
  }

  noteReply(id: number, registers: Record<string, number>, error: number): void {
    const joint = this.arm.joints.find((each) => each.id === id)!
    Object.assign(joint.registers, registers)
    joint.error = error
    if ('position' in registers) joint.missedRounds = 0
  }

  private run(kind: Task['kind'], script: Script, onEnd?: Task['onEnd']): void {
    if (this.task?.kind === 'limp') this.end(toProblem(refusal('wheels-taken')))
    this.task = { kind, script, awaitsRound: false, resumedAtMs: performance.now(), onEnd }
  }

  private end(problem?: Problem): void {
    const { task } = this
    this.task = undefined
    task?.onEnd?.(problem)
  }
}
