import type { SessionSource } from '../../core/api/sessions'
import type { Problem } from '../../core/errors'
import type { Lab } from '../lab/lab'
import type { LiveBuffer } from '../sessions/live-buffer'
import { Recording } from '../sessions/recording'
import type { ByteSource } from './byte-source'
import { Driver } from './driver'
import { Intake, type Portion } from './intake'
import { RateMeter } from './rate-meter'

const DRAIN_INTERVAL_MS = 25
const HELLO_INTERVAL_MS = 500

export interface ConnectionOptions {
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
  /** What arrives while the session is being created. */
  private backlog: Portion[] | undefined
  private readonly source: ByteSource
  private readonly options: ConnectionOptions
  private readonly timers = [
    setInterval(() => this.deliver('settled'), DRAIN_INTERVAL_MS),
    setInterval(() => this.askForChannels(), HELLO_INTERVAL_MS),
  ]

  constructor(source: ByteSource, options: ConnectionOptions) {
    this.source = source
    this.options = options
    options.live?.reset()
    source.listen({
      onBytes: (bytes) => this.intake.receive(bytes),
      onLost: (problem) => {
        this.intake.noteGap(problem.message)
        options.onLost(problem)
      },
    })
  }

  /** The session begins at the call, not when the lab has answered. Live time is session time from then on. */
  async startRecording(lab: Lab, name: string, source: SessionSource): Promise<Recording> {
    this.intake = this.intake.successor()
    this.rate = new RateMeter()
    this.options.live?.reset()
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
