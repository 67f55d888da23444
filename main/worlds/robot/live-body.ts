import { setTimeout as sleep } from 'node:timers/promises'
import type { Behaviour } from '../../../core/behaviours/behaviour'
import type { Robot } from '../../../core/behaviours/on-robot'
import { type WheelOf, wheelsOn } from '../../../core/concepts/demonstrations'
import { OaklingError, type Problem } from '../../../core/errors'
import type { DriveCommand } from '../../../core/perform/solve'
import { fasterWheelCmPerS, slowedTo } from '../../../core/robot/driving'
import { type GuardRules, SILENCE_S, TOO_NEAR } from '../../../core/robot/guard'
import { guessChassis } from '../../../core/robot/guess-chassis'
import { median } from '../../../core/statistics'
import { STILL, type WheelSpeeds } from '../../../core/wire/wheel-speeds'
import type { Senses } from '../../../core/worlds/robot/observer'
import { BLOCKED_AFTER_S, type Body, type Motion } from '../../../core/worlds/robot/robot-world'
import type { RobotSetup } from '../../../core/worlds/robot/setup'
import { readingsSince } from '../../perform/fresh-readings'
import { guardedBy } from '../../robot/driving/chassis'
import type { Lease } from '../../robot/driving/lease'
import { refuse, refusal } from '../../robot/driving/problems'
import { SensorWatchdog } from '../../robot/driving/sensor-watchdog'
import { isRecording, type RobotParts } from '../../robot/robot-parts'
import { Following } from './following'
import { holdingNow, type Sight } from './sight'

/** Readings that were on their way when the robot stopped have arrived by then. */
const SETTLE_MS = 80
const LOOK_MS = 20
const UNGUARDED = { chassis: guessChassis([]), reactionS: 0 }

const runEnded = (cause: string): OaklingError =>
  new OaklingError('run-ended', cause, 'What was learned is kept. Start the run again when it is safe.')

/** The connected robot, driven through the pilot: one lease a command, or one for a row of behaviours. */
export class LiveBody implements Body {
  readonly keys = new Set<string>()
  /** The pilot's `stopCount` when a person asked for this run. Without it nothing moves. */
  permit: number | undefined
  sessionId: string | undefined
  sight: Sight = { concepts: [], watched: new Map() }
  /** Whether another step follows this one unasked, so that a behaviour may drive on while the agent chooses. */
  goesOn = false
  isScattered = false
  private following: Following | undefined
  private lease: Lease | undefined
  private isClosed = false
  private guarding = UNGUARDED

  constructor(
    private readonly parts: RobotParts,
    private readonly label: string,
    public setup: RobotSetup,
  ) {}

  get wheelOf(): WheelOf {
    return wheelsOn(this.guarding.chassis, this.parts.live.state().channels)
  }

  get described(): Robot {
    const { live } = this.parts
    return { channels: live.state().channels, drivenDevice: live.drivenDevice, chassis: this.guarding.chassis }
  }

  /** Waits for readings, from which the chassis may have to be guessed. Call it before all else. */
  async learnChassis(): Promise<void> {
    const { stations, live, dataDir } = this.parts
    this.guarding = UNGUARDED
    await this.watch(this.newWatchdog(), STILL, () => live.hasRobotRowsFrom(0))
    this.guarding = await guardedBy(stations, dataDir)
  }

  scatter(seed: number): void {
    if (this.isScattered) this.parts.stations.simulator.scatter(seed)
  }

  async sense(): Promise<Senses> {
    const { live } = this.parts
    const fromRow = live.signals().time.rowCount
    const startMs = performance.now()
    await this.watch(
      this.newWatchdog(),
      STILL,
      () => performance.now() - startMs >= SETTLE_MS && live.hasRobotRowsFrom(fromRow),
    )
    return this.senses(fromRow)
  }

  /** A command that is too fast for this robot takes the same path in more time. */
  async drive(command: DriveCommand): Promise<Motion> {
    const { pilot, live } = this.parts
    const speeds = slowedTo(pilot.topSpeedCmPerS, command.speeds)
    const durationS = command.durationS * Math.max(1, fasterWheelCmPerS(command.speeds) / pilot.topSpeedCmPerS)
    this.rest()
    this.beginAction()
    const watchdog = this.newWatchdog()
    let wasCut = this.isCut(await watchdog.clearance(speeds))
    this.check()
    const startS = live.state().toS
    const motion = wasCut ? [] : [{ untilS: durationS, speeds }]
    const source = { kind: 'agent', label: this.label } as const
    const lease = (this.lease = pilot.take(source, [...motion, { untilS: Infinity, speeds: null }]))
    try {
      const endMs = performance.now() + durationS * 1000
      wasCut ||= await this.watch(watchdog, speeds, () => performance.now() >= endMs)
      lease.steer(null)
      const lookMs = performance.now() + this.setup.pauseS * 1000
      await this.watch(watchdog, STILL, () => performance.now() >= lookMs)
      const senses = await this.sense()
      return { senses, wasCut, span: { sessionId: this.sessionId!, startS, endS: live.state().toS } }
    } finally {
      this.lease = undefined
      lease.end()
    }
  }

  async follow(behaviour: Behaviour, isOver: (senses: Senses) => boolean): Promise<Motion> {
    const { parts, label, sessionId } = this
    this.beginAction()
    const behaviours = this.setup.behaviours.map((each) => each.behaviour)
    const setup = { label, sessionId: sessionId!, behaviours, robot: this.described, rules: this.rules }
    const following = (this.following ??= new Following(parts, setup))
    const startS = parts.live.state().toS
    try {
      for (;;) {
        following.choose(behaviour)
        await sleep(LOOK_MS)
        this.check()
        const { end, heldSinceMs = Infinity } = following
        if (end !== undefined && end?.code !== TOO_NEAR) refuse(end ?? runEnded('The run was halted.'))
        const wasCut = end !== undefined || performance.now() - heldSinceMs > 1000 * BLOCKED_AFTER_S
        const senses = this.senses(Infinity)
        if (!wasCut && !isOver(senses)) continue
        if (wasCut || !this.goesOn) this.rest()
        return { senses, wasCut, span: { sessionId: sessionId!, startS, endS: parts.live.state().toS } }
      }
    } catch (error) {
      this.rest()
      throw error
    }
  }

  /** Stops a behaviour that drives on between two steps, and gives up the wheels. */
  rest(): void {
    this.following?.stop()
    this.following = undefined
  }

  close(): void {
    this.isClosed = true
    this.lease?.end()
    this.rest()
  }

  private get rules(): GuardRules {
    return { ...this.guarding, limitCm: this.setup.nearLimitCm, allowsEscape: true }
  }

  private newWatchdog(): SensorWatchdog {
    return new SensorWatchdog(this.parts.live, this.rules)
  }

  private beginAction(): void {
    if (this.permit === undefined) throw runEnded('The robot did not move, because no run was started.')
    this.check()
    this.keys.clear()
  }

  /** Each channel's median since `steadyRow`, or else its latest reading that is not too old. */
  private senses(steadyRow: number): Senses {
    const { live } = this.parts
    const signals = live.signals()
    const latest = readingsSince(signals, signals.time.rowAt(live.state().toS - SILENCE_S), (values) => values.at(-1)!)
    const steady = steadyRow < signals.time.rowCount ? readingsSince(signals, steadyRow, median) : []
    const readings = new Map([...latest, ...steady])
    return {
      timeS: performance.now() / 1000,
      holding: holdingNow(live, this.sight),
      readings,
      keys: new Set(this.keys),
    }
  }

  /** Waits for `isDone` while all is well. True where an obstacle came first. */
  private async watch(watchdog: SensorWatchdog, speeds: WheelSpeeds, isDone: () => boolean): Promise<boolean> {
    const hazard = await watchdog.watch(speeds, () => {
      this.check()
      return isDone()
    })
    return this.isCut(hazard)
  }

  /** An obstacle ends the action, and any other hazard the run. */
  private isCut(hazard: Problem | null): boolean {
    if (!hazard || hazard.code === TOO_NEAR) return hazard !== null
    this.check()
    throw new OaklingError('run-ended', hazard.message, `${hazard.remedy} What was learned is kept.`)
  }

  /** Renews the lease, or throws why the run is over. */
  private check(): void {
    const { pilot, stations } = this.parts
    if (this.isClosed) throw new OaklingError('world-closed', 'The world has been closed.')
    if (!stations.isConnected) {
      throw this.permit === undefined ? refusal('not-connected') : runEnded('The connection to the robot was lost.')
    }
    if (this.permit === undefined) return
    if (pilot.stopCount !== this.permit) throw runEnded(pilot.isLatched ? 'STOP ended the run.' : 'The run was halted.')
    if (!isRecording(this.parts, this.sessionId!)) throw runEnded('The run’s recording has ended.')
    if (!this.lease?.renew()) return
    refuse(pilot.status().problem ?? runEnded('Another control took over driving the robot.'))
  }
}
