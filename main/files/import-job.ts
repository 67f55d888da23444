import type { ImportChoices, ImportOffer, OfferedColumn } from '../../core/api/files'
import type { RowBatch } from '../../core/signals/batch'
import type { LabelRun } from '../../core/tables/label-runs'
import type { TableNote } from '../../core/tables/notes'
import { suggestLabelColumn } from '../../core/tables/session-plan'
import { guessTimeColumn, planTime } from '../../core/tables/time-plan'
import type { JobContext } from '../jobs/job'
import { openSessionTable } from './session-table'
import { inspectTable } from './table-file'

/** About 1 MB a write: few commits, none of which keeps a recording waiting. */
const VALUES_PER_WRITE = 131_072
const OFFERED_ROWS = 4

export interface ImportedTable {
  startedAt: string | null
  classSet: string | undefined
  runs: LabelRun[]
  notes: TableNote[]
}

/** Fills a session that has been begun. Whoever began it finishes or abandons it. */
export async function importJob(
  context: JobContext,
  { sessionId, path, choices }: { sessionId: string; path: string; choices: ImportChoices },
): Promise<ImportedTable> {
  const { parts, ...table } = await openSessionTable(path, choices)
  let batches: RowBatch[] = []
  let valueCount = 0
  for await (const { batch, fraction } of parts) {
    batches.push(batch)
    valueCount += batch.timesS.length * (batch.columns.length + 1)
    context.progress(fraction)
    if (valueCount < VALUES_PER_WRITE) continue
    await context.write('samples.append', { sessionId, batches })
    batches = []
    valueCount = 0
  }
  const notes = table.notes.list()
  // What was left out stays on record with the session.
  const losses = notes.filter((note) => note.lossy)
  const events = losses.map(({ text, count }) => ({ kind: 'rejected' as const, timeS: 0, text, count }))
  batches.push({ channels: [], timesS: new Float64Array(), columns: [], words: [], events })
  await context.write('samples.append', { sessionId, batches })
  return { ...table, notes }
}

/** Reads the head of a file, for the person to choose its columns by. */
export async function offerJob(
  _context: JobContext,
  { path }: { path: string },
): Promise<Pick<ImportOffer, 'columns' | 'timeColumn' | 'labelColumn'>> {
  const { plan, sample } = await inspectTable(path)
  const columns = plan.columns.map(({ name, unit, kind }, index): OfferedColumn => {
    const time = kind === 'number' ? planTime(plan.columns, sample, index) : undefined
    const asTime = kind === 'stamp' ? kind : time?.kind === 'number' ? time.unit : null
    return { name, unit, asTime, cells: sample.slice(0, OFFERED_ROWS).map((row) => row.cells[index]) }
  })
  const timeIndex = guessTimeColumn(plan.columns, sample)
  return {
    columns,
    timeColumn: timeIndex === undefined ? null : columns[timeIndex].name,
    labelColumn: suggestLabelColumn(plan.columns, sample)?.name ?? null,
  }
}
