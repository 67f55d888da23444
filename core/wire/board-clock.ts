import { BOARD_MS_MODULUS } from './protocol'

/** How much slower than the host's a board's clock may run. A ceramic resonator is within 0.5%. */
const MAX_DRIFT = 0.01

/** A step back is a wrap only if it amounts to a step forward shorter than this. */
const MAX_WRAP_STEP_MS = 60_000

/** Turns a board's milliseconds into seconds that never step back, and relates them to the host's. */
export class BoardClock {
  boardS = 0
  private lastMs: number | undefined
  private offsetS = Infinity
  private alignedAtS = 0

  /** Moves `boardS` on. Returns false if the board has restarted. */
  advance(boardMs: number): boolean {
    const rawStepMs = boardMs - (this.lastMs ?? boardMs)
    const stepMs = rawStepMs < 0 ? rawStepMs + BOARD_MS_MODULUS : rawStepMs
    const restarted = rawStepMs < 0 && stepMs > MAX_WRAP_STEP_MS
    this.lastMs = boardMs
    if (restarted) this.offsetS = Infinity
    else this.boardS += stepMs / 1000
    return !restarted
  }

  /** Host time minus board time, given that the newest stamp had arrived by `hostS`. The least delayed read decides. */
  align(hostS: number): number {
    if (this.lastMs === undefined || (this.boardS === this.alignedAtS && this.offsetS < Infinity)) return this.offsetS
    this.offsetS = Math.min(hostS - this.boardS, this.offsetS + (this.boardS - this.alignedAtS) * MAX_DRIFT)
    this.alignedAtS = this.boardS
    return this.offsetS
  }
}
