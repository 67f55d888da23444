import { OaklingError } from '../../../../core/errors'
import type { ArmJoint } from '../../../../core/robot/arm/joint'
import { APPROACH_DEG_PER_S, PathCursor } from '../../../../core/robot/arm/path'
import { type Bus, goalsPacket, torquePacket } from '../../../../core/wire/servos/buses'
import type { GuestRequest } from '../../../../core/wire/servos/servo-codec'
import { listed } from '../../../../core/wording'
import { hostTimeS } from '../../sources/byte-source'
import { BLIND_STOPS } from '../driver'

/** A write is not acknowledged, and lost replies are common. */
const TRIES = 5
/** After this many rounds without a joint's reply the motion waits, and after waiting so long it ends. */
const [PAUSE_ROUNDS, LONGEST_PAUSE_S] = [2, 0.5]
/** A joint has fallen behind when it is this far from all of its goals of the last so many seconds. */
const [BEHIND_DEG, RECENT_S] = [8, 0.25]
/** A longer wait between two rounds is not made up for. */
const LONGEST_ROUND_S = 0.1
const SETTLE_POSES = 8

/** It is resumed each time that the bus is free. After `round`, that is once all joints have been read again. */
export type Script = Generator<GuestRequest | 'round', void>

export interface Arm {
  bus: Bus
  joints: ArmJoint[]
  /** Goals have been sent that the arm may still be on its way to. */
  isMoving: boolean
  /** We have turned its torque on, and not off again. */
  isStiff: boolean
}

const namesOf = (joints: ArmJoint[]): string => listed(joints.map(({ name }) => name))

function lostReplies(joints: ArmJoint[]): OaklingError {
  return new OaklingError(
    'no-answer',
    `No replies are coming from ${namesOf(joints)}.`,
    'Check the arm’s power and cables.',
  )
}

/** Waits until every joint's position is fresh. */
function* readPositions({ bus, joints }: Arm): Script {
  for (let pausedAtS: number | undefined; ;) {
    yield 'round'
    const failed = joints.find(({ error }) => error !== 0)
    if (failed) {
      const causes = Object.entries(bus.errorBits).filter(([bit]) => failed.error & (1 << Number(bit)))
      const message = `${failed.name} reports ${causes.map(([, cause]) => cause).join(' and ') || `the error ${failed.error}`}.`
      throw new OaklingError('joint-error', message, 'Support the arm, free the joint, and let it cool.')
    }
    const lost = joints.filter(({ missedRounds }) => missedRounds >= PAUSE_ROUNDS)
    if (lost.length === 0) return
    pausedAtS ??= hostTimeS()
    if (hostTimeS() - pausedAtS > LONGEST_PAUSE_S) throw lostReplies(lost)
  }
}

function* readRegisters({ joints }: Arm, what: 'setup' | 'control'): Script {
  const mark = what === 'setup' ? 'model' : 'torque'
  const unread = (): ArmJoint[] => joints.filter(({ registers }) => Number.isNaN(registers[mark]))
  for (const { registers } of joints) registers[mark] = NaN
  for (let tries = 0; tries < TRIES && unread().length > 0; tries++) yield what
}

function writeGoals({ bus, joints }: Arm, anglesDeg: number[]): Uint8Array {
  return goalsPacket(
    bus,
    joints.map((joint, at) => [joint.id, (joint.sentGoal = joint.goalFor(anglesDeg[at]))]),
  )
}

/** Torque goes on only once each servo has been seen to hold its present position as its goal. */
function* stiffen(arm: Arm): Script {
  const { joints } = arm
  let unready = joints
  for (let tries = 0; tries < TRIES && unready.length > 0; tries++) {
    // A goal may itself turn a Feetech servo's torque on.
    arm.isMoving = arm.isStiff = true
    yield writeGoals(
      arm,
      joints.map(({ angleDeg }) => angleDeg),
    )
    yield* readRegisters(arm, 'control')
    yield* readPositions(arm)
    unready = joints.filter((joint) => Number.isNaN(joint.registers.torque) || !joint.isAtGoal)
  }
  if (unready.length > 0) {
    const remedy = 'Keep the arm still and try again. If it was already still, switch it off and on again.'
    throw new OaklingError(
      'goal-not-taken',
      `${namesOf(unready)} did not accept the current position as the goal position.`,
      remedy,
    )
  }
  const limp = yield* setTorque(arm, true)
  if (limp.length > 0)
    throw new OaklingError('no-torque', `The torque of ${namesOf(limp)} did not come on.`, 'Check the arm’s power.')
}

/** Gives the joints that were not seen to obey. */
function* setTorque(arm: Arm, isOn: boolean): Generator<GuestRequest | 'round', ArmJoint[]> {
  let waiting = arm.joints
  for (let tries = 0; tries < TRIES && waiting.length > 0; tries++) {
    yield torquePacket(
      arm.bus,
      waiting.map(({ id }) => id),
      isOn,
    )
    yield* readRegisters(arm, 'control')
    waiting = waiting.filter(({ registers }) => registers.torque !== Number(isOn))
  }
  return waiting
}

/** One goal a round. `recent` holds the last goals, timed by a clock that skips long waits. */
function* follow(arm: Arm, cursor: PathCursor, recent: { atS: number; goals: number[] }[]): Script {
  for (let lastS = hostTimeS(); !cursor.isDone;) {
    yield* readPositions(arm)
    const behind = arm.joints.filter((joint, at) => {
      const offsetsDeg = recent.map(({ goals }) => joint.angleOf(goals[at]) - joint.angleDeg)
      return Math.min(...offsetsDeg) > BEHIND_DEG || Math.max(...offsetsDeg) < -BEHIND_DEG
    })
    if (behind.length > 0) {
      const remedy = 'Look for something in its way, or too heavy for it, or lower the top speed.'
      throw new OaklingError(
        'joint-behind',
        `${namesOf(behind)} fell behind the recorded motion, so the replay was stopped.`,
        remedy,
      )
    }
    const dtS = Math.min(hostTimeS() - lastS, LONGEST_ROUND_S)
    lastS = hostTimeS()
    const packet = writeGoals(arm, cursor.advance(dtS))
    const atS = recent.at(-1)!.atS + dtS
    recent.push({ atS, goals: arm.joints.map(({ sentGoal }) => sentGoal!) })
    while (recent[1].atS < atS - RECENT_S) recent.shift()
    yield packet
  }
}

/** `anglesDeg` are in the order of the joints. Nothing is written until all of it is known to fit this arm. */
export function* replay(arm: Arm, anglesDeg: Float64Array[], topDegPerS: number, onFirstPose: () => void): Script {
  const { joints } = arm
  yield* readRegisters(arm, 'setup')
  const unread = joints.filter(({ registers }) => Number.isNaN(registers.model))
  if (unread.length > 0) throw lostReplies(unread)
  yield* readPositions(arm)
  joints.forEach((joint, at) => joint.checkFit(anglesDeg[at]))
  yield* stiffen(arm)

  const recent = [{ atS: 0, goals: joints.map(({ sentGoal }) => sentGoal!) }]
  const approach = joints.map((joint, at) => [joint.angleOf(joint.sentGoal!), anglesDeg[at][0]])
  yield* follow(arm, new PathCursor(approach, Math.min(APPROACH_DEG_PER_S, topDegPerS)), recent)
  onFirstPose()
  yield* follow(arm, new PathCursor(anglesDeg, topDegPerS), recent)
  const rest = anglesDeg.map((angles) => new Float64Array(SETTLE_POSES).fill(angles.at(-1)!))
  yield* follow(arm, new PathCursor(rest, topDegPerS), recent)
  arm.isMoving = false
}

/** Where each joint is now. One that was not just heard keeps its last goal, which is at most a few steps ahead. */
export function* hold(arm: Arm): Script {
  const anglesDeg = arm.joints.map((joint) =>
    joint.missedRounds > 0 ? joint.angleOf(joint.sentGoal!) : joint.angleDeg,
  )
  for (let count = 1; count < BLIND_STOPS; count++) {
    yield writeGoals(arm, anglesDeg)
    yield 'round'
  }
  yield writeGoals(arm, anglesDeg)
}

export function* goLimp(arm: Arm): Script {
  yield* readRegisters(arm, 'setup')
  // On another model, the torque's address may be that of a stored register.
  const joints = arm.joints.filter((joint) => joint.isKnownModel)
  const stiff = [
    ...(yield* setTorque({ ...arm, joints }, false)),
    ...arm.joints.filter((joint) => !joints.includes(joint)),
  ]
  if (stiff.length > 0)
    throw new OaklingError(
      'not-limp',
      `${namesOf(stiff)} may still have torque.`,
      'Support the arm, and cut its power.',
    )
  arm.isStiff = false
}
