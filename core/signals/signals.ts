import type { Channel } from './channel'
import type { Series } from './series'

/** Rows to read, from a stored session or the live stream alike. */
export interface Signals {
  channels: Channel[]
  /** Seconds from the start, never decreasing. */
  time: Series
  /** Rows before this one are no longer held. */
  firstRow: number
  /** A channel that does not exist is absent throughout. */
  series(channelName: string): Series
  /** A text channel's words, by code. */
  words(channelName: string): string[]
}

/** The rows from `startS` to `endS`, both included, as a start and an end that is excluded. */
export function rowsBetween(signals: Signals, startS: number, endS: number): [fromRow: number, toRow: number] {
  const fromRow = Math.max(signals.firstRow, signals.time.rowAt(startS))
  return [fromRow, Math.max(fromRow, signals.time.rowAfter(endS))]
}
