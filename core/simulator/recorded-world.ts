import type { Channel } from '../signals/channel'
import { CHARGER_CHANNELS, chargerPlace } from './charger'
import { ahead, MAX_ROOM_SIDE_CM } from './room'
import { SONARS } from './sonars'
import { type Ray, ROBOT_RADIUS_CM, type WorldView } from './world'

/** What the simulator knows and a real robot cannot: its pose, then its room's size. */
export const TRUTH_CHANNELS = [
  { name: 'true_x', unit: 'cm', role: 'auxiliary' },
  { name: 'true_y', unit: 'cm', role: 'auxiliary' },
  { name: 'true_heading', unit: 'deg', role: 'auxiliary' },
  { name: 'room_width', unit: 'cm', role: 'auxiliary' },
  { name: 'room_depth', unit: 'cm', role: 'auxiliary' },
] as const

/** A pose is recorded to a millimetre. */
const TOUCHING_CM = 0.06

export function hasRecordedWorld(channels: Channel[]): boolean {
  return TRUTH_CHANNELS.every((truth) => channels.some(({ name, unit }) => name === truth.name && unit === truth.unit))
}

/** The room as one moment's readings give it, or null where any is missing. A ray is as long as its sonar read. */
export function recordedWorld(channels: Channel[], values: unknown[]): WorldView | null {
  const reading = (wanted: string): number => {
    const value = values[channels.findIndex(({ name }) => name === wanted)]
    return typeof value === 'number' ? value : NaN
  }
  const truths = TRUTH_CHANNELS.map(({ name }) => reading(name))
  const [xCm, yCm, headingDeg, widthCm, depthCm] = truths
  const isRoomSide = (sideCm: number): boolean => sideCm > 0 && sideCm <= MAX_ROOM_SIDE_CM
  if (truths.some(Number.isNaN) || !isRoomSide(widthCm) || !isRoomSide(depthCm)) return null
  const pose = { xCm, yCm, headingRad: (headingDeg * Math.PI) / 180 }
  const rays = SONARS.map(({ name, bearingRad }): Ray => {
    const facing = { ...pose, headingRad: pose.headingRad + bearingRad }
    const distanceCm = reading(name)
    const [from, to] = [ahead(facing, ROBOT_RADIUS_CM), ahead(facing, ROBOT_RADIUS_CM + distanceCm)]
    return { sonar: name, from, to, distanceCm }
  }).filter(({ distanceCm }) => distanceCm >= 0)
  const gapCm = Math.min(widthCm / 2 - Math.abs(xCm), depthCm / 2 - Math.abs(yCm)) - ROBOT_RADIUS_CM
  const view = { room: { widthCm, depthCm }, pose, rays, touchingWall: gapCm < TOUCHING_CM }
  return Number.isNaN(reading(CHARGER_CHANNELS[0].name)) ? view : { ...view, charger: chargerPlace(view.room) }
}
