import { guardText, plainNumber, readNumber, readsBothWays, thousandsMarkOf, unguardText } from '../tables/cells'
import { quote, TableNotes } from '../tables/notes'
import type { TableRow } from '../tables/plan'
import { refuseUndecodable } from '../tables/row-filter'
import type { TimeUnit } from '../tables/time-plan'
import { badLabel, headingKey, readClockTime, readPolarity } from './file-label'
import type { ExportedLabel, FileLabel, FileTime, LabelFile } from './file-label'

const UNIT = '(?:time|timestamp)?(?:in)?(|s|secs?|seconds|ms|millis|milliseconds|[uµμ]s|ns|min|minutes|h|hours|h*mmss)'
const timeHeading = (words: string): RegExp => new RegExp(`^(?:t|time)?(?:${words})${UNIT}$`)

/** Where a role has several patterns, the first that fits a column wins. */
const HEADINGS = {
  start: [timeHeading('start|begin|onset|from')],
  end: [timeHeading('end|stop|offset|to|finish')],
  duration: [timeHeading('duration')],
  name: [/^(?:label|labelname|behaviou?r)$/, /^(?:name|class|event|activity|annotation|category|tag|text|title)$/],
  polarity: [/^polarity$/],
  note: [/^(?:notes?|comments?|commentstart)$/],
  classSet: [/^classset$/],
  sessionName: [/^(?:session|sessionname|observationid)$/],
  sessionId: [/^sessionid$/],
}
type Role = keyof typeof HEADINGS

const UNIT_STARTS: [RegExp, TimeUnit][] = [
  [/^(?:ms|milli)/, 'ms'],
  [/^[uµμ]s/, 'us'],
  [/^ns/, 'ns'],
  [/^min/, 'min'],
  [/^(?:h|hours)$/, 'h'],
]

export interface LabelLayout {
  /** Null for Audacity's layout: start, end and text. */
  header: TableRow | null
  columns: Map<Role, { index: number; unit: TimeUnit }>
}

const filled = ({ cells }: TableRow): string[] => cells.filter(Boolean)
const isTime = (cell = ''): boolean => plainNumber(cell, '') !== undefined || readClockTime(cell) !== undefined

export function findHeader(rows: TableRow[]): LabelLayout | undefined {
  for (const header of rows) {
    const keys = header.cells.map(headingKey)
    const columns: LabelLayout['columns'] = new Map()
    for (const [role, patterns] of Object.entries(HEADINGS) as [Role, RegExp[]][]) {
      const pattern = patterns.find((each) => keys.some((key) => each.test(key)))
      if (!pattern) continue
      const index = keys.findIndex((key) => pattern.test(key))
      const word = pattern.exec(keys[index])![1] ?? ''
      columns.set(role, { index, unit: UNIT_STARTS.find(([start]) => start.test(word))?.[1] ?? 's' })
    }
    if (columns.has('start') && columns.has('name') && (columns.has('end') || columns.has('duration'))) {
      return { header, columns }
    }
  }
  return undefined
}

/** With `isStrict`, a log of a time, a reading and a word is unlikely to pass. */
export function findBareLayout(rows: TableRow[], isStrict: boolean): LabelLayout | undefined {
  const lines = rows.map(filled).filter((cells) => cells.length > 1 && cells[0] !== '\\')
  const timed = lines.filter(([start, end]) => isTime(start) && isTime(end))
  if (timed.length <= lines.length / 2 || timed.some((cells) => cells.length > 3)) return undefined
  const looksLikeLabel = ([start, end, name]: string[]): boolean =>
    !isTime(name) && !(readNumber(end, '')! < readNumber(start, '')!)
  const isLikely = timed.length === lines.length && timed.every(looksLikeLabel) && timed.some((cells) => cells[2])
  if (isStrict && !isLikely) return undefined
  const roles: Role[] = ['start', 'end', 'name']
  return { header: null, columns: new Map(roles.map((role, index) => [role, { index, unit: 's' }])) }
}

export function readLabelTable(allRows: TableRow[], { header, columns }: LabelLayout, delimiter: string): LabelFile {
  const notes = new TableNotes()
  const headerText = header?.cells.join('\n')
  const rows = allRows
    .filter((row) => row.line > (header?.line ?? 0) && row.cells.join('\n') !== headerText)
    // Audacity puts a label's frequencies on a line that starts with a backslash.
    .filter((row) => row.cut || (filled(row).length > 0 && row.cells[0] !== '\\'))
    .map((row) => (header ? row : { ...row, cells: filled(row) }))
  const cell = (row: TableRow, role: Role): string => unguardText(row.cells[columns.get(role)?.index ?? -1] ?? '')
  const endRole = columns.has('end') ? 'end' : 'duration'
  const thousands = thousandsMarkOf(rows.flatMap((row) => [cell(row, 'start'), cell(row, endRole)]))

  function timeAt(row: TableRow, role: Role): FileTime | undefined {
    const written = cell(row, role)
    const { unit } = columns.get(role)!
    const mayBeGrouped = unit !== 's' || (delimiter === ',' && written.includes(','))
    if (!thousands && mayBeGrouped && readsBothWays(written)) {
      const cause = `has the time ${quote(written)}, whose mark may be for decimals or for thousands`
      throw badLabel(`Line ${row.line}`, cause, 'Save the times without thousands marks, and with a decimal point.')
    }
    const value = readNumber(written, thousands)
    if (Number.isNaN(value)) return undefined
    const time = Number.isFinite(value) ? { written, value: value!, unit } : readClockTime(written)
    if (!time) throw badLabel(`Line ${row.line}`, `has ${quote(written)} as its ${role}, which is no time`)
    return time
  }

  const labels: FileLabel[] = []
  for (const row of rows) {
    const place = `Line ${row.line}`
    refuseUndecodable(row)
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
    const name = cell(row, 'name').normalize().replaceAll('\u00a0', ' ')
    if (!start) {
      notes.add('no-start', () => `${place} has no start, and is skipped`)
      continue
    }
    if (!name) notes.add('no-name', () => `${place} has no name, and is called "Unnamed"`)
    const given = timeAt(row, endRole)
    if (!given) notes.add('no-end', () => `${place} has no ${endRole}, and becomes an instant`)
    labels.push({
      place,
      name: name || 'Unnamed',
      polarity: readPolarity(cell(row, 'polarity'), place),
      note: cell(row, 'note'),
      classSet: cell(row, 'classSet') || null,
      sessionName: cell(row, 'sessionName'),
      sessionId: cell(row, 'sessionId'),
      start,
      end: !given ? start : endRole === 'end' ? given : after(start, given, place),
    })
  }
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
