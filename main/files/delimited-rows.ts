import { createReadStream } from 'node:fs'
import { CsvError, parse } from 'csv-parse'
import type { OaklingError } from '../../core/errors'
import { plainRows } from '../../core/tables/plain-rows'
import type { TableRow } from '../../core/tables/plan'
import { malformedLine } from '../../core/tables/records'
import { explainFileError } from './file-errors'

export const MAX_ROW_BYTES = 1_000_000
/** The rows of a small piece die young, which takes about 100 MB off the peak of a long import. */
const PIECE_BYTES = 16_384
const READ_BYTES = 262_144
export const LINE_END = /\r\n|\r|\n/g

export interface RowChunk {
  rows: TableRow[]
  bytesRead: number
}

/** Streams a delimited file from `fromLine` on, a few hundred rows at a time. Empty lines are rows too. */
export async function* delimitedRows(path: string, delimiters: string[], fromLine = 1): AsyncGenerator<RowChunk> {
  let [line, start, rest] = [1, 0, Buffer.alloc(0)]
  const [delimiter] = delimiters
  if (delimiters.length === 1 && delimiter !== ' ') {
    try {
      for await (const read of pieces(path, 0)) {
        const bytes = Buffer.concat([rest, read])
        const end = bytes.lastIndexOf('\n') + 1
        // A zero byte is a sign of UTF-16, which csv-parse decodes.
        if ((end === 0 && bytes.length > MAX_ROW_BYTES) || bytes.includes(0)) break
        const text = bytes.toString('utf8', 0, end)
        const lines = (start === 0 ? text.replace(/^\ufeff/, '') : text)
          .split(text.includes('\r') ? LINE_END : '\n')
          .slice(0, -1)
        const rows = plainRows(lines.slice(Math.max(0, fromLine - line)), Math.max(line, fromLine), delimiter)
        if (!rows) break
        ;[line, start, rest] = [line + lines.length, start + end, bytes.subarray(end)]
        yield { rows, bytesRead: start }
      }
    } catch (error) {
      throw explainFileError(error, 'read', path)
    }
  }
  yield* parsedRows(path, delimiters, fromLine, { line, start })
}

/** The general reader, which takes over at the line and byte where the quick one stopped. */
export async function* parsedRows(
  path: string,
  delimiters: string[],
  fromLine: number,
  resume = { line: 1, start: 0 },
): AsyncGenerator<RowChunk> {
  const aligned = delimiters.includes(' ')
  const parser = parse({
    delimiter: delimiters,
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    from_line: Math.max(1, fromLine - resume.line + 1),
    ltrim: !aligned && !delimiters.includes('\t'),
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_ROW_BYTES,
  })
  let line = Math.max(fromLine, resume.line)
  let rows: TableRow[] = []
  let bytesRead = resume.start
  parser.on('data', (record: string[]) => {
    const cells = (aligned ? record.filter(Boolean) : record).map((cell) => cell.trim())
    rows.push({ line, cells })
    line += 1
    for (const cell of record) if (cell.includes('\n') || cell.includes('\r')) line += cell.match(LINE_END)!.length
  })
  const ended = new Promise<Error | undefined>((resolve) => parser.on('end', resolve).on('error', resolve))
  try {
    for await (const bytes of pieces(path, resume.start)) {
      bytesRead += bytes.length
      if (await new Promise((resolve) => parser.write(bytes, resolve))) break
      yield { rows, bytesRead }
      rows = []
    }
    parser.end()
    const failure = await ended
    const endsInQuote = failure instanceof CsvError && failure.code === 'CSV_QUOTE_NOT_CLOSED'
    const isCut = endsInQuote && failure.lines === line - resume.line + 1
    if (isCut) rows.push({ line, cells: [], cut: true })
    yield { rows, bytesRead }
    if (failure && !isCut) throw failure
  } catch (error) {
    throw error instanceof CsvError ? explainCsvError(error, line) : explainFileError(error, 'read', path)
  } finally {
    parser.destroy()
  }
}

async function* pieces(path: string, start: number): AsyncGenerator<Buffer> {
  for await (const read of createReadStream(path, { start, highWaterMark: READ_BYTES }) as AsyncIterable<Buffer>) {
    for (let at = 0; at < read.length; at += PIECE_BYTES) yield read.subarray(at, at + PIECE_BYTES)
  }
}

function explainCsvError(error: CsvError, line: number): OaklingError {
  const cause =
    error.code === 'CSV_MAX_RECORD_SIZE'
      ? `starts a row of more than ${MAX_ROW_BYTES / 1e6} MB, or a quote that is never closed`
      : 'has a quote that is never closed'
  return malformedLine(line, cause)
}
