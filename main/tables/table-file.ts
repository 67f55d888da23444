import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { OaklingError } from '../../core/errors'
import { guessLayout, kindOfColumn } from '../../core/tables/delimited/layout'
import { RowFilter } from '../../core/tables/delimited/row-filter'
import { SEPARATOR_HINT, separatorFit } from '../../core/tables/delimited/separator'
import { interleaveSeries, repeatedTimeColumns } from '../../core/tables/delimited/side-by-side'
import { describedColumns } from '../../core/tables/exported/export-description'
import { type TextFormat, SEPARATORS } from '../../core/tables/import-choices'
import { TableNotes, type TableNote } from '../../core/tables/notes'
import type { ColumnPlan, LayoutChoices, TableRow } from '../../core/tables/plan'
import { MAX_HELD_BYTES } from '../../core/tables/records/records'
import { formatOfText } from '../../core/tables/records/text-format'
import type { TableHead } from '../../core/tables/sessions/session-plan'
import { explainFileError } from '../disk/file-errors'
import { readHead, delimitedRows, headText, type RowChunk } from './delimited-rows'
import { descriptionPath, readDescription } from './description-file'
import { inChunks, recordRows, type RecordFormat } from './record-rows'

const HEAD_ROWS = 1000
const SEPARATOR_ROWS = 200
const PROBE_BYTES = 16_384

export interface TableFile extends TableHead {
  path: string
  format: TextFormat
  sizeBytes: number
  /** What was skipped on the way to the sample. */
  headNotes: TableNote[]
  /** What was found of a description beside the file. */
  descriptionNote?: string
  /** Every row, where they had to be rearranged, and what was noted in reading them. */
  held?: { rows: TableRow[]; notes: TableNotes }
}

/** Works out how to read the table or log at `path`, from its head. */
export async function inspectTable(path: string, choices: LayoutChoices = {}): Promise<TableFile> {
  const sizeBytes = await sizeOf(path)
  const head = await headText(path, PROBE_BYTES)
  refuseBinary(path, head)
  const description = await readDescription(path)
  const isAsExported =
    description && (await readHead(path, ',', 1)).rows[0]?.cells.join() === description.headings.join()
  const format = choices.separator || isAsExported ? 'delimited' : formatOfText(head)
  if (format === 'json') refuseLarge(path, sizeBytes, 'is one JSON document', 'Save it as JSON Lines.')
  if (format !== 'delimited') return { path, format, sizeBytes, ...(await inspectRecords(path, format, HEAD_ROWS)) }
  const hinted = SEPARATOR_HINT.test(head) ? SEPARATORS.find((mark) => mark === head[head.indexOf('=') + 1]) : undefined
  const layout = await inspectDelimited(path, {
    separator: choices.separator ?? (isAsExported ? ',' : hinted),
    decimalMark: choices.decimalMark ?? (isAsExported ? '.' : undefined),
    headerLine: choices.headerLine ?? (isAsExported ? 1 : undefined),
  })
  const file: TableFile = { path, format, sizeBytes, ...layout }
  if (!description) return file
  const name = basename(descriptionPath(path))
  const { columns } = file.plan
  const needed = [description.headings[0], description.sessionHeading, description.labelHeading]
  const has = (wanted?: string): boolean => wanted === undefined || columns.some(({ heading }) => heading === wanted)
  if (!needed.every(has) || description.headings.filter(has).length * 2 <= description.headings.length)
    return { ...file, descriptionNote: `Did not use ${name}, which describes other columns` }
  const plan = { ...file.plan, columns: describedColumns(columns, description) }
  return { ...file, plan, description, descriptionNote: `Read the table as ${name} describes it` }
}

/** As `inspectTable`, and reads on until the columns are settled. Every command that reads a table starts here. */
export async function openTable(path: string, choices: LayoutChoices): Promise<TableFile> {
  const file = await inspectTable(path, choices)
  await settleBlankColumns(file)
  const starts = repeatedTimeColumns(file.plan.columns)
  if (starts.length === 0) return file
  await holdRows(file, 'has a time column for each series', (rows, notes) => {
    const series = interleaveSeries(file.plan.columns, rows, starts)
    if (!series) return rows
    notes.addOnce('Each series has its own time column, so each reading keeps its own time')
    file.plan = { ...file.plan, columns: series.columns }
    return series.rows
  })
  return file
}

/** Reads every row into memory, to be given out as `arrange` leaves them. `why` follows the file's name. */
export async function holdRows(
  file: TableFile,
  why: string,
  arrange: (rows: TableRow[], notes: TableNotes) => TableRow[],
): Promise<void> {
  refuseLarge(file.path, file.sizeBytes, why, 'Split it, or sort its rows by one rising time column.')
  const notes = new TableNotes()
  const chunks: TableRow[][] = []
  for await (const { rows } of dataRows(file, notes)) chunks.push(rows)
  file.held = { rows: arrange(chunks.flat(), notes), notes }
  file.sample = file.held.rows.slice(0, HEAD_ROWS)
}

function refuseLarge(path: string, sizeBytes: number, why: string, remedy: string): void {
  if (sizeBytes <= MAX_HELD_BYTES) return
  const message = `${basename(path)} ${why}, and the limit for such a file is ${MAX_HELD_BYTES / 1e6} MB.`
  throw new OaklingError('file-too-large', message, remedy)
}

async function inspectDelimited(
  path: string,
  choices: LayoutChoices,
): Promise<Pick<TableFile, 'plan' | 'sample' | 'headNotes'>> {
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
  return { plan, sample, headNotes: notes.list() }
}

/** Streams the rows of data by the file's plan. What is skipped goes to `notes`. */
export async function* dataRows(file: TableFile, notes: TableNotes): AsyncGenerator<RowChunk> {
  const { path, format, plan, held, descriptionNote } = file
  if (held) {
    notes.addAll(held.notes)
    return yield* inChunks(held.rows, file.sizeBytes)
  }
  if (descriptionNote) notes.addOnce(descriptionNote)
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
async function settleBlankColumns(file: TableFile): Promise<void> {
  if (file.format !== 'delimited' && file.format !== 'arff') {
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

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch((error: unknown) => {
    throw explainFileError(error, 'read', path)
  })
  if (stats.isFIFO() || stats.isCharacterDevice())
    throw new OaklingError('file-read', `${path} is a stream, not a file.`, 'Save the table to a file first.')
  return stats.size
}

/** A few control bytes are line noise, as are NULs around a line, which boards send and cut-off cards leave. */
function refuseBinary(path: string, head: string): void {
  const text = head.replace(/^\0+|(?<!\0)\0+$/gm, '')
  const codes = Array.from(text, (character) => character.charCodeAt(0))
  const controlCount = codes.filter((code) => code < 9 || (code > 13 && code < 26)).length
  if (controlCount <= Math.max(text.length / 25, text.length > 20 ? 2 : 0)) return
  throw new OaklingError(
    'table-binary',
    `${basename(path)} holds binary data, not a table in UTF-8 text.`,
    'Unpack it if it is compressed, or save it as "CSV UTF-8" from the program that made it.',
  )
}
