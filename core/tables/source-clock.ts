import { OaklingError } from '../errors'
import { plainNumber } from './cells'
import { quote } from './notes'
import type { ColumnPlan, TableRow } from './plan'
import { kindOfCell } from './separator'
import { midnightS, readStamp, type Instant } from './stamps'
import { isEpochS, UNITS_PER_S, type TimePlan } from './time-plan'

export type ColumnTimePlan = Exclude<TimePlan, { kind: 'rate' }>

/** A row's time as the file gives it. `exactS` is the nearest double. */
export interface SourceTime extends Instant {
  exactS: number
  /** `day` is a time of day without a date; `local` has a date but no zone. */
  basis: 'counter' | 'day' | 'local' | 'utc'
}

/** Returns a reader of each row's own time, which gives undefined where the cell is blank. */
export function sourceClock(plan: ColumnTimePlan, columns: ColumnPlan[]): (row: TableRow) => SourceTime | undefined {
  const { name, thousands } = columns[plan.column]
  const read =
    plan.kind === 'stamp'
      ? stampReader(plan)
      : (cells: string[]): SourceTime | undefined => {
          const plain = plainNumber(cells[plan.column], thousands)
          return plain === undefined ? undefined : splitSeconds(plain, UNITS_PER_S[plan.unit])
        }
  return ({ line, cells }) => {
    const time = read(cells)
    if (time || kindOfCell(cells[plan.column]) === 'blank') return time
    throw new OaklingError(
      'table-time',
      `Line ${line} has ${quote(cells[plan.column])} in the time column ${quote(name)}, which is no time like the others.`,
      'Correct that cell, or give a rate in place of the time column.',
    )
  }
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
