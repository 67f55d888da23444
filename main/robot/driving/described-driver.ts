import { isDeepStrictEqual } from 'node:util'
import type { Problem } from '../../../core/errors'
import type { Drive } from '../../../core/wire/description/drive'
import { bytesOf, type Message } from '../../../core/wire/description/values'
import { driveMessage, stopMessage } from '../../../core/wire/frames/drive-messages'
import type { WheelSpeeds } from '../../../core/wire/wheel-speeds'
import { BITS_PER_BYTE } from '../sources/byte-source'
import { BLIND_STOPS, type Driver, REPEAT_MS, type Wire } from './driver'
import { FELL_SILENT } from './problems'

/** A device may need a moment after a change of mode. */
const PAUSE_MS = 25
/** By then the robot's readings show what `before` has done. */
const READY_WITHIN_MS = 400

/** A robot whose description has `drive`. It never stops by itself, and only its readings show that it is there. */
export class DescribedDriver implements Driver {
  readonly runsOn = true
  /** What is still to be sent before the wheels, from a lease's first motion on. */
  private motion: { before: Message[]; beganAtMs: number; highest: number } | undefined
  private speeds: WheelSpeeds | undefined
  private sentAtMs = -Infinity
  private freeAtMs = 0
  private stopping: { sinceMs: number; heardCount: number; blindCount: number } | undefined
  private heard = { count: 0, atMs: performance.now() }

  constructor(
    private readonly wire: Wire,
    private readonly described: Drive,
    private readonly baud: number,
  ) {}

  get isStopping(): boolean {
    return this.stopping !== undefined
  }

  get unansweredMs(): number {
    return this.stopping && this.isSilentSince(this.stopping.sinceMs) ? Infinity : 0
  }

  /** Only a new lease sends `before` again, so a robot that has made itself safe stays so until someone asks. */
  begin(): void {
    this.motion = undefined
  }

  get outcome(): Problem | undefined {
    const { motion, described } = this
    if (!motion) return undefined
    if (this.isSilentSince(motion.beganAtMs)) return FELL_SILENT
    if (!described.ready) return undefined
    const { channel, atLeast, otherwise } = described.ready
    const reading = this.readiness
    const isLate = this.heardAtMs() > motion.beganAtMs + READY_WITHIN_MS
    motion.highest = Math.max(motion.highest, reading)
    if (reading === motion.highest && (reading >= atLeast || !isLate)) return undefined
    const message = `The channel ${channel} shows that the robot is not accepting drive commands, so the motion was stopped.`
    return { code: 'not-ready', message, remedy: otherwise }
  }

  drive(speeds: WheelSpeeds): void {
    const nowMs = performance.now()
    const { before, ready } = this.described
    const motion = (this.motion ??= { before: [...before], beganAtMs: nowMs, highest: -Infinity })
    if (nowMs < this.freeAtMs) return
    if (motion.before.length > 0) {
      if (!this.send(bytesOf(motion.before[0]))) return
      motion.before.shift()
      if (!ready || this.readiness < ready.atLeast || motion.before.length > 0) this.freeAtMs += PAUSE_MS
    } else if (nowMs - this.sentAtMs >= REPEAT_MS || !isDeepStrictEqual(speeds, this.speeds)) {
      if (!this.send(driveMessage(this.described, speeds))) return
      this.speeds = speeds
      this.stopping = undefined
    }
  }

  stop(): void {
    this.speeds = undefined
    this.stopping = { sinceMs: this.stopping?.sinceMs ?? performance.now(), heardCount: 0, blindCount: 0 }
    this.sendStop()
  }

  /** A stop counts only where the robot was heard after it. */
  repeatStop(): void {
    const { stopping, sentAtMs } = this
    if (!stopping || performance.now() - sentAtMs < REPEAT_MS) return
    const isKnown = this.wire.station?.codec.hasAnswered
    if (isKnown && this.heardAtMs() > sentAtMs) stopping.heardCount++
    if (stopping.heardCount >= BLIND_STOPS) this.stopping = undefined
    // After a reconnect, another device may be on the port.
    else if (isKnown || stopping.blindCount < BLIND_STOPS) this.sendStop()
  }

  private get readiness(): number {
    return this.wire.station?.codec.latest?.(this.described.ready!.channel) ?? this.motion!.highest
  }

  private heardAtMs(): number {
    const count = this.wire.station?.codec.messageCount ?? 0
    if (count > 0 && count !== this.heard.count) this.heard = { count, atMs: performance.now() }
    return this.heard.atMs
  }

  private isSilentSince(fromMs: number): boolean {
    return performance.now() - Math.max(fromMs, this.heardAtMs()) > 1000 * this.described.silenceS
  }

  private sendStop(): void {
    this.stopping!.blindCount++
    // What was heard until now does not count for this stop.
    this.heardAtMs()
    this.sentAtMs = performance.now()
    this.wire.station?.sendUrgent(stopMessage(this.described))
  }

  /** Nothing more is sent until it has had time to leave, so nothing piles up ahead of a stop. */
  private send(bytes: Uint8Array): boolean {
    this.wire.station?.stopIfKilled()
    if (!this.wire.station?.send(bytes)) return false
    this.sentAtMs = performance.now()
    this.freeAtMs = this.sentAtMs + (1000 * bytes.length * BITS_PER_BYTE) / this.baud
    return true
  }
}
