import { EventEmitter } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import { DateTime } from 'luxon'
import { DRIVE_LEASE_MS, type RobotStatus, type RobotTarget } from '../../core/api/robot'
import type { SessionSource } from '../../core/api/sessions'
import { OaklingError, type Problem, toProblem } from '../../core/errors'
import type { WheelSpeeds } from '../../core/wire/protocol'
import type { Lab } from '../lab/lab'
import type { LiveBuffer } from '../sessions/live-buffer'
import type { ByteSource } from './byte-source'
import { Connection } from './connection'
import type { Driver } from './driver'

const STATUS_INTERVAL_MS = 200

const WRONG_BAUD: Problem = {
  code: 'wrong-baud',
  message: 'The board sends bytes that are not text, so the baud rate is probably wrong.',
  remedy: 'Connect at the rate in the sketch’s Serial.begin, often 9600 or 115200.',
}

export type OpenSource = (target: RobotTarget) => Promise<ByteSource>

function sourceOf(target: RobotTarget): SessionSource {
  return { kind: target.kind, detail: target.kind === 'serial' ? target.path : 'Simulated robot' }
}

/** The robot as the window and the command line see it. Changes of connection and recording take turns. */
export class RobotLink extends EventEmitter<{ status: [RobotStatus] }> {
  private readonly openSource: OpenSource
  private readonly live: LiveBuffer | undefined
  private state: RobotStatus['connection'] = 'disconnected'
  private target: RobotTarget | null = null
  private connection: Connection | undefined
  private lastCounts: RobotStatus['counts'] = { rows: 0, samples: 0, invalid: 0, rejected: 0, dropped: 0 }
  private problem: Problem | null = null
  private ticker: NodeJS.Timeout | undefined
  private turn: Promise<unknown> = Promise.resolve()

  constructor(openSource: OpenSource, live?: LiveBuffer) {
    super()
    this.openSource = openSource
    this.live = live
  }

  get isConnected(): boolean {
    return this.connection !== undefined
  }

  get receivedBytes(): number {
    return this.connection?.intake.receivedBytes ?? 0
  }

  status(): RobotStatus {
    const { intake, rate, driver, recording } = this.connection ?? {}
    const nowS = intake?.nowS ?? 0
    return {
      connection: this.state,
      target: this.target,
      boardName: intake?.decoder.protocol.board?.name ?? null,
      canDrive: intake?.decoder.protocol.heard ?? false,
      motion: driver?.motion ?? 'still',
      rateHz: rate?.rateHz(nowS) ?? 0,
      counts: intake?.decoder.counts ?? this.lastCounts,
      recording: recording ? { sessionId: recording.sessionId, durationS: nowS } : null,
      problem: this.problem ?? (intake?.decoder.baudSeemsWrong ? WRONG_BAUD : null),
    }
  }

  connect(target: RobotTarget): Promise<void> {
    return this.inTurn(async () => {
      if (this.connection && isDeepStrictEqual(target, this.target)) return
      if (this.connection?.recording) {
        throw new OaklingError('recording', 'A recording is under way.', 'Stop it before connecting to another robot.')
      }
      await this.close()
      this.target = target
      this.problem = null
      this.state = 'connecting'
      this.announce()
      await this.open(target)
    })
  }

  disconnect(): Promise<void> {
    return this.inTurn(() => this.close())
  }

  /** Where a recording is under way already, answers with that one. */
  startRecording(lab: Lab, name = DateTime.now().toFormat('yyyy-MM-dd HH:mm:ss')): Promise<{ sessionId: string }> {
    return this.inTurn(async () => {
      const connection = this.connected()
      this.problem = null
      const { sessionId } = connection.recording ?? (await connection.startRecording(lab, name, sourceOf(this.target!)))
      return { sessionId }
    })
  }

  stopRecording(): Promise<{ sessionId: string } | null> {
    return this.inTurn(async () => {
      const sessionId = this.connection?.recording?.sessionId
      await this.connection?.stopRecording()
      return sessionId ? { sessionId } : null
    })
  }

  drive(speeds: WheelSpeeds): void {
    this.driver().move('driving', speeds, DRIVE_LEASE_MS)
  }

  circle(speeds: WheelSpeeds, lapS: number): void {
    this.driver().move('circling', speeds, lapS * 1000)
    this.announce()
  }

  /** Never waits its turn and never fails. A board that we only listen to is sent nothing. */
  stop(): void {
    if (this.connection?.intake.decoder.protocol.heard) this.connection.driver.stop()
    this.announce()
  }

  private connected(): Connection {
    if (this.connection) return this.connection
    throw new OaklingError('not-connected', 'No robot is connected.', 'Connect to a port or to the simulated robot.')
  }

  private driver(): Driver {
    const { intake, driver } = this.connected()
    if (intake.decoder.protocol.heard) return driver
    throw new OaklingError(
      'cannot-drive',
      'This board does not speak Oakling’s protocol, so it can be recorded but not driven.',
      'The manual’s page on robots describes the protocol.',
    )
  }

  private async open(target: RobotTarget): Promise<void> {
    try {
      const connection: Connection = new Connection(await this.openSource(target), {
        live: this.live,
        onLost: (problem) => this.closeLost(connection, problem),
        onRecordingFailed: (problem) => {
          this.problem = problem
          this.announce()
        },
      })
      this.connection = connection
      this.ticker = setInterval(() => this.announce(), STATUS_INTERVAL_MS)
    } catch (error) {
      this.problem = toProblem(error)
      throw error
    } finally {
      this.state = this.connection ? 'connected' : 'disconnected'
    }
  }

  private closeLost(connection: Connection, problem: Problem): void {
    void this.inTurn(async () => {
      if (this.connection !== connection) return
      // A failure to save matters more than the unplug.
      this.problem = await this.close().then(() => problem, toProblem)
    })
  }

  private async close(): Promise<void> {
    const { connection } = this
    if (!connection) return
    clearInterval(this.ticker)
    // From here on it takes no drive command.
    this.connection = undefined
    this.state = 'disconnected'
    await connection.close().finally(() => (this.lastCounts = connection.intake.decoder.counts))
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(work).finally(() => this.announce())
    this.turn = result.catch(() => undefined)
    return result
  }

  private announce(): void {
    this.emit('status', this.status())
  }
}
