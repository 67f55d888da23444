import type { RowBatch } from '../signals/batch'
import { INVALID, MAX_CHANNELS } from '../signals/channel'
import type { ChannelTable } from './channel-table'
import type { EventLog } from './event-log'
import type { Field } from './fields'
import type { DataLine } from './line-reader'
import { RESERVED, RowBuffer } from './row-buffer'
import type { SentCommands } from './sent-commands'

/** How long later rows wait for a new name's second sighting: enough for a board that prints once a second. */
export const HOLD_S = 1.2

/** Names seen once that are remembered. Past this they are forgotten, and counted. */
const MAX_CANDIDATES = 2 * MAX_CHANNELS

/** A line with a name seen once. While it is held, neither its row nor a later one is drained. */
interface HeldLine {
  row: number
  text: string
  seenS: number
  /** Counted from the first real row that has to wait. */
  untilS: number
  unconfirmed: number
  shown: boolean
}

interface Candidate {
  field: Field
  cell: number
  line: HeldLine
}

/** Makes rows of fields. A name becomes a channel at its second sighting, and its first value is then filled in. */
export class RowBuilder {
  readonly table: ChannelTable
  readonly buffer = new RowBuffer()
  /** The name of the board's clock, which needs no second sighting. */
  clockName: string | undefined
  private readonly log: EventLog
  private readonly candidates = new Map<string, Candidate>()
  private readonly held = new Set<HeldLine>()
  private notYetWaitedFor: HeldLine[] = []

  constructor(table: ChannelTable, log: EventLog) {
    this.table = table
    this.log = log
  }

  addNumbers(ids: Int32Array, values: Float64Array, byteOffset: number): void {
    this.buffer.addRow(byteOffset)
    this.buffer.addCells(ids, values)
    this.startWaiting()
  }

  add({ fields, sure, pattern }: DataLine, text: string, byteOffset: number, boardS?: number): void {
    const keyOf = ({ name }: Field): string => `${pattern}:${name}`
    const ids = fields.map(
      (field) => this.table.idOf(field.name) ?? this.confirm(field, keyOf(field), sure, byteOffset),
    )
    const row = this.buffer.addRow(byteOffset, boardS)
    const line: HeldLine = { row, text, seenS: this.log.nowS, untilS: Infinity, unconfirmed: 0, shown: false }
    fields.forEach((field, index) => {
      const id = ids[index]
      if (id === RESERVED) {
        this.candidates.set(keyOf(field), { field, line, cell: this.buffer.addCell(RESERVED, 0) })
        line.unconfirmed++
      } else if (id !== undefined) this.buffer.addCell(id, this.table.encode(id, field))
    })
    if (line.unconfirmed > 0) {
      this.held.add(line)
      this.notYetWaitedFor.push(line)
    }
    if (line.unconfirmed < fields.length) this.startWaiting()
    const refused = ids.filter((id) => id === undefined).length
    if (refused > 0) this.log.add('dropped', `Values past the limit of ${MAX_CHANNELS} channels: ${text}`, refused)
    if (this.candidates.size > MAX_CANDIDATES) this.forgetCandidates()
  }

  /** At `nowS` = Infinity nothing is held back. */
  drain(nowS: number, commands: SentCommands): Omit<RowBatch, 'events'> {
    for (const line of this.held) {
      if (nowS > line.seenS + HOLD_S) this.show(line)
      if (nowS < line.untilS) continue
      line.untilS = -Infinity
      this.held.delete(line)
    }
    const [oldest] = this.held
    return { ...this.buffer.drain(this.table, commands, oldest?.row), ...this.table.drain() }
  }

  /** The new channel's id, `RESERVED` for a first sighting, or undefined past the limit. */
  private confirm(field: Field, key: string, sure: boolean, byteOffset: number): number | undefined {
    const first = this.candidates.get(key)
    if (!first && !sure && field.name !== this.clockName) return RESERVED
    const id = this.table.add(first && field.value === INVALID ? first.field : field)
    if (!first) return id
    this.candidates.delete(key)
    if (--first.line.unconfirmed === 0) this.held.delete(first.line)
    if (id === undefined) return id
    const value = this.table.encode(id, first.field)
    if (this.log.nowS < first.line.untilS) {
      this.buffer.setCell(first.cell, id, value)
    } else {
      this.buffer.addRow(byteOffset)
      this.buffer.addCell(id, value)
      const lateS = (this.log.nowS - first.line.seenS).toFixed(1)
      this.log.add('note', `The first value of ${field.name} arrived ${lateS} s earlier than it is shown.`)
    }
    return id
  }

  private startWaiting(): void {
    if (this.notYetWaitedFor.length === 0) return
    for (const line of this.notYetWaitedFor) line.untilS = Math.min(line.untilS, this.log.nowS + HOLD_S)
    this.notYetWaitedFor = []
  }

  private show(line: HeldLine): void {
    if (!line.shown) this.log.add('console', line.text)
    line.shown = true
  }

  private forgetCandidates(): void {
    const count = this.candidates.size
    this.log.add('dropped', `${count} names were seen only once. A session holds ${MAX_CHANNELS} channels.`, count)
    this.candidates.clear()
    this.held.clear()
    this.notYetWaitedFor = []
  }
}
