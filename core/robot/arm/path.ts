import { OaklingError } from '../../errors'
import type { Series } from '../../signals/series'

export const [DEFAULT_JOINT_DEG_PER_S, MIN_JOINT_DEG_PER_S, MAX_JOINT_DEG_PER_S] = [90, 5, 180]
/** On the way to the first pose. */
export const APPROACH_DEG_PER_S = 20
/** No goal is further than this from the one before, however slowly the bus is polled. */
export const MAX_STEP_DEG = 5
export const MAX_ARM_REPLAY_S = 3600

/** Longer than the jitter in the times of rows, which would otherwise look like bursts of speed. */
const POSE_INTERVAL_S = 0.05
/** Less than this is a servo's noise. */
const STILL_DEG = 1
/** A greater change from one reading to the next is an encoder that starts again, not a motion. */
const JUMP_DEG = 180

/** An arm's poses at even steps of time, from its first motion, at `startS`, to the end of its last. */
export interface ArmPath {
  /** The makers count angles from different zeros. */
  protocol: string
  joints: string[]
  startS: number
  /** One series for each joint. */
  anglesDeg: Float64Array[]
}

type AngleAt = (row: number) => number

/** Lost readings are bridged by straight lines. */
function resampled(joint: string, time: Series, angleAt: AngleAt, poseCount: number): Float64Array {
  const poses = new Float64Array(poseCount)
  let last: { timeS: number; angle: number } | undefined
  let pose = 0
  for (let row = 0; row < time.rowCount; row++) {
    const [timeS, angle] = [time.at(row), angleAt(row)]
    if (!Number.isFinite(angle)) continue
    last ??= { timeS, angle }
    if (Math.abs(angle - last.angle) > JUMP_DEG) {
      const message = `${joint} jumps by more than half a turn at ${timeS.toFixed(1)} s, so this session is not replayed.`
      throw new OaklingError(
        'joint-jumps',
        message,
        'Calibrate the arm so that no joint crosses the point where its angle wraps around.',
      )
    }
    for (; pose < poseCount && pose * POSE_INTERVAL_S <= timeS; pose++) {
      const share = timeS > last.timeS ? (pose * POSE_INTERVAL_S - last.timeS) / (timeS - last.timeS) : 1
      poses[pose] = last.angle + share * (angle - last.angle)
    }
    last = { timeS, angle }
  }
  if (!last)
    throw new OaklingError('joint-missing', `This session has no angle readings for ${joint}.`, 'Record it again.')
  return poses.fill(last.angle, pose)
}

/** Null where the arm never moved. */
export function armPathOf(protocol: string, time: Series, anglesByJoint: Map<string, AngleAt>): ArmPath | null {
  const durationS = time.rowCount > 0 ? time.at(time.rowCount - 1) : 0
  if (durationS > MAX_ARM_REPLAY_S)
    throw new OaklingError(
      'too-long',
      `A session of more than ${MAX_ARM_REPLAY_S / 60} minutes is not replayed on an arm.`,
    )
  const poseCount = Math.ceil(durationS / POSE_INTERVAL_S) + 1
  const all = [...anglesByJoint].map(([joint, angles]) => resampled(joint, time, angles, poseCount))
  const differs = (pose: number, other: number): boolean =>
    all.some((angles) => Math.abs(angles[pose] - angles[other]) > STILL_DEG)
  let [first, last] = [0, poseCount - 1]
  while (first < last && !differs(first + 1, 0)) first++
  if (first === last) return null
  while (last > first + 1 && !differs(last - 1, poseCount - 1)) last--
  return {
    protocol,
    joints: [...anglesByJoint.keys()],
    startS: first * POSE_INTERVAL_S,
    anglesDeg: all.map((angles) => angles.slice(first, last + 1)),
  }
}

/** Goes along poses at their own pace, and slows all joints alike where one would be too fast. */
export class PathCursor {
  private pose = 0
  /** Of the way to the next pose. */
  private share = 0

  constructor(
    private readonly anglesDeg: ArrayLike<number>[],
    private readonly topDegPerS: number,
  ) {}

  get isDone(): boolean {
    return this.pose >= this.anglesDeg[0].length - 1
  }

  get durationS(): number {
    let durationS = 0
    for (let pose = 0; pose < this.anglesDeg[0].length - 1; pose++) durationS += this.stretchAfter(pose).durationS
    return durationS
  }

  /** The angles `dtS` later, or one greatest step further where that comes first. */
  advance(dtS: number): number[] {
    for (let [leftS, leftDeg] = [dtS, MAX_STEP_DEG]; !this.isDone;) {
      const { durationS, widestDeg } = this.stretchAfter(this.pose)
      const rest = 1 - this.share
      const taken = Math.max(0, Math.min(leftS / durationS, widestDeg > 0 ? leftDeg / widestDeg : Infinity))
      if (taken < rest) {
        this.share += taken
        break
      }
      leftS -= rest * durationS
      leftDeg -= rest * widestDeg
      this.pose++
      this.share = 0
    }
    const { pose, share } = this
    return this.anglesDeg.map((angles) => angles[pose] + (share && share * (angles[pose + 1] - angles[pose])))
  }

  private stretchAfter(pose: number): { durationS: number; widestDeg: number } {
    const widestDeg = Math.max(...this.anglesDeg.map((angles) => Math.abs(angles[pose + 1] - angles[pose])))
    return { durationS: Math.max(POSE_INTERVAL_S, widestDeg / this.topDegPerS), widestDeg }
  }
}
