import { byName, counted } from '../../wording'
import { JUST_OPENED } from '../codec'
import type { Device, Frame } from '../description/device'
import type { FrameField } from '../description/fields'
import { layoutOf, readCell, sizeOf } from '../description/layout'
import { bytesOf, hexText } from '../description/values'
import { scaled } from '../frames/cell-writer'
import { FrameCodec } from '../frames/frame-codec'
import { FrameShape, startsWith } from '../frames/frame-shape'
import { FrameSplitter } from '../frames/frame-splitter'
import { viewOf } from '../frames/splitter'
import { PolledFrameCodec } from '../polling/polled-frame-codec'
import { receivedIn, type Traffic } from '../traffic'
import { tally, unwrapAll } from './suggest/cuts'

/** The bytes of one field, or of another part of a frame. */
export interface Span {
  title: string
  hex: string
  /** Of a field that gives readings: its place among the frame's fields. */
  colorIndex?: number
  /** Null is no reading. */
  values: (number | null)[]
  unit: string
}

export interface ShownFrame {
  title: string
  spans: Span[]
}

export interface FramesPreview {
  /** The latest of each kind and each reply. Where none was good, the description laid over a rejected one. */
  frames: ShownFrame[]
  goodCount: number
  rejectedCount: number
  /** Why, the commonest first. */
  reasons: string[]
}

const MAX_REASONS = 2
const kindTitle = (id: number): string => `Kind 0x${id.toString(16).toUpperCase()}`

function spansOf(shape: FrameShape, bytes: Uint8Array, replyFields: FrameField[] = []): Span[] {
  const { frame, sync, checker, tailBytes } = shape
  const view = viewOf(bytes)
  const spans: Span[] = []
  let at = 0
  const add = (title: string, byteCount: number, more?: Partial<Span>): void => {
    if (byteCount > 0)
      spans.push({ title, hex: hexText(bytes.subarray(at, (at += byteCount))), values: [], unit: '', ...more })
  }
  const addFields = (fields: FrameField[], firstColor: number): void =>
    fields.forEach((field, index) => {
      const { cells, byteCount } = layoutOf([field], frame.byteOrder)
      if (at + byteCount > bytes.length) return add(field.name ?? 'skipped', bytes.length - at)
      const values = cells.map((cell) => {
        const sent = readCell(cell, view, at)
        return sent === cell.missing ? null : scaled(sent, cell)
      })
      const title = [...new Set(cells.map(({ fieldName, role }) => fieldName ?? role))].join(', ') || 'skipped'
      const color = cells.some(({ name }) => name) && { colorIndex: firstColor + index }
      const [unit = '', otherUnit] = new Set(cells.map((cell) => cell.unit ?? ''))
      add(title, byteCount, { values, unit: otherUnit === undefined ? unit : '', ...color })
    })
  const fieldsOfKind = (id?: number): FrameField[] | undefined => frame.kinds.find((kind) => kind.id === id)?.fields

  add('sync', sync.length)
  addFields(frame.header, 0)
  const payloadEnd = bytes.length - tailBytes
  if (replyFields.length > 0) addFields(replyFields, frame.header.length)
  else if (!frame.tagged) addFields(fieldsOfKind(shape.kindAt(view, 0)) ?? frame.fields, frame.header.length)
  for (let fields; frame.tagged && at < payloadEnd && (fields = fieldsOfKind(bytes[at]));) {
    add(`id ${bytes[at]}`, 1)
    addFields(fields, frame.header.length)
  }
  add('not described', payloadEnd - at)
  add('checksum', Math.min(checker?.byteCount ?? 0, bytes.length - at))
  add('end', bytes.length - at)
  return spans
}

/** The last stretch that has the usual size of those between sync bytes or delimiters. */
function likelyFrame({ frame, sync }: FrameShape, bytes: Uint8Array): Uint8Array | undefined {
  let pieces: Uint8Array[]
  if (frame.encoding !== 'plain') pieces = unwrapAll(bytes, frame.encoding).filter((piece) => piece !== undefined)
  else {
    const starts = sync.length > 0 ? [...bytes.keys()].filter((at) => startsWith(bytes, at, sync) === 'yes') : []
    pieces = starts.slice(1).map((end, index) => bytes.subarray(starts[index], end))
  }
  const [[size, count] = [0, 0]] = tally(pieces.map(({ length }) => length))
  return count >= Math.max(2, pieces.length / 4) ? pieces.findLast(({ length }) => length === size) : undefined
}

function sizeMismatch(shape: FrameShape, { length }: Uint8Array): string[] {
  const { fields, encoding }: Frame = shape.frame
  const described = shape.headBytes + sizeOf(fields).byteCount + shape.tailBytes
  if (fields.length === 0 || described === length || encoding !== 'plain') return []
  return [
    `The sync bytes repeat every ${counted(length, 'byte')}, but the described frame has ${counted(described, 'byte')}.`,
  ]
}

/** What the real decoder makes of some traffic, by a description that has a `frame`. */
export function previewFrames(device: Device, traffic: Traffic): FramesPreview {
  const shape = new FrameShape(device.frame!)
  const requests = device.poll?.requests ?? []
  const codec = new (device.poll ? PolledFrameCodec : FrameCodec)({ ...JUST_OPENED, device })
  const latest = new Map<string, { bytes: Uint8Array; fields: FrameField[] | undefined }>()
  const rejections: string[] = []
  let [goodCount, rejectedCount, asked] = [0, 0, -1]
  const splitter = new FrameSplitter(
    shape,
    {
      expectedBytes: (view, at) => codec.expectedBytes(view, at),
      frame(found) {
        const fault = codec.frame(found)
        if (fault) return fault
        const { view, at, payloadEnd } = found
        const kind = shape.kindAt(view, at)
        const bytes = new Uint8Array(view.buffer, view.byteOffset + at, payloadEnd + shape.tailBytes - at).slice()
        const title = asked >= 0 ? `Reply ${asked + 1}` : kind === undefined ? '' : kindTitle(kind)
        latest.set(title, { bytes, fields: requests[asked]?.fields })
        goodCount++
        return undefined
      },
      reject(text, count) {
        rejectedCount += count
        rejections.push(text.replace(/^Skipped [\d,]+ bytes?\. /, '').replace(/^They contain/, 'Some bytes contain'))
      },
    },
    device.poll,
  )
  splitter.mayBeCut = true
  const firstAsked = traffic.findIndex(({ direction }) => direction === 'sent')
  for (const { direction, bytes } of device.poll ? traffic.slice(Math.max(0, firstAsked)) : traffic) {
    if (direction === 'received') splitter.push(bytes, 0)
    else if (device.poll) {
      splitter.settle()
      codec.pushSent(bytes, 0)
      splitter.expectEcho(bytes)
      asked = requests.findIndex((request) => hexText(bytesOf(request)) === hexText(bytes))
    }
  }
  splitter.flush()

  const reasons = tally(rejections).map(([text]) => text)
  const frames = [...latest]
    .sort(([a], [b]) => byName(a, b))
    .map(([title, { bytes, fields }]) => ({ title, spans: spansOf(shape, bytes, fields) }))
  const likely = goodCount <= rejectedCount ? likelyFrame(shape, receivedIn(traffic)) : undefined
  if (likely) reasons.unshift(...sizeMismatch(shape, likely))
  if (likely && goodCount === 0 && likely.length >= shape.headBytes)
    frames.push({ title: 'A rejected frame', spans: spansOf(shape, likely) })
  return { frames, goodCount, rejectedCount, reasons: reasons.slice(0, MAX_REASONS) }
}
