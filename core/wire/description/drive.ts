import { z } from 'zod'
import { MAX_CHANNELS } from '../../signals/channel'
import { name } from '../settings'
import { checksum } from './checksums'
import { byteOrder } from './fields'
import { MAX_SENT_BYTES, messageShape, numberIn, wholeNumber } from './values'

export const [MAX_TRACK_CM, MAX_BRAKING_CM_PER_S2] = [500, 10_000]
const MAX_MESSAGES = 8
/** The greatest size of a speed of each type. */
const SPEED_TYPES = { i8: 127, i16: 32_767, i32: 2 ** 31 - 1, f32: Infinity }
/** The parts of a drive message in hex. */
export const HEX_PARTS = /\{left\}|\{right\}|(?:0x)?[\da-f]{2}/gi

const message = z.strictObject(messageShape)

/** A bumper, a cliff sensor or a proximity sensor: it gives no distance, only that the way is blocked. */
const obstacleSensor = z.strictObject({
  channel: name,
  /** Anticlockwise from straight ahead. */
  directionDeg: numberIn(z.number().min(-180).max(180)).default(0),
  atLeast: numberIn(z.number()).default(1),
})

/** How a described robot's two wheels are driven. It is taken to keep its speeds until it is told otherwise. */
export const drive = z.strictObject({
  /** Sent as each motion begins, and never for recording alone. */
  before: z.array(message).max(MAX_MESSAGES).default([]),
  /** The message, as one of the two, with `{left}` and `{right}` in place of the speeds. */
  hex: z.string().trim().max(MAX_SENT_BYTES).optional(),
  text: messageShape.text,
  /** The device's units for 1 cm/s, and the greatest speed that it takes, in those units. */
  scale: numberIn(z.number()),
  limit: numberIn(z.number().positive()),
  /** For text. */
  decimals: wholeNumber(0, 6).optional(),
  /** For hex. By default the speeds are i16, with the low byte first. */
  type: z.enum(['i8', 'i16', 'i32', 'f32']).optional(),
  byteOrder: byteOrder.optional(),
  checksum: checksum.optional(),
  encoding: z.enum(['plain', 'cobs', 'slip']).optional(),
  /** Sent as it stands. Without it, a stop is the message with speeds of 0. */
  stop: message.optional(),
  /** Lines of text with which the device answers these messages. */
  answers: z.array(name).max(MAX_MESSAGES).default([]),
  /** A motion ends when the device has sent nothing for this long. */
  silenceS: numberIn(z.number().min(0.1).max(5)).default(0.5),
  /** A channel that shows whether the robot obeys. A motion ends, saying `otherwise`, if it is too low or falls. */
  ready: z
    .strictObject({ channel: name, atLeast: numberIn(z.number()), otherwise: z.string().max(500).default('') })
    .optional(),
  trackCm: numberIn(z.number().min(1).max(MAX_TRACK_CM)).optional(),
  brakingCmPerS2: numberIn(z.number().min(1).max(MAX_BRAKING_CM_PER_S2)).optional(),
  obstacleSensors: z.array(obstacleSensor).max(MAX_CHANNELS).default([]),
})

export type Drive = z.output<typeof drive>
export type ObstacleSensor = z.output<typeof obstacleSensor>

export const topSpeedCmPerS = ({ limit, scale }: Drive): number => limit / Math.abs(scale)

/** The first key that is wrong, and why. `channels` are those that the description gives. */
export function faultOfDrive(drive: Drive, channels: Set<string>): [key: keyof Drive, message: string] | undefined {
  const { hex, text, scale, limit, type = 'i16', ready, obstacleSensors } = drive
  if ((hex === undefined) === (text === undefined))
    return ['text', 'Give the drive message either as "hex" or as "text".']
  const key = hex === undefined ? 'text' : 'hex'
  const places = [...drive[key]!.matchAll(/\{[^{}"':]*\}/g)].map(([place]) => place)
  if (places.sort().join('') !== '{left}{right}')
    return [key, 'The drive message needs {left} and {right}, once each, and nothing else in braces.']
  if (hex?.replace(HEX_PARTS, '').match(/[^\s,]/))
    return [key, 'The drive message must be bytes of two hex digits each, such as 91 {right} {left}.']
  const foreign = (hex ? (['decimals'] as const) : (['type', 'byteOrder', 'checksum', 'encoding'] as const)).find(
    (each) => drive[each] !== undefined,
  )
  if (foreign) return [foreign, `"${foreign}" does not apply to a drive message in ${key}.`]
  if (scale === 0) return ['scale', 'The value sent for 1 cm/s must be a number other than 0.']
  if (hex && limit > SPEED_TYPES[type]) return ['limit', `A speed of ${limit} does not fit the type ${type}.`]
  if (ready && !channels.has(ready.channel)) return ['ready', `No field is called "${ready.channel}".`]
  const unknown = obstacleSensors.find(({ channel }) => !channels.has(channel))
  return unknown && ['obstacleSensors', `No field is called "${unknown.channel}".`]
}
