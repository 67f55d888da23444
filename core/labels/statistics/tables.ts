import { significant } from '../../statistics'
import { counted, listed, percent } from '../../wording'
import type { LabelStatistics, NameRow, TransitionRow } from './label-statistics'

type Cell = string | number | null

interface Column<Row> {
  /** In a CSV file. */
  key: string
  /** On the screen. A column without one is only exported. */
  title?: string
  of(row: Row): Cell
  isShare?: boolean
}

/** The same table for people and for programs. */
export interface StatisticsTable {
  titles: string[]
  /** How many columns, from the left, hold names. */
  nameColumnCount: number
  shown: string[][]
  /** With the header first, and an empty cell where there is no value. */
  exported: (string | number)[][]
}

const NAME_COLUMNS: Column<NameRow>[] = [
  { key: 'name', title: 'Label', of: (row) => row.name },
  { key: 'count', title: 'Count', of: (row) => row.count },
  { key: 'per_minute', title: 'Per minute', of: (row) => row.perMinute },
  { key: 'total_s', title: 'Total (s)', of: (row) => row.totalS },
  { key: 'mean_s', title: 'Mean (s)', of: (row) => row.meanS },
  { key: 'share_of_time', title: 'Share of time', of: (row) => row.share, isShare: true },
  { key: 'latency_s', title: 'Latency (s)', of: (row) => row.latencyS },
  { key: 'sessions_with', title: 'Sessions with it', of: (row) => row.sessionsWithCount },
  { key: 'sessions', title: 'Sessions', of: (row) => row.sessionCount },
  { key: 'observed_s', of: (row) => row.observedS },
]

const TRANSITION_COLUMNS: Column<TransitionRow>[] = [
  { key: 'from', title: 'From', of: (row) => row.from },
  { key: 'to', title: 'To', of: (row) => row.to },
  { key: 'count', title: 'Count', of: (row) => row.count },
  { key: 'probability', title: 'Probability', of: (row) => row.probability, isShare: true },
]

function shownCell(cell: Cell, isShare = false): string {
  if (typeof cell !== 'number') return cell ?? 'n/a'
  return isShare ? percent(cell) : String(cell >= 1000 ? Math.round(cell) : significant(cell, 3))
}

function tableOf<Row extends { group: string }>(
  heading: string,
  own: Column<Row>[],
  ownNameCount: number,
  rows: Row[],
): StatisticsTable {
  const key = own.some((column) => column.key === heading) ? `${heading}_attribute` : heading
  const title = heading.replace(/^./u, (first) => first.toUpperCase())
  const columns: Column<Row>[] = [{ key, title, of: (row) => row.group }, ...own]
  const titled = columns.filter(({ title }) => title !== undefined)
  // Sums of times carry rounding errors in their last digits.
  const exportedCell = (cell: Cell): string | number =>
    typeof cell === 'number' ? significant(cell, 12) : (cell ?? '')
  return {
    titles: titled.map(({ title }) => title!),
    nameColumnCount: ownNameCount + 1,
    shown: rows.map((row) => titled.map(({ of, isShare }) => shownCell(of(row), isShare))),
    exported: [columns.map(({ key }) => key), ...rows.map((row) => columns.map(({ of }) => exportedCell(of(row))))],
  }
}

export function nameTable({ groupHeading, rows }: LabelStatistics): StatisticsTable {
  return tableOf(groupHeading, NAME_COLUMNS, 1, rows)
}

export function transitionTable({ groupHeading, transitions }: LabelStatistics): StatisticsTable {
  return tableOf(groupHeading, TRANSITION_COLUMNS, 2, transitions)
}

const MAX_NAMED_SESSIONS = 5

/** Empty where no session is left out. */
export function leftOutNote({ leftOut }: LabelStatistics): string {
  if (leftOut.length === 0) return ''
  const names = leftOut.length > MAX_NAMED_SESSIONS ? '' : `: ${listed(leftOut)}`
  return `Left out ${counted(leftOut.length, 'session')} with no labels${names}. To count a session in which nothing happened, tick Fully coded in its Label tab.`
}
