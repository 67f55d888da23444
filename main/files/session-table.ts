import type { RowBatch } from '../../core/signals/batch'
import { LabelRuns, type LabelRun } from '../../core/tables/label-runs'
import { TableNotes } from '../../core/tables/notes'
import { planSession, type ImportChoices, type SessionPlan } from '../../core/tables/session-plan'
import { SessionRows } from '../../core/tables/session-rows'
import { readStamp } from '../../core/tables/stamps'
import { guessDayOrder } from '../../core/tables/time-plan'
import { dataRows, inspectTable, settleBlankColumns, type TableFile } from './table-file'

export interface SessionPart {
  batch: RowBatch
  runs: LabelRun[]
  /** How much of the file has been read, from 0 to 1. */
  fraction: number
}

export interface SessionTable {
  startedAtMs: number | undefined
  parts: AsyncGenerator<SessionPart>
  /** Complete once `parts` has ended. */
  notes: TableNotes
}

/** Opens a delimited table as the parts of a session. `onScan` is called during any look ahead, and may throw to stop it. */
export async function openSessionTable(path: string, choices: ImportChoices, onScan?: () => void): Promise<SessionTable> {
  const file = await inspectTable(path)
  const plan = planSession(file.plan, file.sample, choices)
  await settleBlankColumns(file, onScan)
  await settleDayOrder(file, plan, onScan)
  const notes = new TableNotes()
  const rows = new SessionRows(file.plan.columns, plan, file.sample, notes)
  const { labelColumn } = plan
  const labels = labelColumn === undefined ? undefined : new LabelRuns(file.plan.columns[labelColumn]!, labelColumn)

  async function* parts(): AsyncGenerator<SessionPart> {
    for await (const chunk of dataRows(file, notes)) {
      const batch = rows.batch(chunk.rows)
      yield { batch, runs: labels?.push(chunk.rows, batch.timesS) ?? [], fraction: chunk.bytesRead / file.sizeBytes }
    }
    if (labels) yield { batch: rows.batch([]), runs: labels.finish(), fraction: 1 }
  }
  return { startedAtMs: rows.startedAtMs, parts: parts(), notes }
}

/** The date that tells day from month may lie far below the head. */
async function settleDayOrder(file: TableFile, { time }: SessionPlan, onScan?: () => void): Promise<void> {
  if (time.kind !== 'stamp' || !time.assumed) return
  const dates = new Set<string>()
  for await (const { rows } of dataRows(file, new TableNotes())) {
    onScan?.()
    for (const { cells } of rows) dates.add(readStamp(cells[time.dateColumn ?? time.column]!)?.date ?? '')
  }
  Object.assign(time, guessDayOrder(dates))
}
