import { MAX_CHANNELS } from '../../signals/channel'
import { counted } from '../../wording'
import { checkerOf } from '../description/checksums'
import type { Frame } from '../description/device'
import type { FrameField } from '../description/fields'
import { sizeOf } from '../description/layout'
import { hexText, parseHex } from '../description/values'
import type { Outline } from './suggest/outline'

type Surround = Pick<Frame, 'sync' | 'header' | 'checksum' | 'end'>

const STAND_IN_NAME = /^(?:kind_\w+_)?byte$/
const bytesIn = (fields: FrameField[]): number => sizeOf(fields).byteCount

export function bytesAround({ sync, header, checksum, end }: Surround): { headBytes: number; tailBytes: number } {
  return {
    headBytes: parseHex(sync).length + bytesIn(header),
    tailBytes: (checksum ? checkerOf(checksum).byteCount : 0) + parseHex(end).length,
  }
}

/** A struct often holds its frame's sync and checksum too. Where it is as long as the whole frame, they are left out. */
export function withoutSurround(fields: FrameField[], frame: Surround, payloadBytes: number): FrameField[] {
  const { headBytes, tailBytes } = bytesAround(frame)
  if (bytesIn(fields) !== headBytes + payloadBytes + tailBytes) return fields
  const starts = [0]
  for (const field of fields) starts.push(starts.at(-1)! + bytesIn([field]))
  const [from, to] = [starts.indexOf(headBytes), starts.indexOf(headBytes + payloadBytes)]
  return from >= 0 && to > from ? fields.slice(from, to) : fields
}

/** A channel for each byte, until a person names the fields. */
function standIns(byteCount: number, prefix = ''): FrameField[] {
  const fields: FrameField[] = []
  for (let rest = byteCount; rest > 0; rest -= MAX_CHANNELS)
    fields.push({ type: 'u8', count: Math.min(rest, MAX_CHANNELS) })
  return fields.map((field, index) => (index === 0 ? { name: `${prefix}byte`, ...field } : field))
}

/** The frame with that outline. Fields that a person has named are kept. */
export function withOutline(frame: Frame, { payloads, ...outline }: Outline): Frame {
  const isOwn = (fields: FrameField[]): boolean =>
    fields.some(({ name, bits, fields: group }) => (name ? !STAND_IN_NAME.test(name) : (bits ?? group)))
  const keepsHeader = isOwn(frame.header) && bytesIn(frame.header) === bytesIn(outline.header)
  const outlined = { ...frame, ...outline, header: keepsHeader ? frame.header : outline.header }
  const [{ kind, byteCount }] = payloads
  if (isOwn(frame.fields)) return { ...outlined, fields: withoutSurround(frame.fields, outlined, byteCount) }
  if (frame.kinds.some(({ fields }) => isOwn(fields))) return outlined
  if (kind === undefined) return { ...outlined, fields: standIns(byteCount), kinds: [], tagged: false }
  const kinds = payloads.map(({ kind: id = 0, byteCount: size }) => ({
    id,
    fields: standIns(size, `kind_${hexText([id])}_`),
  }))
  return { ...outlined, fields: [], kinds, tagged: false }
}

export function describeOutline({ encoding, sync, header, checksum, payloads }: Outline): string {
  const sizes = [...new Set(payloads.map(({ byteCount }) => byteCount))].sort((a, b) => a - b)
  const size = sizes.length > 1 ? `${sizes[0]} to ${sizes.at(-1)} bytes` : counted(sizes[0], 'byte')
  const parts = [
    encoding === 'plain' ? `the sync bytes ${sync}` : encoding.toUpperCase(),
    header.some(({ role }) => role === 'length') && 'a length field',
    payloads[0].kind !== undefined && `${payloads.length} frame kinds`,
    `${size} of payload`,
    checksum && (checksum.type === 'crc' ? `a CRC of ${checksum.bits} bits` : `the checksum ${checksum.type}`),
  ]
  const found = `Found ${new Intl.ListFormat('en-GB').format(parts.filter((part) => typeof part === 'string'))}.`
  return checksum
    ? found
    : `${found} No checksum was found. If the device sends one, make its readings change and try again.`
}
