import type { Problem } from '../errors'
import type { Channel } from '../signals/channel'
import type { WheelSpeeds } from '../wire/wheel-speeds'
import { listed } from '../wording'
import { isLengthUnit } from './guess-chassis'
import { type Chassis, CM_PER_UNIT, type RangeSensor } from './profile'

export const DEFAULT_NEAR_LIMIT_CM = 10
/** A sensor without a usable reading for this long counts as dead. */
export const SILENCE_S = 1
/** From a measurement until a stop has reached the board. Our firmware reports its first sonar 90 ms late. */
export const REACTION_S = 0.15
export const TOO_NEAR = 'too-near'

/** A sensor within about 5° of sideways faces neither way. */
const SIDEWAYS_COSINE = 0.1
const SLOWED_SHARES = [1, 0.8, 0.6, 0.4, 0.2]

type Sensor = Pick<RangeSensor, 'channel' | 'directionDeg'>

export interface GuardRules {
  chassis: Chassis
  /** The gap that must be left once the robot has come to rest. */
  limitCm: number
  reactionS: number
  /** Lets the robot turn on the spot and drive away from what is near, as an agent must be able to. */
  allowsEscape: boolean
}

export interface RangeReading {
  distanceCm: number
  ageS: number
}

export function cmPerUnitOf(sensor: RangeSensor, channels: Channel[]): number {
  const unit = channels.find(({ name }) => name === sensor.channel)?.unit ?? ''
  return CM_PER_UNIT[isLengthUnit(unit) ? unit : sensor.unit]
}

/** How fast the robot nears what the sensor sees. Negative where it drives away from that. */
function closingCmPerS({ directionDeg }: Sensor, { leftCmPerS, rightCmPerS }: WheelSpeeds): number {
  const forwardCmPerS = (leftCmPerS + rightCmPerS) / 2
  if (directionDeg === null) return Math.abs(forwardCmPerS)
  const cosine = Math.cos((directionDeg * Math.PI) / 180)
  return Math.abs(cosine) < SIDEWAYS_COSINE ? 0 : forwardCmPerS * cosine
}

/** Whether the sensor looks sideways, and the robot curves to the other side. */
function steersClear(sensor: Sensor, speeds: WheelSpeeds): boolean {
  const { leftCmPerS, rightCmPerS } = speeds
  const leftward = (rightCmPerS + leftCmPerS) * (rightCmPerS - leftCmPerS)
  return closingCmPerS(sensor, speeds) === 0 && leftward * (sensor.directionDeg ?? 0) < 0
}

const sensorsOf = ({ rangeSensors, obstacleSensors = [] }: Chassis): Sensor[] => [...rangeSensors, ...obstacleSensors]

/** Those that face the way that the robot goes, or may. */
export function sensorsAhead(chassis: Chassis, speeds: WheelSpeeds): Sensor[] {
  return sensorsOf(chassis).filter((sensor) => closingCmPerS(sensor, speeds) > 0)
}

/** Each sensor that faces the way must be alive. Where none does, any one must be, or else any channel at all. */
export function deadSensors(
  chassis: Chassis,
  speeds: WheelSpeeds,
  isAlive: (channel: string | null) => boolean,
): Problem | null {
  const [all, ahead] = [sensorsOf(chassis), sensorsAhead(chassis, speeds)].map((sensors) =>
    sensors.map(({ channel }) => channel),
  )
  if (!isAlive(null)) {
    const remedy = 'Check the robot’s sensors and its connection.'
    return { code: 'no-readings', message: 'The robot’s readings stopped coming.', remedy }
  }
  const dead = all.some(isAlive) ? ahead.filter((channel) => !isAlive(channel)) : all
  if (dead.length === 0) return null
  return {
    code: 'no-readings',
    message: `No distance readings are coming from ${listed(dead)}, so the robot cannot detect obstacles.`,
    remedy: 'Check the sensor and that a wall is within its range, or correct the range sensors in the profile.',
  }
}

/** Names an obstacle sensor that has tripped, of those whose last `readings` are given. */
export function blockedWay(
  { chassis, allowsEscape }: GuardRules,
  speeds: WheelSpeeds,
  readings: ReadonlyMap<string, number>,
): Problem | null {
  const tripped = chassis.obstacleSensors?.find(
    (sensor) =>
      (readings.get(sensor.channel) ?? NaN) >= sensor.atLeast && (!allowsEscape || closingCmPerS(sensor, speeds) > 0),
  )
  if (!tripped) return null
  return {
    code: TOO_NEAR,
    message: `${tripped.channel} has detected an obstacle.`,
    remedy: 'Move the robot away from the obstacle.',
  }
}

/** Names a sensor whose obstacle would be nearer than the limit by the time that the robot could stand. */
export function nearObstacle(
  { chassis, limitCm, reactionS, allowsEscape }: GuardRules,
  speeds: WheelSpeeds,
  readings: ReadonlyMap<string, RangeReading>,
): Problem | null {
  const forwardCmPerS = Math.abs(speeds.leftCmPerS + speeds.rightCmPerS) / 2
  for (const sensor of chassis.rangeSensors) {
    const reading = readings.get(sensor.channel)
    const closing = closingCmPerS(sensor, speeds)
    if (!reading || reading.ageS > SILENCE_S || (allowsEscape && (closing < 0 || forwardCmPerS === 0))) continue
    const { distanceCm, ageS } = reading
    const stoppingCm = Math.max(0, closing) * (ageS + reactionS + forwardCmPerS / (2 * chassis.brakingCmPerS2))
    if (distanceCm - stoppingCm >= limitCm) continue
    const reads = `${sensor.channel} reads ${distanceCm.toFixed(1)} cm`
    const message =
      distanceCm < limitCm
        ? `${reads}, nearer than the limit of ${limitCm} cm.`
        : `${reads}, and the robot needs ${stoppingCm.toFixed(0)} cm to stop, in addition to the limit of ${limitCm} cm.`
    return {
      code: TOO_NEAR,
      message,
      remedy: 'Move the robot away from the obstacle, or lower the speed or the limit.',
    }
  }
  return null
}

/** The fastest of a few shares of these speeds that the rules allow, with their curve kept. Null where none is, and why. */
export function safeSpeeds(
  rules: GuardRules,
  wanted: WheelSpeeds,
  ranges: ReadonlyMap<string, RangeReading>,
  peaks: ReadonlyMap<string, number>,
): { speeds: WheelSpeeds | null; obstacle: Problem | null } {
  // A wall follower that has come too near must be able to steer off.
  const rangeSensors = rules.chassis.rangeSensors.filter((sensor) => !steersClear(sensor, wanted))
  const watched = { ...rules, chassis: { ...rules.chassis, rangeSensors } }
  let obstacle: Problem | null = null
  for (const share of SLOWED_SHARES) {
    const speeds = { leftCmPerS: share * wanted.leftCmPerS, rightCmPerS: share * wanted.rightCmPerS }
    obstacle = blockedWay(rules, speeds, peaks) ?? nearObstacle(watched, speeds, ranges)
    if (!obstacle) return { speeds, obstacle }
  }
  return { speeds: null, obstacle }
}
