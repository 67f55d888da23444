import type { Chassis } from './profile'

/** By degrees anticlockwise from straight ahead. */
export const DIRECTION_NAMES = new Map([
  [0, 'ahead'],
  [45, 'ahead left'],
  [90, 'left'],
  [135, 'behind left'],
  [180, 'behind'],
  [-135, 'behind right'],
  [-90, 'right'],
  [-45, 'ahead right'],
])

export function directionText(directionDeg: number | null): string {
  if (directionDeg === null) return 'unknown direction'
  return DIRECTION_NAMES.get(directionDeg) ?? `${Math.abs(directionDeg)}° ${directionDeg > 0 ? 'left' : 'right'}`
}

export const RUNS_ON_WARNING =
  'This robot does not stop by itself. If its cable comes out or the computer freezes, its wheels keep turning.'

export function guardingSensorsText({ rangeSensors, obstacleSensors = [] }: Chassis): string {
  const ranging = rangeSensors.map(({ channel, directionDeg }) => `${channel} (${directionText(directionDeg)})`)
  return [...ranging, ...obstacleSensors.map(({ channel }) => channel)].join(', ') || 'none'
}
