import { createReadStream } from 'node:fs'
import type { TextFormat } from '../../core/api/files'
import { ArffReader } from '../../core/tables/arff-reader'
import { JsonLinesReader } from '../../core/tables/json-lines'
import type { TableNotes } from '../../core/tables/notes'
import type { ColumnPlan } from '../../core/tables/plan'
import { malformedLine, type RecordReaderClass } from '../../core/tables/records'
import { TerminalLogReader } from '../../core/tables/terminal-log'
import { LINE_END, MAX_ROW_BYTES, type RowChunk } from './delimited-rows'
import { explainFileError } from './file-errors'

export type RecordFormat = Exclude<TextFormat, 'delimited'>

const READERS: Record<RecordFormat, RecordReaderClass> = {
  'json-lines': JsonLinesReader,
  arff: ArffReader,
  log: TerminalLogReader,
}

/** Streams a file whose lines describe themselves, with the columns met so far. */
export async function* recordRows(
  path: string,
  format: RecordFormat,
  notes: TableNotes,
): AsyncGenerator<RowChunk & { columns: ColumnPlan[] }> {
  const reader = new READERS[format](notes)
  const decoder = new TextDecoder()
  const { columns } = reader
  let [line, bytesRead, rest] = [1, 0, '']
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      bytesRead += bytes.length
      const text = rest + decoder.decode(bytes, { stream: true })
      // A CR at the end may be half of a CRLF.
      const heldCr = text.endsWith('\r') ? '\r' : ''
      const texts = text.slice(0, text.length - heldCr.length).split(LINE_END)
      rest = texts.pop()! + heldCr
      yield {
        rows: reader.read(texts.map((each) => ({ line: line++, text: each, isOpen: false }))),
        bytesRead,
        columns,
      }
      if (rest.length > MAX_ROW_BYTES) throw malformedLine(line, `is longer than ${MAX_ROW_BYTES / 1e6} MB`)
    }
  } catch (error) {
    throw explainFileError(error, 'read', path)
  }
  const last = reader.read([{ line, text: rest.replace(/\r$/, ''), isOpen: !rest.endsWith('\r') }])
  yield { rows: [...last, ...reader.finish()], bytesRead, columns }
}
