import type { Problem } from '../../../core/errors'

export interface ByteListener {
  /** The listener may keep `bytes`. */
  onBytes(bytes: Uint8Array): void
  /** The source ended by itself and is closing. Called at most once, and never after `close`. */
  onLost(problem: Problem): void
}

/** What tells the board on a port from another. */
export interface BoardIdentity {
  path: string
  /** Its USB vendor, product and serial number, as far as the system gives them. */
  usbId: string
  /** Whether `usbId` alone names it, on whatever port. */
  isUnique: boolean
}

/** One connection to a board. It is never reopened, so no command outlives it. */
export interface ByteSource {
  /** Something that was written has not left yet. */
  readonly isSending: boolean
  /** Starts reading. Call it once. */
  listen(listener: ByteListener): void
  /** Never waits. Returns false, sending nothing, if the source is closed or too much is waiting to be sent. */
  write(bytes: Uint8Array): boolean
  /** Gives what was written a moment to leave. Never rejects or hangs. */
  close(): Promise<void>
  /** Has `stop` sent if this process dies before the source is closed. A second call changes nothing, until null takes it back. */
  stopIfKilled?(stop: Uint8Array | null): void
  /** One try at a new source for the same board, after a loss. Undefined while it is away. Never rejects. */
  reopen?(): Promise<ByteSource | undefined>
  /** Where the source is a port. */
  readonly board?: BoardIdentity
  /** Why the control lines may not be as they were asked for. */
  readonly controlLinesProblem?: Problem
}

/** Monotonic host time. */
export function hostTimeS(): number {
  return performance.now() / 1000
}

/** With its start and stop bits. */
export const BITS_PER_BYTE = 10
