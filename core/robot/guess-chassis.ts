import type { Channel } from '../signals/channel'
import type { Drive } from '../wire/description/drive'
import { withSettings, type DecodeSettings } from '../wire/settings'
import { type Chassis, CM_PER_UNIT, type RangeSensor } from './profile'

/** Those of our own Arduino robot. */
const TRACK_CM = 30
export const DEFAULT_BRAKING_CM_PER_S2 = 100

const RANGING = /sonar|ultra|lidar|(?<!o)range|\b(ping|us|tof)\b/
const TRAVEL = /\b(odo\w*|enc\w*|wheel\w*|travel\w*|pos\w*|alt\w*|trip|total|driven|covered|ticks?|height|path|x|y|z)\b/
const DIRECTION_ONLY = /^((front|back|rear|left|right|mm|cm|m|in)\b ?)+$/

/** `sonarFrontLeft2` is "sonar front left". */
function wordsOf(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').match(/\p{L}+/gu)
  return words?.join(' ').toLowerCase() ?? ''
}

function directionDegOf(words: string): number | null {
  const axis = (plus: RegExp, minus: RegExp): number => Number(plus.test(words)) - Number(minus.test(words))
  const ahead = axis(/front|forward|ahead|\b(fwd|f|fl|fr|center|centre)\b/, /back|rear|\b(b|bl|br|rl|rr)\b/)
  const left = axis(/left|\b(l|fl|bl|rl)\b/, /right|\b(r|fr|br|rr)\b/)
  return ahead || left ? Math.round((Math.atan2(left, ahead) * 180) / Math.PI) : null
}

export function isLengthUnit(unit: string): unit is RangeSensor['unit'] {
  return Object.hasOwn(CM_PER_UNIT, unit)
}

/** How a channel would be declared, were it a range sensor. */
export function asRangeSensor({ name, unit }: Channel): RangeSensor {
  const words = wordsOf(name)
  const lengthUnit = [unit, words.split(' ').at(-1)!].find(isLengthUnit)
  return { channel: name, directionDeg: directionDegOf(words), unit: lengthUnit ?? 'cm' }
}

/** The wheel that a channel seems to be the speed of: an actuator in cm/s, with the side in its name. */
export function guessWheel({ name, role, unit }: Omit<Channel, 'kind'>): 'left' | 'right' | null {
  if (role !== 'actuator' || unit !== 'cm/s') return null
  if (/left|(^|[\W_])l($|[\W_])/i.test(name)) return 'left'
  return /right|(^|[\W_])r($|[\W_])/i.test(name) ? 'right' : null
}

/**
 * A length that says neither what measures it nor where it points, such as `distance`, counts only on a robot with no
 * plainer ones. Beside those it is more likely the way travelled.
 */
function guessRangeSensors(channels: Channel[]): RangeSensor[] {
  const candidates = channels
    .filter(({ kind, role, unit }) => kind === 'number' && role === 'sensor' && (unit === '' || isLengthUnit(unit)))
    .map((channel) => ({ channel, words: wordsOf(channel.name) }))
    .filter(({ words }) => RANGING.test(words) || !TRAVEL.test(words))
  // Left and right alone are as often encoders or line sensors.
  const hasFront = candidates.some(({ words }) => DIRECTION_ONLY.test(words) && /front|back|rear/.test(words))
  const lengths = candidates.filter(
    ({ channel, words }) =>
      channel.unit !== '' ||
      RANGING.test(words) ||
      /dist|\b[mc]m$/.test(words) ||
      (hasFront && DIRECTION_ONLY.test(words)),
  )
  const plain = lengths.filter(({ words }) => RANGING.test(words) || directionDegOf(words) !== null)
  return (plain.length > 0 ? plain : lengths).map(({ channel }) => asRangeSensor(channel))
}

/** A board's channels as the live stream shows them under these settings. */
export function shownChannels(sourceChannels: Channel[], { channels }: DecodeSettings): Channel[] {
  return sourceChannels.map((channel) => {
    const settings = channels.find(({ source }) => source === channel.name)
    return { ...withSettings(channel, settings), name: settings?.name ?? channel.name }
  })
}

/** A first answer from names and units and the device's description, for a person to correct. */
export function guessChassis(channels: Channel[], described?: Drive): Chassis {
  const wheels = channels.flatMap((channel) => {
    const side = guessWheel(channel)
    return side ? [{ channel: channel.name, side }] : []
  })
  const { trackCm = TRACK_CM, brakingCmPerS2 = DEFAULT_BRAKING_CM_PER_S2 } = described ?? {}
  return { trackCm, brakingCmPerS2, wheels, rangeSensors: guessRangeSensors(channels) }
}
