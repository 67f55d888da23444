import type { ImportChoices } from '../api/files'
import { OaklingError } from '../errors'
import { quote } from './notes'
import type { ColumnPlan, TablePlan, TableRow } from './plan'
import { guessTimeColumn, planTime, type TimePlan } from './time-plan'

/** How a table's rows become a session. Plain data, like the table's own plan. */
export interface SessionPlan {
  time: TimePlan
  labelColumn: number | undefined
  omitted: number[]
}

export function planSession({ columns }: TablePlan, sample: TableRow[], choices: ImportChoices): SessionPlan {
  const labelColumn = choices.labelColumn === undefined ? undefined : findColumn(columns, choices.labelColumn)
  const omitted = (choices.omitColumns ?? []).map((name) => findColumn(columns, name))
  if (new Set(omitted).size === columns.length) {
    throw new OaklingError('table-column', 'Every column is left out.', 'Keep at least one.')
  }
  return { time: chooseTime(columns, sample, choices, labelColumn), labelColumn, omitted }
}

function chooseTime(columns: ColumnPlan[], sample: TableRow[], choices: ImportChoices, labelColumn?: number): TimePlan {
  if (choices.rateHz !== undefined) return { kind: 'rate', hz: choices.rateHz, assumed: false }
  const timeColumn =
    choices.timeColumn === undefined ? guessTimeColumn(columns, sample) : findColumn(columns, choices.timeColumn)
  if (timeColumn === undefined) return { kind: 'rate', hz: 1, assumed: true }
  if (timeColumn === labelColumn) {
    throw new OaklingError(
      'table-column',
      `The column ${quote(columns[timeColumn].name)} can't give both the times and the labels.`,
      'Choose another column for one of them.',
    )
  }
  const time = planTime(columns, sample, timeColumn, choices.timeUnit)
  const { dayFirst } = choices
  return time.kind === 'stamp' && dayFirst !== undefined ? { ...time, dayFirst, assumed: false } : time
}

/** Finds a column by its name or its heading; in another letter case too, if that leaves just one. */
export function findColumn(columns: { name: string; heading?: string }[], wanted: string): number {
  for (const fold of [(text: string): string => text, (text: string): string => text.toLowerCase()]) {
    const key = fold(wanted.trim().normalize())
    const byName = columns.filter(({ name }) => fold(name) === key)
    const matches = byName.length > 0 ? byName : columns.filter(({ heading }) => heading && fold(heading) === key)
    if (matches.length === 1) return columns.indexOf(matches[0])
  }
  const names = columns.map(({ name }) => name)
  const shown = names.length > 12 ? [...names.slice(0, 8), '…', ...names.slice(-3)] : names
  throw new OaklingError(
    'table-column',
    `The table has no column ${quote(wanted)}.`,
    `Its columns are ${shown.join(', ')}.`,
  )
}

/** What the plan takes for granted because the file does not say, as a sentence without its full stop. */
export function describeAssumption(time: TimePlan, columns: ColumnPlan[]): string | undefined {
  if (!time.assumed) return undefined
  if (time.kind === 'rate') return 'Found no time column, so rows are taken as one a second; give a rate to change that'
  if (time.kind === 'number') {
    return `The time column ${quote(columns[time.column].name)} names no unit and is taken as ${time.unit === 'd' ? "a spreadsheet's days" : 'seconds'}; give its unit to change that`
  }
  return `Nothing in the dates tells day from month; they are taken as ${time.dayFirst ? 'day/month' : 'month/day'}/year`
}

const LABEL_NAME = /^(?:labels?|class|category|activity|behaviou?r|annotation)$/i

/** A column to propose for labels: one named so, or else a last column of words that come again. */
export function suggestLabelColumn(columns: ColumnPlan[], sample: TableRow[]): ColumnPlan | undefined {
  const last = columns.length - 1
  const words = new Set(sample.map((row) => row.cells[last]))
  const holdsClasses = columns[last].kind === 'text' && words.size > 1 && words.size * 2 <= sample.length
  return columns.find(({ name }) => LABEL_NAME.test(name)) ?? (holdsClasses ? columns[last] : undefined)
}
