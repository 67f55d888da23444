import { createReadStream } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { createInterface } from 'node:readline'
import type { Experience } from '../../../core/childlike/experience'
import { OaklingError } from '../../../core/errors'
import { badExperience, ExperienceReader, namesExperience } from '../../../core/exchange/experiences'
import { badLabel, type LabelFile } from '../../../core/exchange/file-label'
import { readLabelStudio } from '../../../core/exchange/label-studio'
import { findBareLayout, findHeader, readLabelTable } from '../../../core/exchange/label-table'
import type { ExchangeKind } from '../../../core/exchange/offers'
import type { TableRow } from '../../../core/tables/plan'
import { refuseUndecodable } from '../../../core/tables/row-filter'
import { delimitedRows } from '../delimited-rows'
import { explainFileError } from '../file-errors'
import { readText } from '../read-text'

const HEAD_BYTES = 65_536
const HEAD_ROWS = 50
const DELIMITERS = ['\t', ';', ',', '|']
const MAX_LABEL_MEGABYTES = 50
const MAX_EXPERIENCE_MEGABYTES = 400
const JSON_START = /^\s*(?:\{|\[\s*[{\]])/

async function readHead(path: string): Promise<{ text: string; sizeBytes: number }> {
  try {
    const stats = await stat(path)
    if (!stats.isFile()) throw new OaklingError('file-read', `${path} is not a file.`)
    const file = await open(path)
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close())
    return { text: new TextDecoder().decode(buffer.subarray(0, bytesRead)), sizeBytes: stats.size }
  } catch (error) {
    throw explainFileError(error, 'read', path)
  }
}

async function checkedHead(path: string, maxMegabytes: number): Promise<{ text: string; sizeBytes: number }> {
  const head = await readHead(path)
  if (head.sizeBytes > maxMegabytes * 1e6) throw tooLarge(path, maxMegabytes)
  if (!head.text.trim()) throw new OaklingError('table-empty', `${basename(path)} is empty.`)
  return head
}

function tooLarge(path: string, megabytes: number): OaklingError {
  return new OaklingError('file-too-large', `${basename(path)} is over the limit of ${megabytes} MB.`, 'Split it.')
}

/** The first rows by each separator. A wrong one can make sound quoting look broken, so a failure only ends them. */
async function headsOf(path: string): Promise<{ delimiter: string; rows: TableRow[] }[]> {
  return Promise.all(
    DELIMITERS.map(async (delimiter) => {
      const chunks = delimitedRows(path, [delimiter])
      const rows: TableRow[] = []
      // The last row of a short file comes in a second chunk.
      for (let turn = 0; turn < 2 && rows.length < HEAD_ROWS; turn++) {
        const next = await chunks.next().catch(() => undefined)
        if (next && !next.done) rows.push(...next.value.rows.slice(0, HEAD_ROWS))
      }
      await chunks.return(undefined)
      return { delimiter, rows }
    }),
  )
}

/** Tells by a file's first bytes whether it is one of these kinds. Null also where it cannot be read. */
export async function sniffExchange(path: string): Promise<ExchangeKind | null> {
  const text = (await readHead(path).catch(() => undefined))?.text
  if (!text) return null
  if (text.startsWith('SQLite format 3\0')) return text.slice(0, 100).includes('Oakl') ? 'lab' : null
  if (JSON_START.test(text)) {
    if (/"timeserieslabels"|"annotations"\s*:\s*\[/.test(text)) return 'labels'
    const keys = [
      ...text
        .trimStart()
        .split('\n', 1)[0]
        .matchAll(/"([^"]*)"\s*:/g),
    ].map((match) => match[1])
    return namesExperience(keys) ? 'experiences' : null
  }
  const heads = await headsOf(path)
  if (heads.some(({ rows }) => rows.some((row) => namesExperience(row.cells)))) return 'experiences'
  return heads.some(({ rows }) => findHeader(rows)) || findBareLayout(heads[0].rows, true) ? 'labels' : null
}

export async function readLabelFile(path: string): Promise<LabelFile> {
  const { text } = await checkedHead(path, MAX_LABEL_MEGABYTES)
  const file = JSON_START.test(text) ? readLabelStudio(await readJson(path)) : await readTableOfLabels(path)
  if (file.labels.length === 0) throw badLabel(basename(path), 'holds no labels', file.notes.join(' '))
  return file
}

async function readJson(path: string): Promise<unknown> {
  const text = await readText(path, MAX_LABEL_MEGABYTES * 1e6, tooLarge(path, MAX_LABEL_MEGABYTES))
  try {
    return JSON.parse(text)
  } catch (error) {
    throw badLabel(basename(path), `is cut short or is not JSON (${(error as Error).message})`, 'Export it again.')
  }
}

async function readTableOfLabels(path: string): Promise<LabelFile> {
  const heads = await headsOf(path)
  const found = [
    ...heads.map(({ delimiter, rows }) => ({ delimiter, layout: findHeader(rows) })),
    ...heads.map(({ delimiter, rows }) => {
      // An unknown header may put its columns in any order.
      const first = rows.find((row) => row.cells.filter(Boolean).length > 1)
      return { delimiter, layout: first && findBareLayout([first], false) && findBareLayout(rows, false) }
    }),
  ].find(({ layout }) => layout)
  if (!found?.layout) {
    throw badLabel(
      basename(path),
      'is no text table of starts, ends and names',
      'Head its columns start, end and name.',
    )
  }
  const chunks: TableRow[][] = []
  for await (const { rows } of delimitedRows(path, [found.delimiter])) chunks.push(rows)
  return readLabelTable(chunks.flat(), found.layout, found.delimiter)
}

interface LoggedRecord {
  line: number
  fields: [string, unknown][]
  bytesRead: number
}

export async function* readExperiences(path: string, progress: (fraction: number) => void): AsyncGenerator<Experience> {
  const { text, sizeBytes } = await checkedHead(path, MAX_EXPERIENCE_MEGABYTES)
  const reader = new ExperienceReader()
  let isEmpty = true
  for await (const { line, fields, bytesRead } of JSON_START.test(text) ? jsonRecords(path) : tableRecords(path)) {
    isEmpty = false
    yield reader.read(fields, line)
    progress(bytesRead / sizeBytes)
  }
  if (isEmpty) throw new OaklingError('bad-experiences', `${basename(path)} holds no experiences.`)
}

async function* jsonRecords(path: string): AsyncGenerator<LoggedRecord> {
  const input = createReadStream(path)
  let line = 0
  try {
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      line++
      if (!text.trim()) continue
      refuseUndecodable({ line, cells: [text] })
      let fields: [string, unknown][]
      try {
        fields = Object.entries(JSON.parse(text.trim()) as object)
      } catch {
        throw badExperience(line, 'is cut short, or is not one JSON object')
      }
      yield { line, fields, bytesRead: input.bytesRead }
    }
  } finally {
    input.destroy()
  }
}

async function* tableRecords(path: string): AsyncGenerator<LoggedRecord> {
  const found = (await headsOf(path))
    .map(({ delimiter, rows }) => ({ delimiter, header: rows.find((row) => namesExperience(row.cells)) }))
    .find(({ header }) => header)
  if (!found?.header) {
    throw new OaklingError('bad-experiences', `${basename(path)} has no header with facts, action and next_facts.`)
  }
  const { header, delimiter } = found
  for await (const { rows, bytesRead } of delimitedRows(path, [delimiter])) {
    for (const row of rows) {
      const { line, cells, cut } = row
      if (line <= header.line || (!cut && !cells.some(Boolean)) || namesExperience(cells)) continue
      refuseUndecodable(row)
      if (cells.length < header.cells.findLastIndex(Boolean) + 1 || cells.slice(header.cells.length).some(Boolean)) {
        throw badExperience(line, `has ${cells.length} cells where the header has ${header.cells.length}`)
      }
      yield { line, fields: header.cells.map((heading, index) => [heading, cells[index]]), bytesRead }
    }
  }
}
