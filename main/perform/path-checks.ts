import type { Problem } from '../../core/errors'
import { reachCm, wallGapCm } from '../../core/perform/path'
import type { DriveCommand, Readings } from '../../core/perform/solve'
import { cmPerUnitOf, type GuardRules, sensorsAhead } from '../../core/robot/guard'
import type { Channel } from '../../core/signals/channel'
import type { WorldView } from '../../core/simulator/world'

/** For the simulator, whose walls are known. */
export function wallCollision(view: WorldView, command: DriveCommand, limitCm: number): Problem | null {
  const gapCm = wallGapCm(view, command)
  const wouldTouch = gapCm < 0.01
  if (!wouldTouch && gapCm >= limitCm) return null
  const room = `${view.room.widthCm} by ${view.room.depthCm} cm`
  const outcome = wouldTouch ? 'run into a wall' : `come nearer to a wall than the limit of ${limitCm} cm`
  return {
    code: 'path-does-not-fit',
    message: `The command does not fit in this room of ${room}: the robot would ${outcome}.`,
    remedy: 'Put it where the demonstrations began, or demonstrate in rooms of this shape.',
  }
}

/** For a real robot. A beam cannot tell a wall from a post that the path goes round, so a person must judge. */
export function pathWarnings(
  { chassis, limitCm }: GuardRules,
  command: DriveCommand,
  { channels, readings }: { channels: Channel[]; readings: Readings },
): string[] {
  const { leftCmPerS, rightCmPerS } = command.speeds
  if (leftCmPerS + rightCmPerS !== 0 && sensorsAhead(chassis, command.speeds).length === 0)
    return ['No range sensor faces the direction in which the robot will move, so nothing stops it before an obstacle.']
  return chassis.rangeSensors.flatMap((sensor) => {
    const freeCm = (readings.get(sensor.channel) ?? NaN) * cmPerUnitOf(sensor, channels)
    if (sensor.directionDeg === null || !(freeCm >= 0)) return []
    const neededCm = reachCm(command, chassis.trackCm, sensor.directionDeg)
    if (neededCm + limitCm <= freeCm) return []
    return `The path may not fit: it needs ${neededCm.toFixed(0)} cm in the direction of ${sensor.channel}, which reads ${freeCm.toFixed(0)} cm.`
  })
}
