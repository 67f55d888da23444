import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { stringify } from 'csv-stringify/sync'
import type { ExportFormat } from '../../core/api/exports'
import { OaklingError } from '../../core/errors'
import { guardText } from '../../core/tables/cells'
import { exportHeader, exportNumber } from '../../core/tables/csv-export'
import type { Database } from '../../db/connection'
import { readRawChunks } from '../../db/raw-chunks'
import { getSession } from '../../db/sessions'
import { openSignals } from '../../db/signals'
import type { JobContext } from '../jobs/job'
import { explainFileError } from './file-errors'

const CELLS_PER_PAGE = 65_536

type Progress = (fraction: number) => void
type Exporter = (db: Database, sessionId: string, progress?: Progress) => Iterable<string | Uint8Array>

function* csvPages(db: Database, sessionId: string, progress?: Progress): Generator<string> {
  const signals = openSignals(db, sessionId)
  const { rowCount } = signals.time
  const columns = [
    { series: signals.time, words: undefined },
    ...signals.channels.map(({ name, kind }) => ({
      series: signals.series(name),
      words: kind === 'text' ? signals.words(name).map(guardText) : undefined,
    })),
  ]
  yield stringify([exportHeader(signals.channels)])
  const pageRows = Math.ceil(CELLS_PER_PAGE / columns.length)
  for (let fromRow = 0; fromRow < rowCount; fromRow += pageRows) {
    const toRow = Math.min(rowCount, fromRow + pageRows)
    const cells = columns.map(({ series, words }) =>
      Array.from(series.slice(fromRow, toRow), (value) => (words ? (words[value] ?? '') : exportNumber(value))),
    )
    yield stringify(
      cells[0].map((_, at) => cells.map((column) => column[at])),
      { quoted_match: /\r|\n/ },
    )
    progress?.(toRow / rowCount)
  }
}

function* receivedBytes(db: Database, sessionId: string, progress?: Progress): Generator<Uint8Array> {
  const { name, source, durationS } = getSession(db, sessionId)
  if (source.kind === 'file') {
    throw new OaklingError(
      'no-raw',
      `"${name}" was imported from a table, so it has no raw bytes.`,
      'Export it as CSV.',
    )
  }
  for (const { bytes, timeS } of readRawChunks(db, sessionId, 'received')) {
    yield bytes
    if (timeS < durationS) progress?.(timeS / durationS)
  }
}

/** Each yields a session a page at a time, so that memory does not grow with its length. */
export const exporters: Record<ExportFormat, Exporter> = { csv: csvPages, raw: receivedBytes }

export interface ExportOrder {
  sessionId: string
  format: ExportFormat
  /** Where the file will end up, for messages. */
  path: string
  writePath: string
}

export async function exportJob(
  context: JobContext,
  { sessionId, format, path, writePath }: ExportOrder,
): Promise<void> {
  try {
    await pipeline(exporters[format](context.db, sessionId, context.progress), createWriteStream(writePath))
  } catch (error) {
    throw explainFileError(error, 'write', path)
  }
}
