import { OaklingError } from '../../errors'
import type { Channel } from '../../signals/channel'
import { numbersIn } from '../column-readers'
import type { DescribedSession, ExportDescription } from '../exported/export-description'
import { looksExported } from '../exported/own-export'
import type { ImportChoices } from '../import-choices'
import { quote } from '../notes'
import type { ColumnPlan, TablePlan, TableRow } from '../plan'
import { findCalendarColumns } from '../time/calendar-columns'
import { findFineClock } from '../time/fine-clock'
import { clockColumns, planTime, timeColumns, type ColumnTimePlan, type TimePlan } from '../time/time-plan'
import { columnRoles } from './column-roles'
import type { LabelPlan } from './label-runs'

/** Seconds that begin below this already count from the session's start. */
const OWN_START_WITHIN_S = 10

/** What is known of a table before its rows are read. */
export interface TableHead {
  plan: TablePlan
  /** The first rows of data, for guessing more and for showing. */
  sample: TableRow[]
  description?: ExportDescription
}

/** How a table's rows become a session. Plain data, like the table's own plan. */
export interface SessionPlan {
  time: TimePlan
  /** The file's times are the session's as they stand. Otherwise the first row is at 0 s. */
  keepsTimes: boolean
  label: LabelPlan | undefined
  channels: (Channel & { column: number })[]
}

export function planSession({ plan, sample, description }: TableHead, choices: ImportChoices): SessionPlan {
  const { columns } = plan
  const labelName = choices.labelColumn === undefined ? description?.labelHeading : choices.labelColumn
  const labelColumn = typeof labelName === 'string' ? findColumn(columns, labelName) : undefined
  const omitted = (choices.omitColumns ?? []).map((name) => findColumn(columns, name))
  if (new Set(omitted).size === columns.length) {
    throw new OaklingError('table-column', 'Every column is left out.', 'Keep at least one.')
  }
  const isExported = description !== undefined || looksExported(plan, sample)
  const time = chooseTime(columns, sample, choices, description !== undefined)
  if (time.kind !== 'rate' && time.column === labelColumn) {
    throw new OaklingError(
      'table-column',
      `The column ${quote(columns[time.column].name)} can't give both the times and the labels.`,
      'Choose another column for one of them.',
    )
  }
  const isInSeconds = time.kind === 'number' && time.unit === 's' && !time.fine && !time.calendar
  const timesS = isInSeconds ? numbersIn(sample, time.column, columns[time.column]) : []
  const isOwnClock = isExported && isInSeconds && time.column === 0 && !time.assumed
  const keepsTimes = timesS[0] >= 0 && (isOwnClock || timesS[0] < OWN_START_WITHIN_S)
  const stepsBack = !description && timesS.some((timeS, at) => timeS < timesS[at - 1])

  const roles = columnRoles(columns, sample)
  const channels = columns.flatMap(({ name, kind, unit }, column): SessionPlan['channels'] => {
    if (omitted.includes(column) || (time.kind === 'stamp' && column === time.dateColumn)) return []
    const clock = time.kind === 'rate' ? undefined : [time, time.fine].find((each) => each?.column === column)
    if (clock === time && keepsTimes && !stepsBack) return []
    if (clock) return [{ column, name, kind: 'number', unit: 'unit' in clock ? clock.unit : 's', role: 'clock' }]
    if (timeColumns(time).includes(column)) return [{ column, name, kind: 'number', unit, role: 'clock' }]
    const role = column === labelColumn ? 'auxiliary' : roles[column]
    return [{ column, name, kind: kind === 'text' || kind === 'stamp' ? 'text' : 'number', unit, role }]
  })
  const label = labelColumn === undefined ? undefined : { column: labelColumn, isExported: false }
  return { time, keepsTimes, label, channels }
}

/** One of an export's sessions, with its own channels and labels. Columns that were added since come after them. */
export function withDescription(
  plan: SessionPlan,
  columns: ColumnPlan[],
  description: ExportDescription,
  session: DescribedSession,
): SessionPlan {
  const planned = new Map(plan.channels.map((channel) => [columns[channel.column].heading, channel]))
  const own = session.channels.flatMap(({ heading, ...channel }) => {
    const column = planned.get(heading)?.column
    return column === undefined
      ? []
      : { ...channel, column, ...(column === plan.label?.column && { role: 'auxiliary' as const }) }
  })
  const added = [...planned].flatMap(([heading, channel]) => (description.headings.includes(heading) ? [] : channel))
  const isOwnLabel = plan.label && columns[plan.label.column].heading === description.labelHeading
  const label = isOwnLabel ? { ...plan.label!, isExported: true, described: session.labels } : plan.label
  return { ...plan, label, channels: [...own, ...added] }
}

function chooseTime(columns: ColumnPlan[], sample: TableRow[], choices: ImportChoices, isDescribed: boolean): TimePlan {
  const { rateHz, timeColumn, timeUnit, dayFirst } = choices
  if (rateHz !== undefined) return { kind: 'rate', hz: rateHz, assumed: false }
  const planOf = (column: number): ColumnTimePlan => {
    const time = planTime(columns, sample, column, timeUnit ?? (isDescribed && column === 0 ? 's' : undefined))
    return time.kind === 'stamp' && dayFirst !== undefined ? { ...time, dayFirst, assumed: false } : time
  }
  const refined = (time: ColumnTimePlan): ColumnTimePlan => {
    const fine = isDescribed ? undefined : findFineClock(time, columns, sample)
    return fine ? { ...time, fine, assumed: time.assumed && time.kind === 'stamp' } : time
  }
  if (timeColumn !== undefined) return refined(planOf(findColumn(columns, timeColumn)))
  const [best, ...others] = clockColumns(columns, sample)
  const calendar = findCalendarColumns(columns)
  if (calendar && (best === undefined || (columns[best].kind === 'number' && best >= calendar.hour))) {
    const column = calendar.second ?? calendar.minute
    return refined({
      kind: 'number',
      column,
      unit: calendar.second === undefined ? 'min' : 's',
      calendar,
      assumed: false,
    })
  }
  if (best === undefined) return { kind: 'rate', hz: 1, assumed: true }
  // The likeliest name may be that of a fine clock, which only counts within the ticks of another.
  const countsWithin = ({ fine }: ColumnTimePlan): boolean => fine?.column === best && fine.wraps
  const coarse = columns[best].kind === 'number' ? others.slice(0, 3).map(planOf).map(refined) : []
  return coarse.find(countsWithin) ?? refined(planOf(best))
}

/** The place of a column, by its name or its heading; in another letter case too, if that leaves just one. */
export function matchColumn(columns: { name: string; heading?: string }[], wanted: string): number | undefined {
  for (const fold of [(text: string): string => text, (text: string): string => text.toLowerCase()]) {
    const key = fold(wanted.trim().normalize())
    const byName = columns.filter(({ name }) => fold(name) === key)
    const matches = byName.length > 0 ? byName : columns.filter(({ heading }) => heading && fold(heading) === key)
    if (matches.length === 1) return columns.indexOf(matches[0])
  }
  return undefined
}

function findColumn(columns: ColumnPlan[], wanted: string): number {
  const index = matchColumn(columns, wanted)
  if (index !== undefined) return index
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
  if (time.kind === 'rate')
    return 'Found no time column, so 1 row per second is assumed; give a sample rate to change that'
  if (time.kind === 'number') {
    return `The time column ${quote(columns[time.column].name)} names no unit and is taken as ${time.unit === 'd' ? "a spreadsheet's days" : 'seconds'}; give its unit to change that`
  }
  return `The order of day and month in the dates is unclear; they are read as ${time.dayFirst ? 'day/month' : 'month/day'}/year`
}

const LABEL_NAME = /^(?:labels?|label_\d+|class|category|activity|behaviou?r|annotation)$/i

/** A column to propose for labels: one named so, or else a last column of words that come again. */
export function suggestLabelColumn(columns: ColumnPlan[], sample: TableRow[]): ColumnPlan | undefined {
  const last = columns.length - 1
  const words = new Set(sample.map((row) => row.cells[last]))
  const holdsClasses = columns[last].kind === 'text' && words.size > 1 && words.size * 2 <= sample.length
  return columns.find(({ name }) => LABEL_NAME.test(name)) ?? (holdsClasses ? columns[last] : undefined)
}
