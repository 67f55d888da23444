import type { Device, Frame } from '../description/device'
import type { FrameField } from '../description/fields'
import { type Cell, type Layout, layoutOf } from '../description/layout'
import { CellWriter, type Wraps } from './cell-writer'
import { DeviceCodec, type DeviceDecoding } from './device-codec'
import { FrameShape } from './frame-shape'
import { type FoundFrame, type FrameSink, FrameSplitter } from './frame-splitter'
import type { Splitter } from './splitter'
import { SweepWriter } from './sweep-writer'

const MAX_NOTED_KINDS = 32

export interface FrameState {
  wraps: Wraps
  /** The latest place among the kinds that a frame has had, once a whole round of them has passed. */
  lastPlace?: number
}

export function clockOf({ frame, poll }: Device): Cell | undefined {
  const parts = [...(frame ? [frame, { fields: frame.header }, ...frame.kinds] : []), ...(poll?.requests ?? [])]
  return layoutOf(parts.flatMap(({ fields }) => fields)).cells.find(({ role }) => role === 'clock')
}

/** Binary frames that a device sends unasked. */
export class FrameCodec<State extends FrameState = FrameState> extends DeviceCodec<State> implements FrameSink {
  protected readonly splitter: Splitter
  protected readonly shape: FrameShape
  protected readonly header: CellWriter
  private readonly payload: CellWriter
  private readonly kinds: Map<number, { place: number; writer: CellWriter }>
  /** Where all kinds have one size, so has one that was not described. */
  private readonly commonBytes: number | undefined
  private readonly sweep: SweepWriter | undefined
  private readonly unknownKinds = new Set<number>()
  private openPlace = -1

  constructor(decoding: DeviceDecoding<State>) {
    const device = decoding.device!
    super(decoding, { wraps: {} } as State, clockOf(device))
    const frame = device.frame!
    this.shape = new FrameShape(frame)
    this.splitter = new FrameSplitter(this.shape, this, device.poll)
    this.header = this.writerOf(frame.header)
    this.payload = this.writerOf(frame.fields)
    this.kinds = new Map(frame.kinds.map(({ id, fields }, place) => [id, { place, writer: this.writerOf(fields) }]))
    const sizes = new Set([...this.kinds.values()].map(({ writer }) => writer.byteCount))
    this.commonBytes = sizes.size === 1 && this.shape.checker && !this.shape.hasLength ? [...sizes][0] : undefined
    this.sweep = frame.sweep && new SweepWriter(frame.sweep, this.cellsFromStart(frame), this.rows)
  }

  expectedBytes(view: DataView, at: number): number | undefined {
    if (this.kinds.size === 0) return this.payload.byteCount
    if (this.shape.frame.tagged) return undefined
    return this.kinds.get(this.shape.kindAt(view, at)!)?.writer.byteCount ?? this.commonBytes
  }

  frame(found: FoundFrame): string | undefined {
    if (this.sweep) {
      this.sweep.write(found.view, found.at, () => this.write(found, this.payload))
      return undefined
    }
    if (this.kinds.size > 0 && !this.shape.frame.tagged) return void this.writeKind(found)
    const fault = this.writeDescribed(found)
    this.rows.closeRow()
    return fault
  }

  protected startAnew(): void {
    for (const wrap of Object.values(this.state.wraps)) wrap.sent = null
    this.openPlace = -1
  }

  /** A sweep's points, and the arrays beside them, are no channels. */
  protected writerOf(fields: FrameField[]): CellWriter {
    const { sweep, byteOrder } = this.shape.frame
    const { cells, byteCount }: Layout = layoutOf(fields, byteOrder)
    const isSwept = ({ name, fieldName = '' }: Cell): boolean =>
      sweep !== undefined && (name !== fieldName || [sweep.from, sweep.to, sweep.distances].includes(fieldName))
    return new CellWriter(
      { cells: cells.filter((cell) => !isSwept(cell)), byteCount },
      this.rows,
      this.state.wraps,
      this.log,
    )
  }

  protected write({ view, at, payloadAt, byteOffset, readS }: FoundFrame, payload?: CellWriter): void {
    this.rows.noteMessage(byteOffset, readS)
    this.header.writeBytes(view, at + this.shape.sync.length)
    payload?.writeBytes(view, payloadAt)
  }

  /** Adds a frame to the open row as the description's `frame` has it, or answers why it cannot. */
  protected writeDescribed(found: FoundFrame): string | undefined {
    const { view, at, payloadAt, payloadEnd } = found
    if (!this.shape.frame.tagged) {
      return void this.write(
        found,
        this.kinds.size > 0 ? this.kinds.get(this.shape.kindAt(view, at)!)?.writer : this.payload,
      )
    }
    const parts: [CellWriter, number][] = []
    for (let idAt = payloadAt; idAt < payloadEnd;) {
      const writer = this.kinds.get(view.getUint8(idAt))?.writer
      if (!writer) return `it holds the id ${view.getUint8(idAt)}, which is not described`
      parts.push([writer, idAt + 1])
      idAt += 1 + writer.byteCount
      if (idAt > payloadEnd) return 'its last value is cut short'
    }
    if (parts.length === 0) return 'it is empty'
    this.write(found)
    for (const [writer, start] of parts) writer.writeBytes(view, start)
    return undefined
  }

  /** A row ends before a kind that is no later in the list than the last, or with the latest kind that the device sends. */
  private writeKind(found: FoundFrame): void {
    const id = this.shape.kindAt(found.view, found.at)!
    const kind = this.kinds.get(id)
    if (!kind) {
      if (this.unknownKinds.has(id) || this.unknownKinds.size >= MAX_NOTED_KINDS) return
      this.unknownKinds.add(id)
      return this.log.add(
        'note',
        `Frames of kind 0x${id.toString(16)} are not in the device description, so they are skipped.`,
      )
    }
    const { state } = this
    if (kind.place <= this.openPlace) {
      state.lastPlace = Math.max(state.lastPlace ?? 0, this.openPlace)
      this.rows.closeRow()
    }
    this.write(found, kind.writer)
    this.openPlace = kind.place
    if (kind.place >= (state.lastPlace ?? this.kinds.size - 1)) this.rows.closeRow()
  }

  private cellsFromStart({ header, fields, byteOrder }: Frame): Cell[] {
    const { cells } = layoutOf([...header, ...fields], byteOrder)
    return cells.map((cell) => ({ ...cell, at: cell.at + this.shape.sync.length }))
  }
}
