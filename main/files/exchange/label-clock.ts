import type { Session } from '../../../core/api/sessions'
import { badLabel, type FileTime } from '../../../core/exchange/file-label'
import { quote, type TableNotes } from '../../../core/tables/notes'
import { isEpochS, UNITS_PER_S, type TimeUnit } from '../../../core/tables/time-plan'
import type { Database } from '../../../db/connection'

const EPOCH_UNITS: TimeUnit[] = ['s', 'ms', 'us', 'ns']

/** A date without a zone is read as UTC, so that two of them differ as they are written. */
function epochMsOf(date: string): number {
  return Date.parse(/(?:Z|[+-]\d\d:?\d\d)$/i.test(date) ? date : `${date}Z`)
}

/** Returns what turns a file's times into seconds from the session's start. */
export function labelClock(
  db: Database,
  session: Session,
  chosenUnit: TimeUnit | undefined,
  notes: TableNotes,
): (time: FileTime, place: string) => number {
  const startMs = session.startedAt ? epochMsOf(session.startedAt) : NaN
  return (time, place) => {
    if ('date' in time) {
      const timeS = (epochMsOf(time.date) - startMs) / 1000
      if (Number.isNaN(timeS)) {
        throw badLabel(
          place,
          `has the date ${quote(time.written)}, which has no place in ${quote(session.name)}`,
          "Give seconds from the session's start.",
        )
      }
      return timeS
    }
    const unit = time.written.includes(':') ? 's' : (chosenUnit ?? time.unit)
    const epochUnit = EPOCH_UNITS.find((each) => isEpochS(time.value / UNITS_PER_S[each]))
    const sinceStartS = epochUnit ? time.value / UNITS_PER_S[epochUnit] - startMs / 1000 : NaN
    if (Math.abs(sinceStartS) < session.durationS + 86_400) return sinceStartS
    if (unit) return time.value / UNITS_PER_S[unit]
    notes.add('unit', () => `The file gives no unit, so its times are taken as seconds from the session's start`)
    return time.value
  }
}
