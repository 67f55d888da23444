import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import type { ExportChoices, SignalChoices, SignalFormat } from '../../core/api/exports'
import { OaklingError } from '../../core/errors'
import type { Database } from '../../db/connection'
import { readRawChunks } from '../../db/raw-chunks'
import { getSession } from '../../db/sessions'
import type { JobContext } from '../jobs/job'
import { csvPieces } from './export-csv'
import type { Progress } from './export-rows'
import { explainFileError } from './file-errors'

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>

function* receivedBytes(db: Database, { sessionIds }: ExportChoices, progress: Progress): Generator<Uint8Array> {
  if (sessionIds.length > 1)
    throw new OaklingError('one-session', 'Raw bytes are exported one session at a time.', 'Choose one session.')
  const { id, name, hasBytes, source, durationS } = getSession(db, sessionIds[0])
  if (!hasBytes && source.kind === 'file') {
    throw new OaklingError(
      'no-raw',
      `"${name}" was imported from a table, so it has no raw bytes.`,
      'Export it as CSV.',
    )
  }
  for (const { bytes, timeS } of readRawChunks(db, id, 'received')) {
    yield bytes
    if (timeS < durationS) progress(timeS / durationS)
  }
}

/** Loaded when needed, so that no other command waits for the MCAP libraries. */
async function* mcapPieces(db: Database, choices: ExportChoices, progress: Progress): AsyncGenerator<Uint8Array> {
  yield* (await import('./mcap/write-mcap')).mcapPieces(db, choices, progress)
}

/** Each yields its file a piece at a time, so that memory does not grow with the number of rows. */
export const exporters: Record<SignalFormat, (db: Database, choices: ExportChoices, progress: Progress) => Pieces> = {
  csv: csvPieces,
  mcap: mcapPieces,
  raw: receivedBytes,
}

export interface ExportOrder {
  choices: SignalChoices
  /** Where the file will end up, for messages. */
  path: string
  writePath: string
}

export async function exportJob(context: JobContext, { choices, path, writePath }: ExportOrder): Promise<void> {
  try {
    await pipeline(exporters[choices.format](context.db, choices, context.progress), createWriteStream(writePath))
  } catch (error) {
    throw explainFileError(error, 'write', path)
  }
}
