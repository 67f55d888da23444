import { MAX_CHANNELS } from '../../signals/channel'
import { TICKS_PER_S } from '../board-clock'
import { checkerOf } from './checksums'
import type { Device, Frame } from './device'
import { faultOfDrive } from './drive'
import { type FrameField, TYPE_BYTES } from './fields'
import { layoutOf, sizeOf } from './layout'
import { bytesOf, hexText, type Message, parseHex } from './values'

export const MAX_FRAME_BYTES = 4096

type Path = (string | number)[]
export interface Fault {
  /** The keys that lead to it. */
  path: Path
  message: string
}
type Faults = Generator<Fault, void>
type Place = 'header' | 'payload' | 'text'

const fault = (path: Path, message: string): Fault => ({ path, message })

function* fieldFaults(fields: FrameField[], path: Path, place: Place): Faults {
  for (const [index, field] of fields.entries()) {
    const here = [...path, index]
    const { type, role, bits = [], signBit, unit = '', scale } = field
    const title = field.name ? `The field "${field.name}"` : 'This field'
    const bitCount = !type || type.startsWith('f') || TYPE_BYTES[type] > 4 ? 0 : 8 * TYPE_BYTES[type]
    if (field.fields) yield* fieldFaults(field.fields, [...here, 'fields'], place)
    if (field.fields && type) yield fault(here, `${title} is a group, so only its own fields have types.`)
    if (!field.fields && !type && place !== 'text') yield fault(here, `${title} needs a type, such as u8, i16 or f32.`)
    if (type && place === 'text') yield fault(here, `${title} has a type, but without a "frame" a reply is text.`)
    if (scale === 0) yield fault(here, `${title} has a scale of 0, which would make every value 0.`)
    if ((role === 'length' || role === 'kind') && (place !== 'header' || field.count || !bitCount))
      yield fault(here, `A ${role} field must be a single whole number in the header.`)
    if (role === 'clock' && !Object.hasOwn(TICKS_PER_S, unit))
      yield fault(here, `${title} is a clock, so its unit must be s, ms or us.`)
    if ((role === 'clock' || role === 'counter') && !field.name) yield fault(here, `A ${role} field needs a name.`)
    if (bits.some(({ from, count = 1 }) => from + count > bitCount) || (signBit ?? -1) >= bitCount)
      yield fault(here, `${title} names a bit that its type does not have.`)
  }
}

/** The lists of fields that make one row, each with its path. */
function* rowFaults(lists: [FrameField[], Path, Place][], hasSweep: boolean): Faults {
  const names = new Set<string>()
  for (const [fields, path, place] of lists) {
    yield* fieldFaults(fields, path, place)
    const { byteCount, numberCount } = sizeOf(fields)
    if (Math.max(byteCount, numberCount) > MAX_FRAME_BYTES)
      return yield fault(path, `These fields take more than the limit of ${MAX_FRAME_BYTES} bytes or numbers.`)
    for (const [index, field] of fields.entries()) {
      for (const { name } of layoutOf([field]).cells) {
        if (name && names.has(name)) yield fault([...path, index], `Two fields are called "${name}".`)
        if (name) names.add(name)
      }
    }
    if (names.size > MAX_CHANNELS) return yield fault(path, `A device may have at most ${MAX_CHANNELS} channels.`)
  }
  if (names.size === 0 && !hasSweep) yield fault(lists.at(-1)![1], 'No field has a name, so there would be no channel.')
}

function* checksumFaults({ checksum, sync, header }: Frame): Faults {
  if (!checksum) return
  const path = ['frame', 'checksum']
  const { type, bits = 0, polynomial, start, reflected, finalXor } = checksum
  if (type !== 'crc' && (bits || (polynomial ?? start ?? reflected ?? finalXor) !== undefined))
    yield fault(path, `The checksum ${type} takes no parameters. Use the type crc.`)
  if (type === 'crc' && (![8, 16, 24, 32].includes(bits) || !polynomial))
    yield fault(path, 'A crc needs its polynomial, and its bits: 8, 16, 24 or 32.')
  else if (Math.max(polynomial ?? 0, start ?? 0, finalXor ?? 0) >= 256 ** checkerOf(checksum).byteCount)
    yield fault(path, `A parameter of this crc has more than ${bits} bits. Leave out the polynomial's highest bit.`)
  if (checksum.from > parseHex(sync).length + sizeOf(header).byteCount)
    yield fault(
      [...path, 'from'],
      'The checksum must cover the whole payload, so it cannot start after the payload’s first byte.',
    )
}

function* sweepFaults({ sweep, fields, header }: Frame): Faults {
  if (!sweep) return
  const names = layoutOf([...header, ...fields]).cells.map(({ fieldName }) => fieldName)
  for (const key of ['from', 'to', 'distances'] as const) {
    if (!names.includes(sweep[key])) yield fault(['frame', 'sweep', key], `The frame has no field "${sweep[key]}".`)
  }
}

function* frameFaults(frame: Frame, isPolled: boolean): Faults {
  const { encoding, sync, header, fields, kinds, tagged } = frame
  const [lengthCount, kindCount] = ['length', 'kind'].map((role) => header.filter((each) => each.role === role).length)
  const twin = kinds.findIndex(({ id }, index) => kinds.findIndex((other) => other.id === id) < index)
  if (encoding === 'plain' && !sync && !isPolled)
    yield fault(['frame'], 'A frame needs sync bytes, or the encoding cobs or slip, so that its start can be found.')
  if (lengthCount > 1 || kindCount > 1)
    yield fault(['frame', 'header'], 'A header has at most one length and one kind.')
  if (kinds.length > 0 && fields.length > 0)
    yield fault(['frame', 'fields'], 'Give either fields or kinds. Fields that every kind has go in the header.')
  if (kinds.length > 0 && !tagged && kindCount === 0)
    yield fault(['frame', 'kinds'], 'Kinds need a field in the header with the role kind.')
  if (tagged && (kinds.length === 0 || (encoding === 'plain' && lengthCount === 0)))
    yield fault(['frame', 'tagged'], 'A tagged payload needs kinds, and a length in the header.')
  if (twin >= 0) yield fault(['frame', 'kinds', twin], `Two kinds have the id ${kinds[twin].id}.`)
  yield* checksumFaults(frame)
}

function* messageFaults(messages: Message[], path: Path): Faults {
  const index = messages.findIndex(({ hex, text }) => (hex === undefined) === (text === undefined))
  if (index >= 0) yield fault([...path, index], 'Give what is sent either as "hex" or as "text".')
}

function* deviceFaults({ start, end, frame, poll, servos, codec }: Device): Faults {
  yield* messageFaults(start, ['start'])
  yield* messageFaults(end, ['end'])
  const requests = poll?.requests ?? []
  if (servos || codec) {
    if (frame || requests.length > 0)
      yield fault([frame ? 'frame' : 'poll'], `"${servos ? 'servos' : 'codec'}" has frames and requests of its own.`)
    const { joints = [] } = servos ?? {}
    const twin = joints.findIndex(
      ({ id, name }, at) => joints.findIndex((each) => each.id === id || each.name === name) < at,
    )
    if (twin >= 0) yield fault(['servos', 'joints', twin], 'Two joints have the same id or name.')
    return
  }
  if (!frame && !poll) return
  if (poll && requests.length === 0) yield fault(['poll'], 'Polling needs at least one request.')
  yield* messageFaults(requests, ['poll', 'requests'])
  const lists: Parameters<typeof rowFaults>[0] = []
  if (frame) {
    yield* frameFaults(frame, poll !== undefined)
    lists.push([frame.header, ['frame', 'header'], 'header'], [frame.fields, ['frame', 'fields'], 'payload'])
    frame.kinds.forEach(({ fields }, at) => lists.push([fields, ['frame', 'kinds', at, 'fields'], 'payload']))
  }
  for (const [at, { fields, kind, startsWith }] of requests.entries()) {
    const path = ['poll', 'requests', at]
    if (fields.length + (frame?.fields.length ?? 0) + (frame?.kinds.length ?? 0) === 0)
      yield fault(path, 'This request needs the fields of its reply.')
    if (kind !== undefined && !frame?.header.some(({ role }) => role === 'kind'))
      yield fault([...path, 'kind'], 'A reply has a kind only if the frame’s header has a field with that role.')
    if (startsWith !== undefined && frame)
      yield fault([...path, 'startsWith'], 'Only a reply of text starts with text.')
    lists.push([fields, [...path, 'fields'], frame ? 'payload' : 'text'])
  }
  yield* rowFaults(lists, frame?.sweep !== undefined)
  if (frame) yield* sweepFaults(frame)
}

function* driveFaults({ drive, frame, poll, servos, codec }: Device): Faults {
  if (!drive) return
  if (servos || codec || !(frame ?? poll))
    yield fault(
      ['drive'],
      '"drive" needs a "frame" or a "poll". A robot that prints lines has its drive commands in its profile.',
    )
  const parts = [...(frame ? [frame, { fields: frame.header }, ...frame.kinds] : []), ...(poll?.requests ?? [])]
  const { cells } = layoutOf(parts.flatMap(({ fields }) => fields))
  const [key, message] = faultOfDrive(drive, new Set(cells.flatMap(({ name }) => name ?? []))) ?? []
  if (key) yield fault(['drive', key], message!)
  yield* messageFaults(drive.before, ['drive', 'before'])
  if (!drive.stop) return
  yield* messageFaults([drive.stop], ['drive', 'stop'])
  if (poll?.requests.some((request) => hexText(bytesOf(request)) === hexText(bytesOf(drive.stop!))))
    yield fault(['drive', 'stop'], 'The stop message is also one of the requests, so every poll would stop the robot.')
}

/** The first reason why a description would not do what it seems to. */
export function faultOfDevice(device: Device): Fault | undefined {
  return deviceFaults(device).next().value ?? driveFaults(device).next().value ?? undefined
}
