import { setTimeout as sleep } from 'node:timers/promises'
import type { DrivingEvents } from '../../../core/api/driving'
import { OaklingError } from '../../../core/errors'
import { MAX_NAME_LENGTH } from '../../../core/fields'
import { PathCursor } from '../../../core/robot/arm/path'
import {
  type DriveSource,
  fasterWheelCmPerS,
  type ReplayRequest,
  type ReplaySummary,
} from '../../../core/robot/driving'
import type { Lab } from '../../lab/lab'
import type { Stations } from '../stations'
import type { Lease } from './lease'
import type { Pilot } from './pilot'
import type { RecordedMotion } from './recorded-motion'

/** The recording goes on this long after the last command, to show the robot coming to rest. */
const TAIL_MS = 300

type Parts = { lab: Lab; stations: Stations; pilot: Pilot }

function motionToReplay({ lab, stations, pilot }: Parts, sessionId: string): Promise<RecordedMotion | null> {
  return lab.read('driving.motion', {
    sessionId,
    isForArm: pilot.status().ability === 'arm',
    deviceName: stations.profile?.name,
  })
}

export async function summarizeReplay(parts: Parts, request: ReplayRequest): Promise<ReplaySummary | null> {
  const motion = await motionToReplay(parts, request.sessionId)
  if (!motion) return null
  if ('joints' in motion)
    return { durationS: new PathCursor(motion.anglesDeg, request.topJointDegPerS).durationS, joints: motion.joints }
  const { steps } = motion
  const topSpeedCmPerS = steps.reduce((top, { speeds }) => (speeds ? Math.max(top, fasterWheelCmPerS(speeds)) : top), 0)
  return { durationS: steps.at(-1)!.untilS, topSpeedCmPerS }
}

/** Moves as a session did, into a new recording, which is kept however the lease ends. */
export async function startReplay(
  parts: Parts,
  { sessionId: originalId, topJointDegPerS }: ReplayRequest,
): Promise<{ lease: Lease; saved: Promise<DrivingEvents['driving.replayed']> }> {
  const { lab, stations, pilot } = parts
  const { stopCount } = pilot
  const { name } = await lab.read('sessions.get', originalId)
  const motion = await motionToReplay(parts, originalId)
  if (!motion) throw new OaklingError('nothing-to-replay', `The robot did not move in ${name}.`)
  const label = `Replay of ${name}`.slice(0, MAX_NAME_LENGTH)
  const source: DriveSource = { kind: 'joints' in motion ? 'arm' : 'replay', label }
  if (stations.status().recording) {
    throw new OaklingError(
      'recording',
      'A recording is under way, and a replay makes its own.',
      'Stop the recording first.',
    )
  }
  if ('joints' in motion) pilot.checkMayTakeArm(source, motion)
  else pilot.checkMayTake(source, motion.steps)

  const { sessionId } = await stations.startRecording(lab, label)
  const endRecording = async (): Promise<unknown> =>
    stations.status().recording?.sessionId === sessionId && stations.stopRecording()
  try {
    if (pilot.stopCount !== stopCount) throw new OaklingError('stopped', 'The replay was stopped before it began.')
    const overlay = { sessionId: originalId, offsetS: 0 }
    const alignOverlay = (): void =>
      void (overlay.offsetS = (stations.status().recording?.durationS ?? 0) - motion.startS)
    alignOverlay()
    const lease =
      'joints' in motion
        ? pilot.takeArm(source, motion, topJointDegPerS, alignOverlay)
        : pilot.take(source, motion.steps)
    const endIfUnrecorded = (): unknown => stations.status().recording?.sessionId !== sessionId && lease.end('halted')
    stations.on('status', endIfUnrecorded)
    const saved = lease.ended.then(async () => {
      stations.off('status', endIfUnrecorded)
      await sleep(TAIL_MS)
      await endRecording()
      return { sessionId, overlay }
    })
    return { lease, saved }
  } catch (error) {
    await endRecording()
    throw error
  }
}
