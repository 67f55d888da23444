import { OaklingError } from '../errors'
import type { WheelSpeeds } from '../wire/protocol'
import type { Pose, Room } from './room'
import { ROBOT_RADIUS_CM } from './world'

/** The wheel speeds that take the robot's centre once round a circle, anticlockwise as in the paper. */
export function circleCommand(radiusCm: number, lapS: number): WheelSpeeds {
  const turnRadPerS = (2 * Math.PI) / lapS
  return {
    leftCmPerS: turnRadPerS * (radiusCm - ROBOT_RADIUS_CM),
    rightCmPerS: turnRadPerS * (radiusCm + ROBOT_RADIUS_CM),
  }
}

export function largestCircleRadiusCm(room: Room): number {
  return Math.min(room.widthCm, room.depthCm) / 2 - ROBOT_RADIUS_CM
}

/** Where a circle round the room's centre begins: halfway along a wall, with that wall on the right. */
export function circleStart(room: Room, radiusCm: number): Pose {
  const largestCm = largestCircleRadiusCm(room)
  if (radiusCm > largestCm) {
    throw new OaklingError(
      'circle-too-large',
      `A circle of radius ${radiusCm} cm does not fit in this room.`,
      `Choose at most ${Math.floor(largestCm)} cm, or enlarge the room.`,
    )
  }
  return { xCm: radiusCm, yCm: 0, headingRad: Math.PI / 2 }
}
