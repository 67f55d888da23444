import type { TableNotes } from '../notes'
import { DAY_S } from '../stamps'
import type { SourceTime } from './source-clock'
import { isEpochS } from './time-plan'

/** A clock that stays behind while it runs this long was set back. One that catches up sooner only stuttered. */
const SET_BACK_AFTER_S = 2

/** Turns a file's own times into seconds from the session's start that never decrease, keeping the file's order. */
export class Timeline {
  /** The source time that became 0, unless times are taken as they stand. */
  origin: SourceTime | undefined
  private shiftS = 0
  private lastS = 0
  private lastStepS = 0
  private previous: SourceTime | undefined
  private behindSinceS: number | undefined

  constructor(
    private readonly keepsTimes: boolean,
    private readonly notes: TableNotes,
  ) {}

  place(source: SourceTime | undefined, line: number): number {
    if (!source) {
      this.notes.add('no-time', () => `Line ${line} has no time, and takes that of the row before`)
      return this.lastS
    }
    if (!this.keepsTimes) this.origin ??= source
    const elapsedS = this.origin ? secondsBetween(this.origin, source) : source.exactS
    if (this.previous) this.followStep(this.previous, source, elapsedS, line)
    this.previous = source
    let timeS = this.shiftS === 0 ? elapsedS : tidy(elapsedS + this.shiftS)
    if (timeS >= this.lastS) this.behindSinceS = undefined
    else if (timeS - (this.behindSinceS ??= timeS) > SET_BACK_AFTER_S) timeS = this.resume(elapsedS)
    if (timeS > this.lastS) [this.lastStepS, this.lastS] = [timeS - this.lastS, timeS]
    return this.lastS
  }

  private followStep(previous: SourceTime, source: SourceTime, elapsedS: number, line: number): void {
    const backS = secondsBetween(source, previous)
    if (source.basis === 'day' && Math.abs(backS) > DAY_S * 0.75) {
      this.shiftS += Math.sign(backS) * DAY_S
    } else if (backS === 0) {
      this.notes.add('same-time', () => `Line ${line} has the same time as the row before; both are kept`)
    } else if (backS > 0) {
      const isCounter = source.basis === 'counter' && !isEpochS(previous.exactS)
      if (isCounter && source.exactS < previous.exactS / 2 && backS > this.lastStepS * 2) this.resume(elapsedS)
      this.notes.add('step-back', () => `Time goes backwards on line ${line}; every row is kept, in file order`)
    }
  }

  /** Carries on one ordinary step after the last row. */
  private resume(elapsedS: number): number {
    const timeS = tidy(this.lastS + Math.min(this.lastStepS, 1))
    this.shiftS = timeS - elapsedS
    this.behindSinceS = undefined
    return timeS
  }
}

function secondsBetween(from: SourceTime, to: SourceTime): number {
  return tidy(to.wholeS - from.wholeS + (to.fractionS - from.fractionS))
}

/** Takes off the noise of binary subtraction, which makes 0.3 - 0.1 end in a row of nines. */
export function tidy(timeS: number): number {
  const ticksPerS = Math.abs(timeS) < 1000 ? 1e12 : 1e9
  return Math.round(timeS * ticksPerS) / ticksPerS
}
