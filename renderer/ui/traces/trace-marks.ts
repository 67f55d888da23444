import { endOf, type MarkTally } from '../../../core/sessions/marks'
import type { EventKind, SessionEvent } from '../../../core/signals/batch'
import { counted } from '../../../core/wording'
import { formatDuration, formatTime } from '../format'
import { fractionOf, type TimeRange } from './time-range'

const NOUNS: Record<EventKind, string> = {
  gap: 'gap',
  reboot: 'reboot',
  rejected: 'rejected line',
  dropped: 'dropout',
  console: 'console line',
  note: 'note',
}
const NEAR_PX = 4

/** The marks worth drawing: those in view that do not end in the same pixel as the one before. */
export function marksInView(marks: SessionEvent[], view: TimeRange, widthPx: number): SessionEvent[] {
  const pixelOf = (mark: SessionEvent): number => Math.round(fractionOf(view, endOf(mark)) * widthPx)
  return marks
    .filter((mark) => endOf(mark) >= view.fromS && mark.timeS <= view.toS)
    .filter((mark, index, seen) => index === 0 || pixelOf(mark) !== pixelOf(seen[index - 1]))
}

/** As in "2 gaps, 1 reboot". */
export function tallyText(tally: MarkTally[]): string {
  return tally.map(({ kind, total }) => counted(total, NOUNS[kind])).join(', ')
}

/** The times within a few pixels of a moment. */
export function rangeNear(timeS: number, view: TimeRange, widthPx: number): TimeRange {
  const reachS = (NEAR_PX * (view.toS - view.fromS)) / Math.max(1, widthPx)
  return { fromS: timeS - reachS, toS: timeS + reachS }
}

/** What happened at one place. Empty where nothing did. */
export function explainMarks(near: MarkTally[]): string {
  if (near.length === 0) return ''
  const [{ durationS, text, timeS: startS, device, total }] = near
  const length = near.length === 1 && total === 1 && durationS ? ` of ${formatDuration(durationS)}` : ''
  return `${tallyText(near)}${length} at ${formatTime(startS)}${device ? ` in ${device}` : ''}${text && `: ${text}`}`
}
