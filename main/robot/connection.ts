import type { SessionSource } from '../../core/api/sessions'
import type { Problem } from '../../core/errors'
import type { Lab } from '../lab/lab'
import type { LiveBuffer } from '../sessions/live-buffer'
import { Recording } from '../sessions/recording'
import type { ByteListener, ByteSource } from './byte-source'
import { Driver } from './driver'
import { Intake, type Portion } from './intake'
import { RateMeter } from './rate-meter'

const DRAIN_INTERVAL_MS = 25
const HELLO_INTERVAL_MS = 500

export interface ConnectionOptions {
  open(listener: ByteListener): Promise<ByteSource>
  live?: LiveBuffer
  /** The owner must then close the connection. */
  onLost(problem: Problem): void
  onRecordingFailed(problem: Problem): void
}

/** The path of a sample for as long as one source is open: source, decoder, live buffer and recording. */
export class Connection {
  intake = new Intake()
  rate = new RateMeter()
  recording: Recording | undefined
  readonly driver = new Driver((bytes) => this.source.write(bytes) && this.intake.noteSent(bytes))
  private source!: ByteSource
  private timers: NodeJS.Timeout[] = []
  /** What arrives while the session is being created. */
  private backlog: Portion[] | undefined
  private readonly options: ConnectionOptions

  private constructor(options: ConnectionOptions) {
    this.options = options
  }

  static async open(options: ConnectionOptions): Promise<Connection> {
    const connection = new Connection(options)
    connection.source = await options.open({
      onBytes: (bytes) => connection.intake.receive(bytes),
      onLost: (problem) => {
        connection.intake.noteGap(problem.message)
        options.onLost(problem)
      },
    })
    connection.restart(new Intake())
    connection.timers = [
      setInterval(() => connection.deliver('settled'), DRAIN_INTERVAL_MS),
      setInterval(() => connection.askForChannels(), HELLO_INTERVAL_MS),
    ]
    return connection
  }

  /** The session begins at the call, not when the lab has answered. Live time is session time from then on. */
  async startRecording(lab: Lab, name: string, source: SessionSource): Promise<Recording> {
    this.restart(this.intake.successor())
    this.backlog = []
    try {
      const recording = await Recording.start(lab, { name, source, decoding: this.intake.decoding })
      for (const { batch, rawChunks } of this.backlog) recording.append(batch, rawChunks)
      recording.onFailure = (problem): void => {
        if (this.recording === recording) this.recording = undefined
        this.options.onRecordingFailed(problem)
      }
      return (this.recording = recording)
    } finally {
      this.backlog = undefined
    }
  }

  async stopRecording(): Promise<void> {
    const { recording } = this
    if (!recording) return
    this.deliver('everything')
    this.recording = undefined
    await recording.finish()
  }

  /** Stops a robot that we set moving, frees the port, and completes the recording. */
  async close(): Promise<void> {
    for (const timer of this.timers) clearInterval(timer)
    if (this.driver.motion !== 'still') this.driver.stop()
    await this.source.close()
    this.deliver('everything')
    await this.stopRecording()
  }

  private restart(intake: Intake): void {
    this.intake = intake
    this.rate = new RateMeter()
    this.options.live?.reset()
  }

  private deliver(amount: 'settled' | 'everything'): void {
    const portion = this.intake.take(amount)
    const { batch, rawChunks } = portion
    if (batch.timesS.length + batch.events.length + rawChunks.length === 0) return
    this.rate.add(batch.timesS)
    this.options.live?.append(batch)
    this.backlog?.push(portion)
    this.recording?.append(batch, rawChunks)
  }

  /** Only a board that has shown that it speaks the protocol is ever sent anything. */
  private askForChannels(): void {
    const { heard, board } = this.intake.decoder.protocol
    if (heard && !board) this.driver.send({ kind: 'hello' })
  }
}
