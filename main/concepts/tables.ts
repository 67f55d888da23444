import { type Dataset, NEGATIVE, POSITIVE } from '../../core/concepts/dataset'
import { type InputChannel, inputsOf, MAX_WORDS } from '../../core/concepts/instances/inputs'
import { DEFAULT_CHOICES } from '../../core/concepts/recipe'
import { OaklingError } from '../../core/errors'
import { refuseGarbled } from '../../core/tables/delimited/row-filter'
import { NO_LABEL } from '../../core/tables/exported/label-cells'
import { matchColumn } from '../../core/tables/sessions/session-plan'
import { counted, listed } from '../../core/wording'
import type { Table, TableColumn } from '../tables/read-table'

const MAX_CLASSES = 100
const FEW_WORDS = 3

/** Where a table's two classes are one of these pairs, the second is the absence of the first and gets no regions. */
const POLAR_PAIRS = [
  [POSITIVE, NEGATIVE],
  ['yes', 'no'],
  ['true', 'false'],
  ['+', '-'],
]

function negativeClass(classNames: string[]): string | null {
  if (classNames.length !== 2) return null
  const lower = classNames.map((name) => name.toLowerCase())
  const pair = POLAR_PAIRS.find((names) => names.every((name) => lower.includes(name)))
  return pair ? classNames[lower.indexOf(pair[1])] : null
}

export function missingColumn(table: Table, name: string, need: string): OaklingError {
  const remedy = `Its columns are ${listed(table.columns.map((each) => each.name))}.`
  return new OaklingError('missing-channel', `The table has no column "${name}", ${need}.`, remedy)
}

function findColumn(table: Table, name: string, need: string): TableColumn {
  const index = matchColumn(table.columns, name)
  if (index === undefined) throw missingColumn(table, name, need)
  return table.columns[index]
}

/** Nothing for a column that is not learned from. Text is an id where most rows have a word of their own. */
function channelOf({ name, unit, role, numbers, texts }: TableColumn, isChosen: boolean): InputChannel[] {
  if (!isChosen && role !== 'sensor' && role !== 'actuator') return []
  if (numbers) return numbers.some(Number.isFinite) ? [{ name, unit, role: 'sensor' }] : []
  const present = texts.filter((text) => !NO_LABEL.test(text))
  const words = [...new Set(present)].sort()
  const isId = words.length > Math.min(MAX_WORDS, Math.max(FEW_WORDS, present.length / 2))
  return isId || words.length === 0 ? [] : [{ name, unit, role: 'sensor', words }]
}

/** A column as numbers or, given a word, as 1 where it has that word and 0 where it has another. */
export function cellsOf({ name, numbers, texts, fault }: TableColumn, word?: string): Float64Array {
  if (word !== undefined) {
    // A spreadsheet saves true as TRUE.
    const foldsCase = /^(?:true|false)$/i.test(word) && !texts.includes(word)
    const isWord = (text: string): boolean => text === word || (foldsCase && text.toLowerCase() === word.toLowerCase())
    return Float64Array.from(texts, (text) => (NO_LABEL.test(text) ? NaN : Number(isWord(text))))
  }
  if (fault) throw fault
  if (numbers) return numbers
  if (texts.every((text) => NO_LABEL.test(text))) return new Float64Array(texts.length).fill(NaN)
  throw new OaklingError('missing-channel', `The column "${name}" holds text, but the concept needs numbers there.`)
}

function checkClasses(classNames: string[], columnName: string): void {
  if (classNames.length < 2) {
    const found = classNames.length === 0 ? 'is empty' : `holds only ${listed(classNames)}`
    throw new OaklingError(
      'too-few-examples',
      `The column "${columnName}" ${found}.`,
      'Give rows of at least two classes.',
    )
  }
  if (classNames.length > MAX_CLASSES) {
    const message = `The column "${columnName}" has ${counted(classNames.length, 'different value')}; the limit is ${MAX_CLASSES} classes.`
    throw new OaklingError('too-many-classes', message, 'Name the column that holds the classes.')
  }
}

/** Each row with a class is an instance, and each other column of numbers, or word of a text column, a primitive feature. */
export function tableDataset(table: Table, classColumnName: string, chosen?: string[] | null): Dataset {
  const classColumn = findColumn(table, classColumnName, 'to take the classes from')
  const rows = [...classColumn.texts.keys()].filter((row) => !NO_LABEL.test(classColumn.texts[row]))
  const classNames = [...new Set(rows.map((row) => classColumn.texts[row]))].sort()
  checkClasses(classNames, classColumn.name)
  for (const name of classNames) refuseGarbled(name, table.lines[classColumn.texts.indexOf(name)])

  const wanted = chosen?.map((name) => findColumn(table, name, 'to learn from')) ?? table.columns
  const others = table.columns.filter((column) => column !== classColumn && wanted.includes(column))
  const channels = others.flatMap((column) => channelOf(column, Boolean(chosen)))
  const unused = others.filter(({ name }) => !channels.some((channel) => channel.name === name))
  if (channels.length === 0) {
    const remedy = 'Add columns of sensor readings beside the classes.'
    throw new OaklingError('missing-channel', 'The table has no column of readings to learn from.', remedy)
  }
  const inputs = inputsOf(channels, { ...DEFAULT_CHOICES, kind: 'moments' })
  const notes = [...table.notes]
  if (unused.length > 0) {
    const names = listed(unused.map(({ name }) => name))
    notes.push(`Left out ${names}: clocks, counters, empty columns and row identifiers are not used for training.`)
  }
  if (rows.length < table.rowCount)
    notes.push(`Left out ${counted(table.rowCount - rows.length, 'row')} with no class.`)
  return {
    name: classColumn.name,
    recipe: { from: 'rows', inputs },
    columns: inputs.map((input) => {
      const cells = cellsOf(
        others.find(({ name }) => name === input.channel)!,
        input.word,
      )
      return rows.length === table.rowCount ? cells : Float64Array.from(rows, (row) => cells[row])
    }),
    classNames,
    classOf: Int32Array.from(rows, (row) => classNames.indexOf(classColumn.texts[row])),
    otherwise: negativeClass(classNames),
    notes,
  }
}
