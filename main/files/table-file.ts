import { open } from 'node:fs/promises'
import { basename } from 'node:path'
import type { TextFormat } from '../../core/api/files'
import { OaklingError } from '../../core/errors'
import { guessLayout, kindOfColumn } from '../../core/tables/layout'
import { TableNotes, type TableNote } from '../../core/tables/notes'
import type { ColumnPlan, LayoutChoices, TablePlan, TableRow } from '../../core/tables/plan'
import { RowFilter } from '../../core/tables/row-filter'
import { isFilled, SEPARATORS, separatorFit } from '../../core/tables/separator'
import { formatOfText } from '../../core/tables/text-format'
import { delimitedRows, type RowChunk } from './delimited-rows'
import { explainFileError } from './file-errors'
import { recordRows, type RecordFormat } from './record-rows'

const HEAD_ROWS = 1000
const SEPARATOR_ROWS = 200
const PROBE_BYTES = 16_384

export interface TableFile {
  path: string
  format: TextFormat
  sizeBytes: number
  plan: TablePlan
  /** The first rows of data, for guessing more and for showing. */
  sample: TableRow[]
  /** What was skipped on the way to them. */
  headNotes: TableNote[]
}

/** Works out how to read the table or log at `path`. */
export async function inspectTable(path: string, choices: LayoutChoices = {}): Promise<TableFile> {
  const { sizeBytes, probe } = await probeFile(path)
  refuseBinary(path, probe)
  const format = choices.separator ? 'delimited' : formatOfText(new TextDecoder().decode(probe))
  if (format !== 'delimited') return { path, format, sizeBytes, ...(await inspectRecords(path, format, HEAD_ROWS)) }
  const candidates = choices.separator ? [choices.separator] : SEPARATORS
  let best = { fit: 0, delimiter: candidates[0] }
  for (const delimiter of candidates) {
    const fit = separatorFit((await readHead(path, delimiter, SEPARATOR_ROWS)).rows, delimiter)
    if (fit > best.fit) best = { fit, delimiter }
  }
  const { rows, failure } = await readHead(path, best.delimiter, HEAD_ROWS)
  if (failure) throw failure
  if (rows.length === 0) throw new OaklingError('table-empty', `${basename(path)} is empty.`)
  const plan = guessLayout(rows, best.delimiter, choices)
  const notes = new TableNotes()
  const filter = new RowFilter(plan, notes)
  const sample = rows.filter((row) => row.line >= plan.firstDataLine && filter.accepts(row))
  return { path, format: 'delimited', sizeBytes, plan, sample, headNotes: notes.list() }
}

/** Streams the rows of data by the file's plan. What is skipped goes to `notes`. */
export async function* dataRows({ path, format, plan }: TableFile, notes: TableNotes): AsyncGenerator<RowChunk> {
  if (format !== 'delimited') {
    for await (const { rows, bytesRead } of recordRows(path, format, notes)) {
      yield { rows: padded(rows, plan.columns.length), bytesRead }
    }
    return
  }
  const filter = new RowFilter(plan, notes)
  let rowCount = 0
  for await (const chunk of delimitedRows(path, [plan.delimiter], plan.firstDataLine)) {
    const rows = chunk.rows.filter((row) => filter.accepts(row))
    rowCount += rows.length
    yield { rows, bytesRead: chunk.bytesRead }
  }
  filter.finish()
  if (rowCount === 0) throw new OaklingError('table-empty', `${basename(path)} has no complete row of data.`)
}

/** Finds the columns of at least the first `rowLimit` rows of a format whose lines describe themselves. */
async function inspectRecords(
  path: string,
  format: RecordFormat,
  rowLimit: number,
): Promise<Pick<TableFile, 'plan' | 'sample' | 'headNotes'>> {
  const notes = new TableNotes()
  const sample: TableRow[] = []
  let columns: ColumnPlan[] = []
  let rowCount = 0
  for await (const chunk of recordRows(path, format, notes)) {
    columns = chunk.columns
    for (const [index, column] of columns.entries()) {
      if (column.kind === 'blank') column.kind = kindOfColumn(chunk.rows.map((row) => row.cells[index]).filter(Boolean))
    }
    sample.push(...chunk.rows.slice(0, HEAD_ROWS - sample.length))
    rowCount += chunk.rows.length
    if (rowCount >= rowLimit) break
  }
  const headNotes = notes.list()
  if (rowCount === 0 || columns.length === 0) {
    const cause = headNotes.map(({ text }) => ` ${text}`).join('')
    throw new OaklingError('table-empty', `${basename(path)} has no complete row of data.${cause}`)
  }
  const plan = { delimiter: '', firstDataLine: sample[0].line, preamble: [], headerLines: [], ragged: true, columns }
  return { plan, sample: padded(sample, columns.length), headNotes }
}

function padded(rows: TableRow[], width: number): TableRow[] {
  for (const { cells } of rows) while (cells.length < width) cells.push('')
  return rows
}

/** Reads on until every column has appeared, and has shown whether it holds numbers or words. */
export async function settleBlankColumns(file: TableFile): Promise<void> {
  if (file.format === 'json-lines' || file.format === 'log') {
    Object.assign(file, await inspectRecords(file.path, file.format, Infinity))
    return
  }
  let blank = [...file.plan.columns.entries()].filter(([, column]) => column.kind === 'blank')
  if (blank.length === 0) return
  for await (const { rows } of dataRows(file, new TableNotes())) {
    for (const [index, column] of blank) column.kind = kindOfColumn(rows.map((row) => row.cells[index]).filter(Boolean))
    blank = blank.filter(([, column]) => column.kind === 'blank')
    if (blank.length === 0) return
  }
}

/** A wrong separator can make sound quoting look broken, so a failure is handed back beside the rows before it. */
async function readHead(
  path: string,
  delimiter: string,
  count: number,
): Promise<{ rows: TableRow[]; failure?: OaklingError }> {
  let rows: TableRow[] = []
  try {
    for await (const chunk of delimitedRows(path, [delimiter])) {
      rows = rows.concat(chunk.rows.filter(isFilled))
      if (rows.length >= count || (rows.length > 20 && chunk.bytesRead > count * 1000)) break
    }
    return { rows: rows.slice(0, count) }
  } catch (error) {
    if (error instanceof OaklingError) return { rows, failure: error }
    throw error
  }
}

async function probeFile(path: string): Promise<{ sizeBytes: number; probe: Buffer }> {
  try {
    const file = await open(path)
    try {
      const stats = await file.stat()
      if (stats.isFIFO() || stats.isCharacterDevice()) {
        throw new OaklingError('file-read', `${path} is a stream, not a file.`, 'Save the table to a file first.')
      }
      const { buffer, bytesRead } = await file.read(Buffer.alloc(PROBE_BYTES))
      return { sizeBytes: stats.size, probe: buffer.subarray(0, bytesRead) }
    } finally {
      await file.close()
    }
  } catch (error) {
    throw explainFileError(error, 'read', path)
  }
}

/** A few control bytes are a board's boot noise. csv-parse itself decodes UTF-16 that has a byte order mark. */
function refuseBinary(path: string, probe: Buffer): void {
  if (probe[0] === 0xff && probe[1] === 0xfe) return
  const controlBytes = probe.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length
  if (controlBytes <= probe.length / 25) return
  throw new OaklingError(
    'table-binary',
    `${basename(path)} holds binary data, not a table in UTF-8 text.`,
    'Unpack it if it is compressed, or save it as "CSV UTF-8" from the program that made it.',
  )
}
