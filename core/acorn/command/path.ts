import type { Point, Pose } from '../../simulator/room'
import { ROBOT_RADIUS_CM, World, type WorldView } from '../../simulator/world'
import type { DriveCommand } from './solve'

export const TRACK_CM = 2 * ROBOT_RADIUS_CM
const PATH_STEPS = 120

/** The arc that a command makes with wheels `TRACK_CM` apart. Laps are positive to the left, and 0 on a straight line. */
export function arcOf({ speeds, durationS }: DriveCommand): { diameterCm: number; laps: number; lengthCm: number } {
  const lengthCm = (Math.abs(speeds.leftCmPerS + speeds.rightCmPerS) / 2) * durationS
  const turnRad = ((speeds.rightCmPerS - speeds.leftCmPerS) / TRACK_CM) * durationS
  return { diameterCm: (2 * lengthCm) / Math.abs(turnRad), laps: turnRad / (2 * Math.PI), lengthCm }
}

/** Where a command would take the simulated robot. */
export function plannedPath(
  { room, pose }: Pick<WorldView, 'room' | 'pose'>,
  { speeds, durationS }: DriveCommand,
): Point[] {
  const world = new World(room)
  world.place(pose)
  const next = (): Pose => {
    world.roll(speeds, durationS / PATH_STEPS)
    return world.view().pose
  }
  return [pose, ...Array.from({ length: PATH_STEPS }, next)]
}
