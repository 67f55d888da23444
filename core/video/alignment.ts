import { z } from 'zod'
import { OaklingError } from '../errors'

const timeS = z.number().min(-1e9).max(1e9)
export const marksSchema = z.array(z.object({ videoS: timeS, sessionS: timeS })).max(2)

/** One moment on both clocks. */
export type Mark = z.output<typeof marksSchema>[number]

export interface Alignment {
  /** The session's time at the video's time 0, while there are no marks. */
  startS: number
  /** The first places the video, and the second corrects drift. */
  marks: Mark[]
}

const LEAST_APART_S = 1
/** Clocks differ by far less, so marks that need more are on different moments. */
const MAX_DRIFT = 0.1

/** Seconds of video in a second of the session. */
export function rateOf({ marks: [first, second] }: Pick<Alignment, 'marks'>): number {
  return second ? (second.videoS - first.videoS) / (second.sessionS - first.sessionS) : 1
}

const anchorOf = ({ marks, startS }: Alignment): Mark => marks[0] ?? { videoS: 0, sessionS: startS }

export function toVideoS(alignment: Alignment, sessionS: number): number {
  const anchor = anchorOf(alignment)
  return anchor.videoS + (sessionS - anchor.sessionS) * rateOf(alignment)
}

export function toSessionS(alignment: Alignment, videoS: number): number {
  const anchor = anchorOf(alignment)
  return anchor.sessionS + (videoS - anchor.videoS) / rateOf(alignment)
}

export function isFilmed(video: Alignment & { durationS: number | null }, sessionS: number): boolean {
  const videoS = toVideoS(video, sessionS)
  return videoS >= 0 && videoS <= (video.durationS ?? Infinity)
}

/** Why these marks cannot align a video, or null where they can. */
export function faultOfMarks(marks: Mark[]): OaklingError | null {
  if (marks.length < 2) return null
  const videoS = marks[1].videoS - marks[0].videoS
  const sessionS = marks[1].sessionS - marks[0].sessionS
  if (Math.abs(sessionS) < LEAST_APART_S) {
    const message = `The two marks are less than ${LEAST_APART_S} s apart in the session.`
    return new OaklingError('bad-marks', message, 'Mark one moment near the start and one near the end.')
  }
  if (Math.abs(rateOf({ marks }) - 1) <= MAX_DRIFT) return null
  const message = `The marks are ${videoS.toFixed(2)} s apart in the video and ${sessionS.toFixed(2)} s apart in the session. Clock drift cannot explain so large a difference.`
  return new OaklingError('bad-marks', message, 'Check that each mark is on the same moment in both.')
}
