import { guardText, readNumber, readsBothWays, thousandsMarkOf, unguardText } from '../../tables/cells'
import { refuseUndecodable } from '../../tables/delimited/row-filter'
import { quote, TableNotes } from '../../tables/notes'
import type { TableRow } from '../../tables/plan'
import { STRAY } from '../../wire/lines/forms/line-text'
import {
  badLabel,
  headingKey,
  readClockTime,
  readPolarity,
  type ExportedLabel,
  type FileLabel,
  type FileTime,
  type LabelFile,
} from './file-label'
import { EDGE, filled, FRAME_TIME, isTime, type LabelLayout, type Role } from './label-layout'

/** The rows that should each hold a label, with their cells in the layout's places. */
function bodyOf(rows: TableRow[], { header, tiers }: LabelLayout): TableRow[] {
  const headerText = header?.cells.join('\n')
  const body = rows
    .filter((row) => row.line > (header?.line ?? 0) && row.cells.join('\n') !== headerText)
    // Audacity puts a label's frequencies on a line that starts with a backslash.
    .filter((row) => row.cut || (filled(row).length > 0 && row.cells[0] !== '\\'))
  if (header || tiers) return body
  return body.map((row) => {
    const cells = filled(row)
    return { ...row, cells: cells.length > 3 ? [cells[0], cells[1], cells.slice(2).join(' ')] : cells }
  })
}

/** BORIS's events have their observation's name above the header. */
function titleOf(rows: TableRow[], { header }: LabelLayout): string {
  const above = rows.filter(({ line }) => line < (header?.line ?? 0))
  return above.find(({ cells }) => headingKey(cells[0] ?? '') === 'observationid')?.cells[1] ?? ''
}

/** Where the file `isUtf8`, a replacement character is its own text, and stands for no byte. */
export function readLabelTable(
  allRows: TableRow[],
  layout: LabelLayout,
  delimiter: string,
  isUtf8: boolean,
): LabelFile {
  const { header, columns, tiers = [columns.get('name')!.index] } = layout
  const notes = new TableNotes()
  const rows = bodyOf(allRows, layout)
  const title = titleOf(allRows, layout)
  const cell = (row: TableRow, role: Role): string => unguardText(row.cells[columns.get(role)?.index ?? -1] ?? '')
  const endRole = columns.has('edge') ? 'start' : columns.has('end') ? 'end' : 'duration'
  const thousands = thousandsMarkOf(rows.flatMap((row) => [cell(row, 'start'), cell(row, endRole)]))
  const hasSubjects = new Set(rows.map((row) => cell(row, 'subject')).filter(Boolean)).size > 1
  const modifiers = header?.cells.flatMap((heading, index) => (/^modifier/i.test(heading) ? [index] : [])) ?? []

  function timeAt(row: TableRow, role: Role): FileTime | undefined {
    const written = cell(row, role)
    const { unit } = columns.get(role)!
    if (FRAME_TIME.test(written)) {
      const remedy = 'Export the times in seconds or as hh:mm:ss.ms, which need no frame rate.'
      throw badLabel(`Line ${row.line}`, `has the time ${quote(written)}, which counts video frames`, remedy)
    }
    const mayBeGrouped = unit !== 's' || (delimiter === ',' && written.includes(','))
    if (!thousands && mayBeGrouped && readsBothWays(written)) {
      const cause = `has the time ${quote(written)}, whose comma or point could be a decimal mark or a thousands separator`
      throw badLabel(`Line ${row.line}`, cause, 'Save the times without thousands marks, and with a decimal point.')
    }
    const value = readNumber(written, thousands)
    if (Number.isNaN(value)) return undefined
    const time = Number.isFinite(value) ? { written, value: value!, unit } : readClockTime(written)
    if (!time) throw badLabel(`Line ${row.line}`, `has ${quote(written)} as its ${role}, which is not a time`)
    return time
  }

  /** A row has a name in each tier that is annotated there. With it comes whose label it is, where that varies. */
  function namesAt(row: TableRow): { name: string; subject: string }[] {
    const subject = hasSubjects ? cell(row, 'subject') : ''
    const names = tiers.map((index) => ({
      name: unguardText(row.cells[index] ?? '').normalize(),
      subject: tiers.length > 1 ? header!.cells[index] : subject,
    }))
    if (names.some(({ name }) => name)) return names.filter(({ name }) => name)
    const name = (layout.tiers && cell(row, 'subject')) || 'Unnamed'
    notes.add('no-name', () => `Line ${row.line} has no name, and is called ${quote(name)}`)
    return [{ name, subject }]
  }

  if (!header && columns.get('start')!.unit === 'ms')
    notes.add('unit', () => 'The times are whole numbers, so they are read as ELAN writes them, in milliseconds')
  const labels: FileLabel[] = []
  const begun = new Map<string, FileLabel[]>()

  /** Pairs a STOP with the START of the same behaviour, subject and modifiers. */
  function addEdge(row: TableRow, label: FileLabel): void {
    const edge = cell(row, 'edge').toLowerCase()
    if (!EDGE.test(edge)) throw badLabel(label.place, `has ${quote(edge)} where START, STOP or POINT belongs`)
    const key = [label.sessionName, label.name, cell(row, 'subject'), ...modifiers.map((at) => row.cells[at])].join(
      '\n',
    )
    if (!begun.has(key)) begun.set(key, [])
    if (edge === 'start') begun.get(key)!.push(label)
    if (edge !== 'stop') return void labels.push(label)
    const started = begun.get(key)!.pop()
    if (!started) return notes.add('no-start', () => `${label.place} has no start, and is skipped`)
    started.end = label.start
    if (!started.note.includes(cell(row, 'note'))) started.note = `${started.note}\n${cell(row, 'note')}`.trim()
  }

  for (const row of rows) {
    const place = `Line ${row.line}`
    if (!isUtf8 && row.cells.some((text) => text.includes(STRAY))) {
      refuseUndecodable({ line: row.line, cells: [...tiers.map((at) => row.cells[at] ?? ''), cell(row, 'classSet')] })
      notes.add('stray', () => `${place} has a byte that is not UTF-8, which shows as ${STRAY}`)
    }
    if (row.cut) throw badLabel(place, 'is cut short inside a quote')
    if (filled(row).length === 1 && !isTime(filled(row)[0])) {
      notes.add('remark', () => `${place} holds no label, and is skipped`)
      continue
    }
    const neededCells = Math.max(columns.get('start')!.index, columns.get(endRole)!.index) + 1
    if (row.cells.length < neededCells) throw badLabel(place, 'is cut short')
    if (header && row.cells.slice(header.cells.length).some(Boolean)) {
      throw badLabel(place, 'has more cells than the header', 'Put quotes around a cell that holds the separator.')
    }
    const start = timeAt(row, 'start')
    if (!start) {
      notes.add('no-start', () => `${place} has no start, and is skipped`)
      continue
    }
    const given = timeAt(row, endRole)
    if (!given) notes.add('no-end', () => `${place} has no ${endRole}, and becomes an instant`)
    for (const { name, subject } of namesAt(row)) {
      const label: FileLabel = {
        place,
        name: name.replaceAll('\u00a0', ' '),
        polarity: readPolarity(cell(row, 'polarity'), place),
        note: [subject, cell(row, 'note')].filter(Boolean).join(': '),
        classSet: cell(row, 'classSet') || null,
        author: cell(row, 'author'),
        sessionName: cell(row, 'sessionName') || title,
        sessionId: cell(row, 'sessionId'),
        start,
        end: !given ? start : endRole === 'duration' ? after(start, given, place) : given,
      }
      if (columns.has('edge')) addEdge(row, label)
      else labels.push(label)
    }
  }
  for (const { place } of [...begun.values()].flat())
    notes.add('no-end', () => `${place} has no STOP, and becomes an instant`)
  return { format: 'table', labels, notes: notes.list().map((note) => note.text) }
}

function after(start: FileTime, duration: FileTime, place: string): FileTime {
  if ('date' in start || 'date' in duration || start.unit !== duration.unit) {
    throw badLabel(place, 'has a start and a duration in different units', 'Add a column of ends.')
  }
  return { ...start, written: `+${duration.written}`, value: start.value + duration.value }
}

/** With the header first. */
export function labelTableRows(labels: ExportedLabel[]): (string | number)[][] {
  return [
    ['session', 'start_s', 'end_s', 'name', 'polarity', 'note', 'class_set', 'author', 'session_id'],
    ...labels.map(({ sessionName, startS, endS, name, polarity, note, classSet, author, sessionId }) =>
      [sessionName, startS, endS, name, polarity, note, classSet ?? '', author, sessionId].map((cell) =>
        typeof cell === 'string' ? guardText(cell) : cell,
      ),
    ),
  ]
}
