import { createReadStream } from 'node:fs'
import type { ImportChoices } from '../../core/api/files'
import type { RowBatch } from '../../core/signals/batch'
import type { LabelRun } from '../../core/tables/label-runs'
import type { TableNote } from '../../core/tables/notes'
import type { JobContext } from '../jobs/job'
import { openSessionTable } from './session-table'

/** About 1 MB a write: few commits, none of which keeps a recording waiting. */
const VALUES_PER_WRITE = 131_072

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
  const { parts, format, ...table } = await openSessionTable(path, choices)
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
  if (format === 'log') {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      const rawChunks = [{ direction: 'received' as const, timeS: 0, bytes }]
      await context.write('samples.append', { sessionId, batches: [], rawChunks })
    }
  }
  const notes = table.notes.list()
  // What was left out stays on record with the session.
  const losses = notes.filter((note) => note.lossy)
  const events = losses.map(({ text, count }) => ({ kind: 'rejected' as const, timeS: 0, text, count }))
  batches.push({ channels: [], timesS: new Float64Array(), columns: [], words: [], events })
  await context.write('samples.append', { sessionId, batches })
  return { ...table, notes }
}
