import { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { DRIVEN_BY, type RunStatus } from '../../core/behaviours/run'
import { OaklingError, settle, toProblem } from '../../core/errors'
import { MAX_NAME_LENGTH } from '../../core/fields'
import type { DriveSource } from '../../core/robot/driving'
import type { Lab } from '../lab/lab'
import { chassisOf, guardedBy } from '../robot/driving/chassis'
import { SensorWatchdog } from '../robot/driving/sensor-watchdog'
import { isRecording, type RobotParts } from '../robot/robot-parts'
import { CorrectionLabels } from './correction-labels'
import { Run } from './run'
import type { Policy, RunRequest } from './run-policies'

/** A board that resets as its port opens has begun to report by then, and has named all its channels soon after. */
const [FIRST_ROWS_S, MOST_CHANNELS_S, ALL_CHANNELS_S] = [5, 0.5, 1.5]
const PASSING_REFUSALS = ['cannot-drive', 'unanswered', 'no-readings']
const LOOK_MS = 20
/** The recording goes on this long after the last command, to show the robot coming to rest. */
const TAIL_MS = 200
const NOT_DRIVING = { state: null, stateName: null, isCorrecting: false, obstacle: null }

/** Starts one run at a time, each with a recording of its own. The window and the command line both use it. */
export class Runs extends EventEmitter<{ status: [RunStatus] }> {
  status: RunStatus | null = null
  private run: Run | undefined
  /** Counts the calls of `end`, so that one of them also ends a run that is being prepared. */
  private endCount = 0
  private busy: Promise<unknown> | undefined

  constructor(private readonly parts: RobotParts) {
    super()
  }

  /**
   * Answers once it drives. `saved` gives its last status, when all of it is in the lab and a controller has exited.
   * `stopCount` is the pilot's when a person asked.
   */
  async start(
    lab: Lab,
    request: RunRequest,
    stopCount = this.parts.pilot.stopCount,
  ): Promise<{ saved: Promise<RunStatus> }> {
    if (this.busy) throw new OaklingError('running', 'A run is under way.', 'Stop it first.')
    const corrections = new CorrectionLabels(lab, request.correctionLabel)
    const begun = this.begin(lab, request, stopCount, corrections)
    const stored = begun.then((run) => this.store(run, corrections))
    this.busy = stored.catch(() => undefined).then(() => (this.busy = undefined))
    const run = await begun.catch(async (error: unknown) => {
      await this.busy
      throw error
    })
    const closed = run.ended.then(() => run.close())
    return { saved: stored.finally(() => closed) }
  }

  /** Stops the robot at once, and answers when the run is in the lab. */
  async end(): Promise<void> {
    this.endCount++
    this.run?.end()
    await this.busy
  }

  private async begin(lab: Lab, request: RunRequest, stopCount: number, corrections: CorrectionLabels): Promise<Run> {
    const { parts, endCount } = this
    const { pilot, stations, live, dataDir } = parts
    const source: DriveSource = { kind: 'run', label: request.name }
    const checkWanted = (): void => {
      if (pilot.stopCount !== stopCount || this.endCount !== endCount)
        throw new OaklingError('stopped', 'The run was stopped before it began.')
    }
    const policy = await this.fit(source, request, checkWanted)
    const rules = { ...(await guardedBy(stations, dataDir)), limitCm: policy.limitCm, allowsEscape: true }
    if (stations.status().recording)
      throw new OaklingError('recording', 'A recording is under way, and a run makes its own.', 'Stop it first.')
    const name = `Run of ${request.name}`.slice(0, MAX_NAME_LENGTH)
    const { sessionId } = await stations.startRecording(lab, name, [[DRIVEN_BY, request.name]])
    const { behaviourId, versionId } = request
    try {
      if (versionId) await lab.write('behaviours.noteRun', { versionId, sessionId })
      checkWanted()
      pilot.checkMayTake(source)
    } catch (error) {
      await this.endRecording(sessionId)
      throw error
    }
    this.status = {
      ...NOT_DRIVING,
      behaviourId,
      versionId,
      sessionId,
      isRunning: true,
      correctionCount: 0,
      problem: null,
    }
    this.update({})
    const watchdog = new SensorWatchdog(live, rules, policy.outOfRangeS)
    return (this.run = new Run(parts, {
      source,
      sessionId,
      policy,
      watchdog,
      onProgress: (now) => this.update(now),
      onCorrection: (startS) => corrections.open(sessionId, startS),
    }))
  }

  /** A robot that has only just been connected is given time to answer, and to report its channels. */
  private async fit(source: DriveSource, { policyFor }: RunRequest, checkWanted: () => void): Promise<Policy> {
    const { pilot, stations, live } = this.parts
    for (; ; await sleep(LOOK_MS)) {
      const isYoung = (stations.station?.nowS ?? Infinity) < FIRST_ROWS_S
      const { channels, fromS, toS } = live.state()
      try {
        pilot.checkMayTake(source)
        checkWanted()
        // The guard must know all the sensors, and only a board of the protocol names them at once.
        const mayNameMore = isYoung && !stations.station?.codec.speaksProtocol && toS - fromS < MOST_CHANNELS_S
        if (channels.length === 0 || mayNameMore)
          throw new OaklingError('no-readings', 'No readings are coming from the robot.', 'Check its sensors.')
        return policyFor({ channels, drivenDevice: live.drivenDevice, chassis: chassisOf(stations) })
      } catch (error) {
        const { code } = toProblem(error)
        const mayPass = code === 'missing-channel' ? toS - fromS < ALL_CHANNELS_S : PASSING_REFUSALS.includes(code)
        if (!mayPass || !isYoung) throw error
        checkWanted()
      }
    }
  }

  private async store(run: Run, corrections: CorrectionLabels): Promise<RunStatus> {
    const problem = await run.ended
    const { sessionId } = this.status!
    this.run = undefined
    this.update({ ...NOT_DRIVING, problem, correctionCount: run.correctionCount })
    const stored = await settle(async () => {
      await sleep(TAIL_MS)
      // The end of the recording would close a label that is still open, and so add the tail to it.
      await corrections.saved().finally(() => this.endRecording(sessionId))
    })
    this.update({ isRunning: false, ...(!stored.ok && { problem: stored.problem }) })
    return this.status!
  }

  private async endRecording(sessionId: string): Promise<void> {
    if (isRecording(this.parts, sessionId)) await this.parts.stations.stopRecording()
  }

  private update(change: Partial<RunStatus>): void {
    this.emit('status', (this.status = { ...this.status!, ...change }))
  }
}
