import type { ReplayState } from '../../core/api/replay'

const FRAME_MS = 25

/** The one replay cursor. Its place is computed from the clock, never summed from ticks, so it does not drift. */
export class Replay {
  private readonly onChange: (state: ReplayState) => void
  private sessionId: string | null = null
  private durationS = 0
  private speed = 1
  private anchorS = 0
  private anchorMs = 0
  private timer: NodeJS.Timeout | null = null

  constructor(onChange: (state: ReplayState) => void) {
    this.onChange = onChange
  }

  state(): ReplayState {
    return { sessionId: this.sessionId, cursorS: this.cursorS(), playing: this.timer !== null, speed: this.speed }
  }

  load(session: { id: string; durationS: number } | null): void {
    this.durationS = session?.durationS ?? 0
    if (session?.id === this.sessionId) return
    this.sessionId = session?.id ?? null
    this.halt()
    this.seek(0)
  }

  /** From the start again where the cursor is at the end. */
  play(): void {
    if (this.timer || this.sessionId === null) return
    const fromS = this.anchorS < this.durationS ? this.anchorS : 0
    this.timer = setInterval(() => this.tick(), FRAME_MS)
    this.seek(fromS)
  }

  pause(): void {
    const cursorS = this.cursorS()
    this.halt()
    this.seek(cursorS)
  }

  seek(timeS: number): void {
    this.anchorS = Math.min(Math.max(timeS, 0), this.durationS)
    this.anchorMs = performance.now()
    this.onChange(this.state())
  }

  setSpeed(speed: number): void {
    const cursorS = this.cursorS()
    this.speed = speed
    this.seek(cursorS)
  }

  private cursorS(): number {
    const playedS = this.timer ? ((performance.now() - this.anchorMs) / 1000) * this.speed : 0
    return Math.min(this.anchorS + playedS, this.durationS)
  }

  private tick(): void {
    if (this.cursorS() >= this.durationS) this.pause()
    else this.onChange(this.state())
  }

  private halt(): void {
    if (this.timer) clearInterval(this.timer)
    this.timer = null
  }
}
