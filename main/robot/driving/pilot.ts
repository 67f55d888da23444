import { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { OaklingError, type Problem } from '../../../core/errors'
import {
  CHECK_SILENCE_S,
  defaultCommands,
  type DriveSource,
  type DrivingStatus,
  type EndedMotion,
  type LeaseEnd,
  MAX_WHEEL_SPEED_CM_PER_S,
  slowedTo,
} from '../../../core/robot/driving'
import type { ArmPath } from '../../../core/robot/arm/path'
import type { RobotProfile } from '../../../core/robot/profile'
import type { RobotStatus } from '../../../core/robot/status'
import type { Decoding } from '../../../core/wire/codec'
import { type Drive, topSpeedCmPerS } from '../../../core/wire/description/drive'
import { faultOfTemplates } from '../../../core/wire/lines/drive-templates'
import { WATCHDOG_MS } from '../../../core/wire/lines/protocol'
import { ServoCodec } from '../../../core/wire/servos/servo-codec'
import type { BoardIdentity } from '../sources/byte-source'
import type { Stations } from '../stations'
import { ArmDriver } from './arm/arm-driver'
import { DescribedDriver } from './described-driver'
import type { Driver } from './driver'
import { checkSpeeds, Lease, type Step } from './lease'
import { NO_ANSWER, NOT_RENEWED, refusal } from './problems'
import { ProtocolDriver } from './protocol-driver'
import { TemplateDriver } from './template-driver'
import type { WheelsLiftedChecks } from './wheels-lifted-checks'

const TICK_MS = 10
const CHECK_SPEEDS = { leftCmPerS: 20, rightCmPerS: 20 }
const CHECK_DURATION_S = 0.8

/** The only way to the wheels, or to an arm's joints. One source drives at a time, under a lease, and STOP overrules them all. */
export class Pilot extends EventEmitter<{ status: [DrivingStatus] }> {
  isLatched = false
  lease: Lease | undefined
  /** Rises with every STOP and halt. A source that waits before it takes the wheels gives up if this has changed. */
  stopCount = 0
  private driver: Driver | undefined
  private arm: ArmDriver | undefined
  /** The description that the driver or the arm was made for. */
  private drivenAs: Decoding['device']
  private isMoving = false
  /** The robot that went away after we had commanded it. */
  private owedStop: { driver: Driver; robot: unknown } | undefined
  private checked: { profile: RobotProfile; board: BoardIdentity } | undefined
  private lastMotion: EndedMotion | null = null
  private problem: Problem | null = null
  private ticker: NodeJS.Timeout | undefined
  private announced: DrivingStatus | undefined

  constructor(
    private readonly stations: Stations,
    private readonly checks: WheelsLiftedChecks,
  ) {
    super()
    stations.on('ack', (number) => this.driver?.acknowledge?.(number))
    stations.on('status', () => {
      // A description that was changed during a recording comes into force as that ends.
      const device = stations.station?.decoding.device
      if (stations.isConnected && (this.driver ?? this.arm) && !isDeepStrictEqual(device, this.drivenAs))
        this.releaseDriver('halted')
      this.announce()
    })
    stations.on('closing', () => this.releaseDriver('halted'))
    stations.on('lost', () => {
      if (this.driver) this.owedStop = { driver: this.driver, robot: this.robotIdentity() }
      this.releaseDriver('lost')
    })
    stations.on('opened', ({ isReconnect }) => {
      const { owedStop } = this
      this.owedStop = undefined
      this.problem = null
      if (!owedStop || !(isReconnect || isDeepStrictEqual(owedStop.robot, this.robotIdentity()))) return
      this.driver = owedStop.driver
      this.stopWheels()
    })
  }

  get isStopping(): boolean {
    return this.driver?.isStopping ?? (this.arm?.isBusy === true && !this.lease)
  }

  get topSpeedCmPerS(): number {
    const { described } = this
    return Math.min(MAX_WHEEL_SPEED_CM_PER_S, described ? topSpeedCmPerS(described) : Infinity)
  }

  status(): DrivingStatus {
    const commands = this.stations.profile?.commands ?? []
    return {
      ability: this.ability(),
      topSpeedCmPerS: this.topSpeedCmPerS,
      isLatched: this.isLatched,
      isArmStiff: this.arm?.isStiff ?? false,
      isStopUnanswered: this.isStopping && (this.driver?.unansweredMs ?? 0) > WATCHDOG_MS,
      source: this.lease?.source ?? null,
      commands: commands.length > 0 ? commands : defaultCommands(this.topSpeedCmPerS),
      lastMotion: this.lastMotion,
      problem: this.problem,
    }
  }

  /** Throws what `take` would, for a source that has something to prepare first. */
  checkMayTake(source: DriveSource, steps: Step[] = []): void {
    const ability = this.ability()
    const templates = this.stations.profile?.driving
    const fault = templates && !this.described && faultOfTemplates(templates)
    if (this.isLatched) throw refusal('latched')
    if ((source.kind === 'arm') !== (ability === 'arm')) throw refusal(ability === 'arm' ? 'no-wheels' : 'no-arm')
    if (ability === 'none' && this.stations.isConnected && this.described) throw refusal('unanswered')
    if (ability === 'none' && this.stations.status().isDrivingDeferred) throw refusal('deferred')
    if (ability === 'none') throw refusal(this.stations.isConnected ? 'cannot-drive' : 'not-connected')
    if (fault) throw new OaklingError('bad-templates', fault, 'Correct it in the robot’s profile.')
    if (source.kind !== 'check' && (ability === 'unchecked' || ability === 'runs-on')) throw refusal(ability)
    if (source.kind === 'agent' && this.lease) throw refusal('wheels-taken')
    // Keys ask for a direction more than a speed, and are slowed to the robot's limit.
    checkSpeeds(steps, source.kind === 'keys' ? undefined : this.topSpeedCmPerS)
  }

  /** Takes the wheels from whoever has them, which an agent may not. Without steps the robot stands until steered. */
  take(source: DriveSource, steps: Step[] = [{ untilS: Infinity, speeds: null }]): Lease {
    this.checkMayTake(source, steps)
    this.lease?.end('replaced')
    this.problem = null
    this.driver?.begin?.()
    const began = this.stations.status().recording
    const lease: Lease = (this.lease = new Lease(source, steps, () => {
      if (lease.endReason) this.lastMotion = { source, end: lease.endReason, recorded: this.recordedSince(began) }
      this.tick()
    }))
    this.tick()
    return lease
  }

  checkMayTakeArm(source: DriveSource, path: ArmPath): void {
    this.checkMayTake(source)
    this.ownArm().checkJoints(path)
  }

  /** The lease is renewed as for a motion of a set length, and ends with the path. */
  takeArm(source: DriveSource, path: ArmPath, topDegPerS: number, onFirstPose: () => void): Lease {
    this.checkMayTakeArm(source, path)
    this.lease?.end('replaced')
    this.ownArm().outcome = undefined
    const lease = this.take(source, [{ untilS: Number.MAX_VALUE, speeds: null }])
    this.ownArm().replay(path, topDegPerS, onFirstPose)
    return lease
  }

  /** Only ever for a person's own action, since the arm falls. STOP does not forbid it: someone may be pinned. */
  async goLimp(): Promise<void> {
    if (this.ability() !== 'arm') throw refusal('no-arm')
    this.halt()
    const limp = this.ownArm().goLimp()
    this.tick()
    await limp.finally(() => this.announce())
  }

  /** Sends one drive line, then nothing for `CHECK_SILENCE_S`, then the stop line. */
  startCheck(): Lease {
    const source: DriveSource = { kind: 'check', label: 'Stop test' }
    this.checkMayTake(source)
    const driver = this.ownDriver()
    const { profile, board } = this.stations
    if (!profile || !board || !(driver instanceof TemplateDriver)) throw refusal('no-check-needed')
    this.checked = undefined
    const lease = this.take(source, [{ untilS: CHECK_SILENCE_S, speeds: null }])
    this.isMoving = driver.driveOnce(CHECK_SPEEDS, CHECK_DURATION_S)
    if (!this.isMoving) lease.end('lost')
    void lease.ended.then((reason) => (this.checked = reason === 'finished' ? { profile, board } : undefined))
    return lease
  }

  async answerCheck(stopsOnSilence: boolean): Promise<void> {
    const { checked } = this
    if (!checked) throw refusal('check-unfinished')
    this.checked = undefined
    await this.checks.remember(checked.profile, checked.board, stopsOnSilence).finally(() => this.announce())
  }

  /** Never waits and never fails. A board that we only listen to is sent nothing. */
  stop(): void {
    this.isLatched = true
    this.stopCount++
    if (this.understandsStop()) this.isMoving = true
    this.lease?.end('stopped')
    this.tick()
  }

  /** Ends whatever motion there is, without latching. */
  halt(): void {
    this.stopCount++
    this.lease?.end('halted')
  }

  /** For a quit: nothing may start while the rest shuts down. It gives the robot time to take its stop. */
  async close(): Promise<void> {
    this.isLatched = true
    this.halt()
    for (let waitedMs = 0; this.isStopping && waitedMs < WATCHDOG_MS; waitedMs += TICK_MS) await sleep(TICK_MS)
  }

  /** Only ever for a person's own action. Nothing resumes. */
  rearm(): void {
    this.isLatched = false
    this.announce()
  }

  /** As the codec in force has it, which reads the commands back. A recording keeps its codec. */
  private get described(): Drive | undefined {
    return this.stations.station?.decoding.device?.drive
  }

  private ability(): DrivingStatus['ability'] {
    const { isConnected, profile, board, station } = this.stations
    if (!isConnected) return 'none'
    if (station?.codec instanceof ServoCodec) return station.codec.hasAnswered ? 'arm' : 'none'
    if (this.described) return station?.codec.hasAnswered ? 'described' : 'none'
    if (!profile?.driving || !board) return station?.codec.speaksProtocol ? 'protocol' : 'none'
    const stopsOnSilence = this.checks.stopsOnSilence(profile, board)
    if (stopsOnSilence === undefined) return 'unchecked'
    return stopsOnSilence ? 'stops-on-silence' : 'runs-on'
  }

  /** A stop line could mean anything to another board, so it goes only to one that a person has tied to the profile. */
  private understandsStop(): boolean {
    const ability = this.ability()
    if (ability === 'arm') return false
    if (ability !== 'unchecked')
      return ability !== 'none' || (this.stations.isConnected && this.driver?.runsOn === true)
    const { profile, board, station } = this.stations
    return profile?.port === board?.path || station?.hasSentLine || this.driver !== undefined
  }

  private recordedSince(began: RobotStatus['recording']): EndedMotion['recorded'] {
    const now = this.stations.status().recording
    if (!began || began.sessionId !== now?.sessionId) return null
    return { sessionId: now.sessionId, startS: began.durationS, endS: now.durationS }
  }

  private robotIdentity(): unknown {
    return [this.stations.status().target, this.stations.profile]
  }

  private ownDriver(): Driver {
    if (this.driver) return this.driver
    const { target } = this.stations.status()
    const templates = this.stations.profile?.driving
    const { stations, described } = this
    this.drivenAs = stations.station?.decoding.device
    if (target?.kind === 'serial' && described) this.driver = new DescribedDriver(stations, described, target.baud)
    else if (target?.kind === 'serial' && templates) this.driver = new TemplateDriver(stations, templates, target.baud)
    return (this.driver ??= new ProtocolDriver(stations))
  }

  private ownArm(): ArmDriver {
    if (this.arm) return this.arm
    const { codec, decoding } = this.stations.station!
    this.drivenAs = decoding.device
    return (this.arm = new ArmDriver(this.stations, codec as ServoCodec))
  }

  /** An arm is owed nothing after an unplug. It holds its last goal, or has lost power and must not be stiffened. */
  private releaseDriver(reason: LeaseEnd): void {
    this.stopCount++
    // A line from the console may have set it going.
    const mayRunOn = this.driver?.runsOn ?? (this.ability() === 'described' && this.stations.station?.hasSentLine)
    if (reason === 'lost') this.isMoving = false
    else if (!this.isMoving && (this.driver?.isStopping || mayRunOn)) this.stopWheels()
    this.lease?.end(reason)
    this.arm?.release()
    this.driver = this.arm = undefined
    this.tick()
  }

  private stopWheels(): void {
    this.isMoving = false
    this.ownDriver().stop()
    this.ticker ??= setInterval(() => this.tick(), TICK_MS)
  }

  /** Also runs at once whenever a lease changes, so nothing waits for the timer. */
  private tick(): void {
    const setpoint = this.lease?.advance()
    if (this.lease?.endReason === 'expired') this.problem = NOT_RENEWED
    if (!setpoint) this.lease = undefined
    const outcome = setpoint && (this.arm ?? this.driver)?.outcome
    if (outcome === 'finished') return this.lease?.end(outcome)
    if (outcome) {
      this.problem = outcome
      return this.lease?.end('halted')
    }
    if (!setpoint) this.arm?.hold()
    this.arm?.tick()
    if (setpoint?.speeds) {
      const driver = this.ownDriver()
      if (driver.unansweredMs > WATCHDOG_MS) {
        this.problem = NO_ANSWER
        return this.lease?.end('lost')
      }
      this.isMoving = true
      driver.drive(slowedTo(this.topSpeedCmPerS, setpoint.speeds), setpoint.remainingS)
    } else if (this.isMoving && this.lease?.source.kind !== 'check') this.stopWheels()
    else this.driver?.repeatStop()

    if (this.lease || this.isStopping) this.ticker ??= setInterval(() => this.tick(), TICK_MS)
    else {
      clearInterval(this.ticker)
      this.ticker = undefined
    }
    this.announce()
  }

  private announce(): void {
    const status = this.status()
    if (isDeepStrictEqual(status, this.announced)) return
    this.announced = status
    this.emit('status', status)
  }
}
