import { badLabel, type FileLabel, type FileTime } from '../../../../core/files/labels/file-label'
import type { Session } from '../../../../core/sessions/session'
import { quote, type TableNotes } from '../../../../core/tables/notes'
import { isEpochS, UNITS_PER_S } from '../../../../core/tables/time/time-plan'
import type { TimeUnit } from '../../../../core/tables/time-units'
import type { Database } from '../../../../db/connection'
import { openSignals } from '../../../../db/signals'

const EPOCH_UNITS: TimeUnit[] = ['s', 'ms', 'us', 'ns']

/** A date without a zone is read as UTC, so that two of them differ as they are written. */
function epochMsOf(date: string): number {
  return Date.parse(/(?:Z|[+-]\d\d:?\d\d)$/i.test(date) ? date : `${date}Z`)
}

/**
 * Label Studio counts in the time column that it was given: the session's own seconds, or one of its clock channels.
 * Finds the channel that fits `values` better than seconds do.
 */
function fittingClock(
  db: Database,
  session: Session,
  values: number[],
): { name: string; toS(value: number): number } | undefined {
  const signals = openSignals(db, session.id)
  const countWithin = (from: number, to: number): number =>
    values.filter((value) => value >= from && value <= to).length
  const asSeconds = countWithin(0, session.durationS)
  for (const { name } of session.channels.filter(({ role }) => role === 'clock')) {
    const clock = signals.series(name)
    const rowsWithValue = (from: number, step: number): number => {
      let row = from
      while (row >= 0 && row < session.rowCount && !Number.isFinite(clock.at(row))) row += step
      return row
    }
    const [firstRow, lastRow] = [rowsWithValue(0, 1), rowsWithValue(session.rowCount - 1, -1)]
    if (firstRow >= lastRow) continue
    const [first, last] = [clock.at(firstRow), clock.at(lastRow)]
    const asClock = countWithin(first, last)
    const winsTie = session.source.kind === 'file' && last - first < 2 * session.durationS
    if (!(last > first) || asClock === 0 || asClock < asSeconds || (asClock === asSeconds && !winsTie)) continue
    const toS = (value: number): number => {
      let [low, high] = [firstRow, lastRow]
      while (value >= first && value <= last && high - low > 1) {
        const middle = rowsWithValue((low + high) >> 1, 1)
        if (middle === high) break
        if (clock.at(middle) <= value) low = middle
        else high = middle
      }
      const share = (value - clock.at(low)) / (clock.at(high) - clock.at(low) || 1)
      return signals.time.at(low) + share * (signals.time.at(high) - signals.time.at(low))
    }
    return { name, toS }
  }
  return undefined
}

/** Returns what turns a file's times into seconds from the session's start. */
export function labelClock(
  db: Database,
  session: Session,
  labels: FileLabel[],
  chosenUnit: TimeUnit | undefined,
  notes: TableNotes,
): (time: FileTime, place: string) => number {
  const startMs = session.startedAt ? epochMsOf(session.startedAt) : NaN
  const bare = labels
    .flatMap(({ start, end }) => [start, end])
    .flatMap((time) => ('date' in time || time.unit ? [] : [time.value]))
  const clock = chosenUnit || bare.length === 0 ? undefined : fittingClock(db, session, bare)
  let guesses = 0
  const isFirstGuess = (): boolean => guesses++ === 0
  return (time, place) => {
    if ('date' in time) {
      const timeS = (epochMsOf(time.date) - startMs) / 1000
      if (Number.isNaN(timeS)) {
        throw badLabel(
          place,
          `has the date ${quote(time.written)}, which cannot be matched to a time in ${quote(session.name)}`,
          "Give seconds from the session's start.",
        )
      }
      return timeS
    }
    const unit = time.written.includes(':') ? 's' : (chosenUnit ?? time.unit)
    if (clock && !unit) {
      if (isFirstGuess()) notes.add('clock', () => `The times are read on the session's clock ${quote(clock.name)}`)
      return clock.toS(time.value)
    }
    const epochUnit = EPOCH_UNITS.find((each) => isEpochS(time.value / UNITS_PER_S[each]))
    const sinceStartS = epochUnit ? time.value / UNITS_PER_S[epochUnit] - startMs / 1000 : NaN
    if (Math.abs(sinceStartS) < session.durationS + 86_400) return sinceStartS
    if (unit) return time.value / UNITS_PER_S[unit]
    if (isFirstGuess())
      notes.add('unit', () => `The file gives no unit, so its times are taken as seconds from the session's start`)
    return time.value
  }
}
