import { Option } from 'commander'
import type { ImportChoices } from '../../core/tables/import-choices'
import { TIME_UNITS } from '../../core/tables/time-units'
import { positiveNumber, wholeNumber } from './options'

const SEPARATORS = { comma: ',', tab: '\t', semicolon: ';', bar: '|', space: ' ' } as const
const DECIMAL_MARKS = { point: '.', comma: ',' } as const

export interface TableFlags {
  time?: string
  timeUnit?: ImportChoices['timeUnit']
  rate?: number
  dates?: string
  separator?: keyof typeof SEPARATORS
  decimal?: keyof typeof DECIMAL_MARKS
  headerLine?: number
}

/** For every command that reads a table. */
export const layoutOptions = (): Option[] => [
  new Option('--separator <mark>', 'the column separator (default: detected)').choices(Object.keys(SEPARATORS)),
  new Option('--decimal <mark>', 'the decimal mark (default: detected)').choices(Object.keys(DECIMAL_MARKS)),
  new Option(
    '--header-line <n>',
    'the number of the line with the column names, or 0 for none (default: detected)',
  ).argParser(wholeNumber),
]

/** For those that need its rows' times. */
export const timeOptions = (): Option[] => [
  new Option('--time <column>', 'the name of the time column (default: detected)'),
  new Option('--time-unit <unit>', 'the unit of a numeric time column (default: from its header, or else s)').choices(
    TIME_UNITS,
  ),
  new Option('--rate <hz>', 'the sample rate in rows per second, for a table with no time column')
    .argParser(positiveNumber)
    .conflicts(['time', 'timeUnit']),
  new Option('--dates <order>', 'how to read a date such as 03/04/2024 (default: detected)').choices([
    'day-first',
    'month-first',
  ]),
]

export function tableChoices({
  time,
  timeUnit,
  rate,
  dates,
  separator,
  decimal,
  headerLine,
}: TableFlags): ImportChoices {
  return {
    timeColumn: time,
    timeUnit,
    rateHz: rate,
    dayFirst: dates === undefined ? undefined : dates === 'day-first',
    separator: separator && SEPARATORS[separator],
    decimalMark: decimal && DECIMAL_MARKS[decimal],
    headerLine,
  }
}
