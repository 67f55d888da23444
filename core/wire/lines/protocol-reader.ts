import { BoardClock } from '../board-clock'
import type { EventLog } from '../event-log'
import { reading } from '../rows/field'
import { boardClockField } from './forms/fields'
import { withUniqueNames } from './forms/line-reader'
import { type AnnouncedChannel, type BoardMessage, COUNTER_MODULUS, parseBoardMessage } from './protocol'
import type { RowBuilder } from './row-builder'

export interface Board {
  name: string
  channels: AnnouncedChannel[]
}

type Sample = Extract<BoardMessage, { kind: 'sample' }>

/** Samples kept until the board says what they are: 2 s between announcements, at up to 2 kHz. */
const MAX_WAITING_SAMPLES = 4000

/** Makes rows of the protocol's samples, and events of its losses and reboots. */
export class ProtocolReader {
  board: Board | undefined
  /** A line of the protocol has been seen, so the board may be sent commands. */
  isSpoken: boolean
  lastAck: number | undefined
  readonly clock = new BoardClock()
  private lastSequence: number | undefined
  private waiting: { sample: Sample; byteOffset: number }[] = []

  constructor(
    board: Board | undefined,
    private readonly rows: RowBuilder,
    private readonly log: EventLog,
  ) {
    this.board = board
    this.isSpoken = board !== undefined
  }

  /** Returns false for a line that is no intact message. */
  read(text: string, byteOffset: number): boolean {
    const message = parseBoardMessage(text)
    if (!message) return false
    this.isSpoken = true
    if (message.kind === 'ack') this.lastAck = message.number
    else if (message.kind === 'board') {
      this.board = { name: message.name, channels: message.channels }
      for (const each of this.waiting.splice(0)) this.addSample(this.board, each.sample, each.byteOffset)
    } else if (this.board) this.addSample(this.board, message, byteOffset)
    else if (this.waiting.push({ sample: message, byteOffset }) === MAX_WAITING_SAMPLES) this.dropWaiting()
    return true
  }

  startAnew(): void {
    this.dropWaiting()
    this.lastSequence = undefined
    this.clock.startAnew()
  }

  dropWaiting(): void {
    const count = this.waiting.splice(0).length
    if (count > 0) this.log.add('dropped', `${count} samples came from a board that did not name its channels.`, count)
  }

  private addSample({ channels }: Board, { sequence, boardMs, values }: Sample, byteOffset: number): void {
    const lost = (sequence - (this.lastSequence ?? sequence - 1) - 1 + COUNTER_MODULUS) % COUNTER_MODULUS
    this.lastSequence = sequence
    if (!this.clock.advance(boardMs)) this.log.add('reboot', 'The board restarted.')
    else if (lost > 0 && lost < COUNTER_MODULUS - 1)
      this.log.add('dropped', `Samples lost in transmission: ${lost}`, lost)
    if (values.length !== channels.length) {
      this.log.add('rejected', `A sample has ${values.length} values, but the board announced ${channels.length}.`)
      return
    }
    const named = channels.map((channel, index) => ({ ...channel, value: reading(values[index] ?? NaN) }))
    const fields = withUniqueNames([...named, boardClockField(boardMs)])
    this.rows.add({ fields, sure: true, pattern: '', bare: false }, `sample ${sequence}`, byteOffset, this.clock.boardS)
  }
}
