/** A rectangle around the origin: x runs along its width and y along its depth. */
export interface Room {
  widthCm: number
  depthCm: number
}

export interface Point {
  xCm: number
  yCm: number
}

/** The heading turns anticlockwise from the x axis. */
export interface Pose extends Point {
  headingRad: number
}

export const MIN_ROOM_SIDE_CM = 100
export const MAX_ROOM_SIDE_CM = 2000
export const DEFAULT_ROOM: Room = { widthCm: 400, depthCm: 400 }

export function ahead({ xCm, yCm, headingRad }: Pose, distanceCm: number): Point {
  return { xCm: xCm + distanceCm * Math.cos(headingRad), yCm: yCm + distanceCm * Math.sin(headingRad) }
}

/** How far it is from a point in the room to the wall that it faces. */
export function distanceToWallCm(room: Room, { xCm, yCm, headingRad }: Pose): number {
  const along = (positionCm: number, direction: number, sideCm: number): number =>
    (sideCm / 2 - Math.sign(direction) * positionCm) / Math.abs(direction)
  return Math.min(along(xCm, Math.cos(headingRad), room.widthCm), along(yCm, Math.sin(headingRad), room.depthCm))
}

/** The nearest point that is at least `marginCm` from every wall. */
export function keptInside(room: Room, { xCm, yCm }: Point, marginCm: number): Point {
  const within = (valueCm: number, sideCm: number): number =>
    Math.min(Math.max(valueCm, marginCm - sideCm / 2), sideCm / 2 - marginCm)
  return { xCm: within(xCm, room.widthCm), yCm: within(yCm, room.depthCm) }
}
