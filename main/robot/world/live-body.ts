import { setTimeout as sleep } from 'node:timers/promises'
import type { DriveCommand } from '../../../core/acorn/command/solve'
import { sonarsAmong } from '../../../core/acorn/command/guard'
import { channelMismatch } from '../../../core/acorn/instances/inputs'
import { usedRecipe } from '../../../core/acorn/instances/runner'
import type { StoredConcept } from '../../../core/api/concepts'
import type { Senses } from '../../../core/childlike/robot/observer'
import type { Body, Guard } from '../../../core/childlike/robot/robot-world'
import { OaklingError, type Problem } from '../../../core/errors'
import { median } from '../../../core/statistics'
import type { ApiContext } from '../../api/context'
import { conceptsHoldingNow } from '../../lanes/live-lanes'
import type { Lease } from '../driving/lease'
import { refusal } from '../driving/problems'
import { readingsSince } from '../perform/fresh-readings'

export type RobotParts = Pick<ApiContext, 'pilot' | 'robot' | 'live'>

const WATCH_INTERVAL_MS = 20
/** Readings that were on their way when the robot stopped have arrived by then. */
const SETTLE_MS = 80
const SILENCE_MS = 1000

const ended = ({ code, message, remedy }: Problem): OaklingError => new OaklingError(code, message, remedy)
const runEnded = (cause: string): OaklingError =>
  new OaklingError('run-ended', cause, 'What was learned is kept. Start the run again when it is safe.')

/** The connected robot, driven through the pilot, one lease an action. */
export class LiveBody implements Body {
  readonly keys = new Set<string>()
  /** The pilot's `stopCount` when a person asked for this run. Without it nothing moves. */
  permit: number | undefined
  sessionId: string | undefined
  concepts: StoredConcept[] = []
  private lease: Lease | undefined
  private isClosed = false

  constructor(
    private readonly parts: RobotParts,
    private readonly options: { label: string; pauseS: number },
  ) {}

  scatter(seed: number): void {
    this.parts.robot.scatter(seed)
  }

  async sense(): Promise<Senses> {
    const { live } = this.parts
    const fromRow = live.signals().time.rowCount
    const startMs = performance.now()
    await this.watch(() => performance.now() - startMs >= SETTLE_MS && live.signals().time.rowCount > fromRow)
    const signals = live.signals()
    for (const { concept } of this.concepts) {
      const mismatch = channelMismatch(usedRecipe(concept), signals.channels, 'The robot')
      if (mismatch) throw mismatch
    }
    const recentRow = signals.time.rowAt(live.state().toS - SILENCE_MS / 1000)
    const readings = new Map([...readingsSince(signals, recentRow, median), ...readingsSince(signals, fromRow, median)])
    const holding = [...conceptsHoldingNow(live, this.concepts)].filter(([, holds]) => holds).map(([name]) => name)
    return { timeS: performance.now() / 1000, holding: new Set(holding), readings, keys: new Set(this.keys) }
  }

  async drive({ speeds, durationS }: DriveCommand, isTooNear: Guard): ReturnType<Body['drive']> {
    const { pilot, live } = this.parts
    if (this.permit === undefined) throw runEnded('Nobody asked the robot to move.')
    this.check()
    this.keys.clear()
    const startS = live.state().toS
    let nextRow = live.signals().time.rowAt(startS - SETTLE_MS / 1000)
    const seesObstacle = (): boolean => {
      const signals = live.signals()
      const readings = readingsSince(signals, nextRow, (values) => Math.min(...values.filter((value) => value >= 0)))
      nextRow = signals.time.rowCount
      return isTooNear(signals.channels, readings)
    }
    let wasCut = seesObstacle()
    const motion = wasCut ? [] : [{ untilS: durationS, speeds }]
    const source = { kind: 'agent', label: this.options.label } as const
    const lease = (this.lease = pilot.take(source, [...motion, { untilS: Infinity, speeds: null }]))
    try {
      const endMs = performance.now() + durationS * 1000
      await this.watch(() => (wasCut ||= seesObstacle()) || performance.now() >= endMs)
      lease.steer(null)
      const lookMs = performance.now() + this.options.pauseS * 1000
      await this.watch(() => performance.now() >= lookMs)
      const senses = await this.sense()
      return { senses, wasCut, span: { sessionId: this.sessionId!, startS, endS: live.state().toS } }
    } finally {
      this.lease = undefined
      lease.end()
    }
  }

  close(): void {
    this.isClosed = true
    this.lease?.end()
  }

  /** Waits for `isDone`, as long as all is well and the sonars, or else any channels, are heard. */
  private async watch(isDone: () => boolean): Promise<void> {
    const { live } = this.parts
    let [nextRow, heardAtMs] = [live.signals().time.rowCount, performance.now()]
    for (this.check(); !isDone(); this.check()) {
      await sleep(WATCH_INTERVAL_MS)
      const signals = live.signals()
      const sonars = sonarsAmong(signals.channels)
      const heard = [...readingsSince(signals, nextRow, median).keys()]
      nextRow = signals.time.rowCount
      if (heard.some((name) => sonars.size === 0 || sonars.has(name))) heardAtMs = performance.now()
      if (performance.now() - heardAtMs > SILENCE_MS) throw runEnded('The robot’s readings stopped coming.')
    }
  }

  /** Renews the lease, or throws why the run is over. */
  private check(): void {
    const { pilot, robot } = this.parts
    if (this.isClosed) throw new OaklingError('world-closed', 'The world has been closed.')
    if (!robot.link.isConnected) {
      throw this.permit === undefined ? refusal('not-connected') : runEnded('The link to the robot was lost.')
    }
    if (this.permit === undefined) return
    if (pilot.stopCount !== this.permit) throw runEnded(pilot.isLatched ? 'STOP ended the run.' : 'The run was halted.')
    if (robot.link.status().recording?.sessionId !== this.sessionId) throw runEnded('The run’s recording has ended.')
    if (!this.lease?.renew()) return
    const { problem } = pilot.status()
    throw problem ? ended(problem) : runEnded('Something else took the wheels.')
  }
}
