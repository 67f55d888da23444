import { OaklingError } from '../../errors'
import { kindOfCell } from '../cell-kinds'
import { plainNumber, readNumber } from '../cells'
import { numberText } from '../column-readers'
import { quote } from '../notes'
import type { ColumnPlan, TableRow } from '../plan'
import { DAY_S, midnightS, readStamp, type Instant } from '../stamps'
import { readCalendar, type CalendarColumns } from './calendar-columns'
import { isEpochS, UNITS_PER_S, type ColumnTimePlan, type TimePlan } from './time-plan'

/** A row's time as the file gives it. `exactS` is the nearest double. */
export interface SourceTime extends Instant {
  exactS: number
  /** `day` is a time of day without a date; `local` has a date but no zone. */
  basis: 'counter' | 'day' | 'local' | 'utc'
}

/** Returns a reader of each row's own time, which gives undefined where the cell is blank. */
export function sourceClock(plan: ColumnTimePlan, columns: ColumnPlan[]): (row: TableRow) => SourceTime | undefined {
  const column = columns[plan.column]
  const refine = refiner(plan, columns)
  const read =
    plan.kind === 'stamp'
      ? stampReader(plan)
      : (cells: string[]): SourceTime | undefined => {
          if (plan.calendar) return calendarTime(plan.calendar, cells)
          const plain = plainNumber(numberText(cells[plan.column], column), column.thousands)
          return plain === undefined ? undefined : splitSeconds(plain, UNITS_PER_S[plan.unit])
        }
  return ({ line, cells }) => {
    const time = read(cells)
    if (time) return refine(time, cells)
    // A stray byte costs the row its time, and no more.
    if (kindOfCell(cells[plan.column]) === 'blank' || cells[plan.column].includes('\ufffd')) return undefined
    throw new OaklingError(
      'table-time',
      `Line ${line} has ${quote(cells[plan.column])} in the time column ${quote(column.name)}, which is not a time in the format of the other rows.`,
      'Correct that cell, or give a rate in place of the time column.',
    )
  }
}

function calendarTime(calendar: CalendarColumns, cells: string[]): SourceTime | undefined {
  const time = readCalendar(calendar, cells)
  return time && { ...time, exactS: time.wholeS + time.fractionS, basis: calendar.year === undefined ? 'day' : 'local' }
}

/** Adds the fine clock's count to the coarse time at which that count started. */
function refiner({ fine }: ColumnTimePlan, columns: ColumnPlan[]): (coarse: SourceTime, cells: string[]) => SourceTime {
  if (!fine) return (coarse) => coarse
  const column = columns[fine.column]
  const unitsPerS = UNITS_PER_S[fine.unit]
  let start: { wholeS: number; count: number } | undefined
  return (coarse, cells) => {
    const count = readNumber(numberText(cells[fine.column], column), column.thousands) ?? NaN
    if (!Number.isFinite(count)) return coarse
    if (fine.wraps && count < fine.tickS * unitsPerS) start = { wholeS: coarse.exactS, count: 0 }
    // A reboot, a sleep or a long drift parts the two clocks, and the coarse one prevails.
    if (!start || Math.abs(start.wholeS + (count - start.count) / unitsPerS - coarse.exactS) > 3 * fine.tickS)
      start = { wholeS: coarse.exactS, count }
    const sinceS = (count - start.count) / unitsPerS
    const wholeS = start.wholeS + Math.floor(sinceS)
    return { ...coarse, wholeS, fractionS: sinceS - Math.floor(sinceS), exactS: start.wholeS + sinceS }
  }
}

export const REVERSED_NOTE = 'The newest row comes first, so the rows are taken in reverse'

/** Whether the rows come newest first, as loggers on the web export them. */
export function runsBackwards(plan: TimePlan, columns: ColumnPlan[], sample: TableRow[]): boolean {
  if (plan.kind === 'rate') return false
  const timeOf = sourceClock({ ...plan, fine: undefined }, columns)
  const times = sample.flatMap((row) => timeOf(row) ?? [])
  const stepsS = times
    .slice(1)
    .map(({ exactS }, at) => exactS - times[at].exactS)
    .map((stepS) => (times[0].basis === 'day' ? stepS - DAY_S * Math.round(stepS / DAY_S) : stepS))
  const [falls, rises] = [stepsS.filter((stepS) => stepS < 0).length, stepsS.filter((stepS) => stepS > 0).length]
  // One fall may be a reboot.
  const isDated = times[0]?.basis === 'local' || times[0]?.basis === 'utc'
  return falls >= (isDated ? 1 : 2) && rises <= falls / 10
}

/** Moves the decimal point in the text, so that no digit of a long stamp is rounded away. */
function splitSeconds(plain: string, unitsPerS: number): SourceTime | undefined {
  const exactS = Number(plain) / unitsPerS
  if (!Number.isFinite(exactS)) return undefined
  if (unitsPerS < 1)
    return { wholeS: Math.floor(exactS), fractionS: exactS - Math.floor(exactS), exactS, basis: 'counter' }
  if (exactS < 1000 || exactS > 1e15) return { wholeS: 0, fractionS: exactS, exactS, basis: 'counter' }
  if (unitsPerS === 1 && plain.length <= 15 && !/e/i.test(plain)) {
    const point = plain.indexOf('.')
    return {
      wholeS: Math.floor(exactS),
      fractionS: point < 0 ? 0 : Number(`0${plain.slice(point)}`),
      exactS,
      basis: 'counter',
    }
  }
  const [, whole = '', fraction = '', exponent = '0'] = /^\+?(\d*)\.?(\d*)(?:e(.+))?$/i.exec(plain)!
  const point = whole.length + Number(exponent) - Math.round(Math.log10(unitsPerS))
  const digits = (whole + fraction).padEnd(point, '0')
  return {
    wholeS: Number(digits.slice(0, point)),
    fractionS: Number(`0.${digits.slice(point)}`),
    exactS,
    basis: 'counter',
  }
}

function stampReader(plan: Extract<TimePlan, { kind: 'stamp' }>): (cells: string[]) => SourceTime | undefined {
  let lastDate = ''
  let lastMidnightS: number | undefined = 0
  return (cells) => {
    const stamp = readStamp(cells[plan.column])
    if (!stamp) return undefined
    const date = (plan.dateColumn === undefined ? stamp.date : readStamp(cells[plan.dateColumn])?.date) || lastDate
    if (date !== lastDate) [lastDate, lastMidnightS] = [date, midnightS(date, plan.dayFirst)]
    if (lastMidnightS === undefined) return undefined
    const wholeS = lastMidnightS + stamp.time.wholeS
    const { fractionS } = stamp.time
    return { wholeS, fractionS, exactS: wholeS + fractionS, basis: !date ? 'day' : stamp.zoned ? 'utc' : 'local' }
  }
}

/** The time in ISO 8601, if it has a date. One written without a zone stays without. */
export function instantOf({ wholeS, fractionS, exactS, basis }: SourceTime): string | null {
  if (basis === 'day' || (basis === 'counter' && !isEpochS(exactS))) return null
  const fraction = Math.min(fractionS, 0.999999999)
    .toFixed(9)
    .slice(1)
    .replace(/\.?0*$/, '')
  return new Date(wholeS * 1000).toISOString().slice(0, 19) + fraction + (basis === 'local' ? '' : 'Z')
}
