import { isDeepStrictEqual } from 'node:util'
import { HELD_S, type RunStatus } from '../../core/behaviours/run'
import { type Problem, toProblem } from '../../core/errors'
import { type DriveSource, type LeaseEnd, slowedTo } from '../../core/robot/driving'
import type { RowBatch } from '../../core/signals/batch'
import { STILL } from '../../core/wire/wheel-speeds'
import type { Lease } from '../robot/driving/lease'
import type { SensorWatchdog } from '../robot/driving/sensor-watchdog'
import { isRecording, type RobotParts } from '../robot/robot-parts'
import type { Decider, Decision, Policy } from './run-policies'

/** Where no row has come for this long, the run is judged without one. */
const IDLE_MS = 40
/** A board's rows show what the behaviour last asked for until about this long after someone took over. */
const TAKEOVER_S = 0.1

const ended = (message: string, remedy = ''): Problem => ({ code: 'run-ended', message, remedy })

export type RunProgress = Pick<RunStatus, 'state' | 'stateName' | 'isCorrecting' | 'correctionCount' | 'obstacle'>

export interface RunSetup {
  source: DriveSource
  sessionId: string
  policy: Policy
  watchdog: SensorWatchdog
  onProgress(progress: RunProgress): void
  /** Called at the first row of a correction. What it returns is called at the end. */
  onCorrection?(startS: number): (endS: number) => void
}

/** A policy at the wheels, from its making until it ends. It lends them to the keys, and to nothing else. */
export class Run {
  correctionCount = 0
  private resolve!: (problem: Problem | null) => void
  /** With the reason, unless `end` was called without one. */
  readonly ended = new Promise<Problem | null>((resolve) => (this.resolve = resolve))
  private isOver = false
  /** Its own, or that of the keys during a correction. */
  private lease!: Lease
  private decider: Decider | undefined
  private decision: Decision | undefined
  private hasDecided = false
  private waitingSinceMs = performance.now()
  private lastRow = { timeS: 0, atMs: performance.now() }
  private held: { obstacle: Problem; sinceMs: number } | undefined
  private correctingSinceS: number | undefined
  private closeCorrection: ((endS: number) => void) | undefined
  private reported: RunProgress | undefined
  private readonly timer: NodeJS.Timeout
  private readonly stopCount: number

  constructor(
    private readonly parts: RobotParts,
    private readonly setup: RunSetup,
  ) {
    this.stopCount = parts.pilot.stopCount
    this.follow(parts.pilot.take(setup.source))
    this.timer = setInterval(() => this.attempt(() => this.idle()), IDLE_MS)
    parts.live.follower = (batch): void => this.attempt(() => this.hear(batch))
    this.attempt(() => {
      this.decider = setup.policy.start({
        onDecision: (decision) => this.attempt(() => this.act((this.decision = decision))),
        onFault: (error) => this.end(toProblem(error)),
      })
    })
  }

  /** Stops the robot at once, unless someone is driving it by hand. */
  end(problem: Problem | null = null): void {
    if (this.isOver) return
    this.isOver = true
    clearInterval(this.timer)
    this.parts.live.follower = undefined
    if (this.correctingSinceS === undefined) this.lease.end()
    this.endCorrection()
    this.resolve(problem)
  }

  /** Once it has ended: waits for a controller to exit. */
  async close(): Promise<void> {
    await this.decider?.close?.()
  }

  private attempt(work: () => void): void {
    try {
      if (!this.isOver) work()
    } catch (error) {
      this.end(toProblem(error))
    }
  }

  private hear(batch: RowBatch): void {
    if (batch.timesS.length === 0) return
    this.lastRow = { timeS: batch.timesS.at(-1)!, atMs: performance.now() }
    const startS = Math.ceil(1000 * ((this.correctingSinceS ?? Infinity) + TAKEOVER_S)) / 1000
    if (this.lastRow.timeS > startS) this.closeCorrection ??= this.setup.onCorrection?.(startS)
    this.decider!.hear(batch)
  }

  /** A controller's last decision stands until its own time limit, but the guard goes on looking. */
  private idle(): void {
    const { parts, setup, lastRow } = this
    if (!isRecording(parts, setup.sessionId)) return this.end(parts.stations.status().problem)
    const silentMs = performance.now() - lastRow.atMs
    if (silentMs > IDLE_MS) this.decider!.hearNothing?.(lastRow.timeS + silentMs / 1000)
    if (!this.isOver) this.act(this.decision)
  }

  private act(decision: Decision | undefined): void {
    const { policy, watchdog } = this.setup
    const nowMs = performance.now()
    if (this.correctingSinceS !== undefined) return watchdog.look()
    if (this.decider?.isLoading) this.waitingSinceMs = nowMs
    if (!decision || 'stopReason' in decision) {
      const isOverdue = this.hasDecided || nowMs - this.waitingSinceMs > 1000 * policy.firstReadingsS
      if (decision && isOverdue)
        return this.end(ended(decision.stopReason, 'Check the sensor, and where the robot is.'))
      watchdog.restrain(STILL)
      return void this.lease.steer(null)
    }
    this.hasDecided = true
    const { speeds, obstacle } = watchdog.restrain(slowedTo(this.parts.pilot.topSpeedCmPerS, decision.speeds))
    this.lease.steer(speeds)
    this.held = obstacle ? (this.held ?? { obstacle, sinceMs: nowMs }) : undefined
    if (this.held && nowMs - this.held.sinceMs > 1000 * HELD_S)
      return this.end({ ...obstacle!, remedy: 'Drive the robot away from the obstacle, and run it again.' })
    this.report(decision)
  }

  private follow(lease: Lease): void {
    this.lease = lease
    void lease.ended.then((reason) => this.attempt(() => this.passOn(reason)))
  }

  private passOn(reason: LeaseEnd): void {
    const { pilot } = this.parts
    if (pilot.stopCount !== this.stopCount) return this.end(this.whyTaken(reason))
    if (pilot.lease?.source.kind === 'keys') {
      this.correctingSinceS ??= this.nowS
      this.held = undefined
      this.follow(pilot.lease)
    } else if (reason === 'released' && !pilot.lease) {
      this.endCorrection()
      this.follow(pilot.take(this.setup.source))
    } else return this.end(this.whyTaken(reason))
    this.report({ state: null, stateName: null })
  }

  private whyTaken(reason: LeaseEnd): Problem {
    const { pilot, stations } = this.parts
    if (pilot.isLatched) return ended('STOP ended the run.')
    if (!stations.isConnected) return ended('The robot is no longer connected, so the run has ended.')
    if (reason === 'replaced') return ended('The run ended because another command began to drive the robot.')
    const causes = 'That happens when the window loses the focus, or the robot is changed or returned to its start.'
    return pilot.status().problem ?? ended('The run was halted.', causes)
  }

  private get nowS(): number {
    return this.parts.stations.station?.nowS ?? this.lastRow.timeS
  }

  private endCorrection(): void {
    if (this.closeCorrection) this.correctionCount++
    this.closeCorrection?.(this.lastRow.timeS)
    this.correctingSinceS = this.closeCorrection = undefined
  }

  private report({ state, stateName }: Pick<RunProgress, 'state' | 'stateName'>): void {
    const progress = {
      state,
      stateName,
      isCorrecting: this.correctingSinceS !== undefined,
      correctionCount: this.correctionCount,
      obstacle: this.held?.obstacle.message ?? null,
    }
    if (!isDeepStrictEqual(progress, this.reported)) this.setup.onProgress((this.reported = progress))
  }
}
