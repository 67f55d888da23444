import { OaklingError } from '../../errors'
import { unguardText } from '../cells'
import type { TablePlan, TableRow } from '../plan'
import { exportNumber } from './csv-export'
import { DESCRIPTION_SUFFIX } from './export-description'

/** Later seconds are another tool's clock. */
const LATEST_START_S = 1_000_000
const MAX_TABLE_SESSIONS = 1000

/** Whether a table is written just as `oakling export` writes one, so that its times are those of a session. */
export function looksExported({ delimiter, preamble, columns }: TablePlan, sample: TableRow[]): boolean {
  const isOwnTime = ({ cells: [cell] }: TableRow): boolean => cell !== '' && exportNumber(Number(cell)) === cell
  const firstS = Number(sample[0]?.cells[0])
  return (
    delimiter === ',' &&
    preamble.length === 1 &&
    columns[0].heading === 'time' &&
    columns.every(({ unit }) => !unit) &&
    firstS >= 0 &&
    firstS < LATEST_START_S &&
    sample.every(isOwnTime)
  )
}

/** The columns that an export adds after the channels. */
export function addedColumns({ columns }: TablePlan): { sessionColumn?: number; labelColumn?: number } {
  const last = columns.length - 1
  const labelColumn = /^label(?:_\d+)?$/.test(columns[last].heading) ? last : undefined
  const before = labelColumn === undefined ? last : last - 1
  return { labelColumn, sessionColumn: /^session(?:_\d+)?$/.test(columns[before]?.heading) ? before : undefined }
}

/** Looks through an exported table that has no description for its sessions, and for the marks of its labels. */
export class ExportSurvey {
  private readonly runs: { cell: string; filledColumns: Set<number> }[] = []
  private restarts = false
  private lastS = -Infinity
  private readonly seen = { blank: false, negative: false, joined: false }

  constructor(
    private readonly sessionColumn: number | undefined,
    private readonly labelColumn: number | undefined,
  ) {}

  push(rows: TableRow[]): void {
    for (const { cells } of rows) {
      if (this.labelColumn !== undefined) {
        const cell = cells[this.labelColumn]
        this.seen.blank ||= cell === ''
        this.seen.negative ||= cell.startsWith('not ')
        this.seen.joined ||= cell.includes(' + ') || /^(?:not )?".+"$/.test(cell)
      }
      if (this.sessionColumn === undefined || this.runs.length > MAX_TABLE_SESSIONS) continue
      if (this.runs.at(-1)?.cell !== cells[this.sessionColumn]) {
        this.runs.push({ cell: cells[this.sessionColumn], filledColumns: new Set() })
        this.restarts ||= Number(cells[0]) <= this.lastS
      }
      this.lastS = Number(cells[0])
      cells.forEach((cell, index) => cell && this.runs.at(-1)!.filledColumns.add(index))
    }
  }

  /** Another tool's classes fill every row, and `not moving` may be one of them. */
  get hasExportedLabels(): boolean {
    return this.seen.joined || (this.seen.negative && this.seen.blank)
  }

  /** None, unless each name has one run of rows and time starts afresh. Throws where there are too many. */
  get sessions(): { name: string; cell: string; filledColumns: Set<number> }[] {
    const names = new Set(this.runs.map(({ cell }) => cell))
    if (!this.restarts || names.size < this.runs.length || names.has('')) return []
    if (names.size > MAX_TABLE_SESSIONS) {
      throw new OaklingError(
        'table-sessions',
        `This table holds more than ${MAX_TABLE_SESSIONS.toLocaleString('en-US')} sessions, which is too many to import without its description.`,
        `Put its ${DESCRIPTION_SUFFIX} file beside it, or split it into smaller tables.`,
      )
    }
    return this.runs.map((run) => ({ ...run, name: unguardText(run.cell) }))
  }
}
