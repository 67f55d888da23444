import type { Problem } from '../../errors'
import type { Channel } from '../../signals/channel'
import type { Readings } from './solve'

export const DEFAULT_NEAR_LIMIT_CM = 10

const CM_PER_UNIT = new Map([
  ['mm', 0.1],
  ['cm', 1],
  ['m', 100],
  ['in', 2.54],
])
const RANGING_NAME = /sonar|dist|range|ping|^us\d/i

/** The sensors that measure a distance, by name, with the centimetres in their unit. One without a unit goes by its name. */
export function sonarsAmong(channels: Channel[]): Map<string, number> {
  return new Map(
    channels.flatMap(({ name, kind, role, unit }): [string, number][] => {
      const cmPerUnit = unit === '' && RANGING_NAME.test(name) ? 1 : CM_PER_UNIT.get(unit)
      return kind === 'number' && role === 'sensor' && cmPerUnit ? [[name, cmPerUnit]] : []
    }),
  )
}

/** Names a sonar that reads less than the limit, or null where none does. A lost echo is no obstacle. */
export function nearObstacle(channels: Channel[], readings: Readings, limitCm: number): Problem | null {
  for (const [name, cmPerUnit] of sonarsAmong(channels)) {
    const distanceCm = (readings.get(name) ?? NaN) * cmPerUnit
    if (!(distanceCm >= 0 && distanceCm < limitCm)) continue
    const message = `${name} reads ${distanceCm.toFixed(1)} cm, nearer than the limit of ${limitCm} cm.`
    return { code: 'too-near', message, remedy: 'Move the robot clear, or lower the limit.' }
  }
  return null
}
