import { createReadStream } from 'node:fs'
import { CsvError, parse } from 'csv-parse'
import { OaklingError } from '../../core/errors'
import type { TableRow } from '../../core/tables/plan'
import { explainFileError } from './file-errors'

const MAX_ROW_BYTES = 1_000_000
const LINE_END = /\r\n|\r|\n/g

export interface RowChunk {
  rows: TableRow[]
  bytesRead: number
}

/** Streams a delimited file from `fromLine` on, a few hundred rows at a time. Empty lines are rows too. */
export async function* delimitedRows(path: string, delimiters: string[], fromLine = 1): AsyncGenerator<RowChunk> {
  const aligned = delimiters.includes(' ')
  const parser = parse({
    delimiter: delimiters,
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    from_line: fromLine,
    ltrim: !aligned && !delimiters.includes('\t'),
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_ROW_BYTES,
  })
  let line = fromLine
  let rows: TableRow[] = []
  let bytesRead = 0
  parser.on('data', (record: string[]) => {
    const cells = (aligned ? record.filter(Boolean) : record).map((cell) => cell.trim())
    rows.push({ line, cells })
    line += 1
    for (const cell of record) if (cell.includes('\n') || cell.includes('\r')) line += cell.match(LINE_END)!.length
  })
  const ended = new Promise<Error | undefined>((resolve) => parser.on('end', resolve).on('error', resolve))
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      bytesRead += bytes.length
      if (await new Promise((resolve) => parser.write(bytes, resolve))) break
      yield { rows, bytesRead }
      rows = []
    }
    parser.end()
    const failure = await ended
    const endsInQuote = failure instanceof CsvError && failure.code === 'CSV_QUOTE_NOT_CLOSED'
    const isCut = endsInQuote && failure.lines === line
    if (isCut) rows.push({ line, cells: [], cut: true })
    yield { rows, bytesRead }
    if (failure && !isCut) throw failure
  } catch (error) {
    throw error instanceof CsvError ? explainCsvError(error, line) : explainFileError(error, 'read', path)
  } finally {
    parser.destroy()
  }
}

function explainCsvError(error: CsvError, line: number): OaklingError {
  const cause =
    error.code === 'CSV_MAX_RECORD_SIZE'
      ? `starts a row of more than ${MAX_ROW_BYTES / 1e6} MB, or a quote that is never closed`
      : 'has a quote that is never closed'
  return new OaklingError('table-malformed', `Line ${line} ${cause}.`, 'Mend or delete that line.')
}
