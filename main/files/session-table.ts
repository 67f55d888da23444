import type { ImportChoices, TextFormat } from '../../core/api/files'
import type { RowBatch } from '../../core/signals/batch'
import { LabelRuns, type LabelRun } from '../../core/tables/label-runs'
import { TableNotes } from '../../core/tables/notes'
import { planSession, type SessionPlan } from '../../core/tables/session-plan'
import { SessionRows } from '../../core/tables/session-rows'
import { instantOf } from '../../core/tables/source-clock'
import { readStamp } from '../../core/tables/stamps'
import { guessDayOrder } from '../../core/tables/time-plan'
import { dataRows, inspectTable, settleBlankColumns, type TableFile } from './table-file'

export interface SessionPart {
  batch: RowBatch
  /** How much of the file has been read, from 0 to 1. */
  fraction: number
}

export interface SessionTable {
  format: TextFormat
  startedAt: string | null
  /** The label column's name, under which its values exclude each other. */
  classSet: string | undefined
  parts: AsyncGenerator<SessionPart>
  /** These two are complete once `parts` has ended. */
  runs: LabelRun[]
  notes: TableNotes
}

/** Opens a table or log as the parts of a session. */
export async function openSessionTable(path: string, choices: ImportChoices): Promise<SessionTable> {
  const file = await inspectTable(path, choices)
  await settleBlankColumns(file)
  const plan = planSession(file.plan, file.sample, choices)
  await settleDayOrder(file, plan)
  const notes = new TableNotes()
  const rows = new SessionRows(file.plan.columns, plan, file.sample, notes)
  const { labelColumn } = plan
  const labels =
    labelColumn === undefined ? undefined : new LabelRuns(file.plan.columns[labelColumn], labelColumn, notes)

  async function* parts(): AsyncGenerator<SessionPart> {
    for await (const chunk of dataRows(file, notes)) {
      const batch = rows.batch(chunk.rows)
      labels?.push(chunk.rows, batch.timesS)
      yield { batch, fraction: chunk.bytesRead / file.sizeBytes }
    }
  }
  return {
    format: file.format,
    startedAt: rows.origin ? instantOf(rows.origin) : null,
    classSet: labels && file.plan.columns[labelColumn!].name,
    parts: parts(),
    runs: labels?.runs ?? [],
    notes,
  }
}

/** The date that tells day from month may lie far below the head. */
async function settleDayOrder(file: TableFile, { time }: SessionPlan): Promise<void> {
  if (time.kind !== 'stamp' || !time.assumed) return
  const dates = new Set<string>()
  for await (const { rows } of dataRows(file, new TableNotes())) {
    for (const { cells } of rows) dates.add(readStamp(cells[time.dateColumn ?? time.column])?.date ?? '')
  }
  Object.assign(time, guessDayOrder(dates))
}
