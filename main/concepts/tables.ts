import type { Concept } from '../../core/acorn/concept'
import { counted, listed } from '../../core/wording'
import { type Dataset, NEGATIVE, POSITIVE } from '../../core/acorn/dataset'
import { type InputChannel, inputsOf, MAX_WORDS } from '../../core/acorn/instances/inputs'
import { usedRecipe } from '../../core/acorn/instances/runner'
import { Slider } from '../../core/acorn/instances/slider'
import { type ConceptInput, DEFAULT_CHOICES, type Recipe } from '../../core/acorn/recipe'
import { predict, type Prediction } from '../../core/acorn/predict'
import { OaklingError } from '../../core/errors'
import { roleOf } from '../../core/tables/session-rows'
import type { Table, TableColumn } from '../files/read-table'
import { LiveBuffer } from '../sessions/live-buffer'

const MAX_CLASSES = 100
const FEW_WORDS = 3
const TIME_COLUMN = 'time'
/** A "none" may well be a word of its own, so only these stand for a missing one. */
const NO_WORD = new Set(['', '?', 'NA', 'N/A', '#N/A'])
const ROLE_SAMPLE_ROWS = 1000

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

function findColumn(table: Table, name: string, need: string): TableColumn {
  const column = table.columns.find((each) => each.name === name.normalize())
  if (column) return column
  const remedy = `Its columns are ${listed(table.columns.map((each) => each.name))}.`
  throw new OaklingError('missing-channel', `The table has no column "${name}", ${need}.`, remedy)
}

/** As on import, a clock or a counter is no sensor. */
function isSensor(column: TableColumn): boolean {
  const sample = column.texts.slice(0, ROLE_SAMPLE_ROWS).map((text, line) => ({ line, cells: [text] }))
  return roleOf({ ...column, heading: column.name, kind: 'number', thousands: '' }, 0, sample) === 'sensor'
}

/** Nothing for a column that is not learned from. Text is an id where most rows have a word of their own. */
function channelOf(column: TableColumn): InputChannel[] {
  const { name, unit, numbers, texts } = column
  if (numbers) return isSensor(column) && numbers.some(Number.isFinite) ? [{ name, unit, role: 'sensor' }] : []
  const said = texts.filter((text) => !NO_WORD.has(text))
  const words = [...new Set(said)].sort()
  const isId = words.length > Math.min(MAX_WORDS, Math.max(FEW_WORDS, said.length / 2))
  return isId || words.length === 0 ? [] : [{ name, unit, role: 'sensor', words }]
}

/** A column as numbers or, given a word, as 1 where it has that word and 0 where it has another. */
function cellsOf(table: Table, name: string, word?: string): Float64Array {
  const { numbers, texts } = findColumn(table, name, 'which the concept needs')
  if (word !== undefined) return Float64Array.from(texts, (text) => (NO_WORD.has(text) ? NaN : Number(text === word)))
  if (numbers) return numbers
  if (texts.every((text) => NO_WORD.has(text))) return new Float64Array(table.rowCount).fill(NaN)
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
export function tableDataset(table: Table, classColumnName: string): Dataset {
  const classColumn = findColumn(table, classColumnName, 'to take the classes from')
  const rows = [...classColumn.texts.keys()].filter((row) => classColumn.texts[row] !== '')
  const classNames = [...new Set(rows.map((row) => classColumn.texts[row]))].sort()
  checkClasses(classNames, classColumn.name)

  const others = table.columns.filter((column) => column !== classColumn)
  const channels = others.flatMap(channelOf)
  const unused = others.filter(({ name }) => !channels.some((channel) => channel.name === name))
  if (channels.length === 0) {
    const remedy = 'Add columns of sensor readings beside the classes.'
    throw new OaklingError('missing-channel', 'The table has no column of readings to learn from.', remedy)
  }
  const inputs = inputsOf(channels, { ...DEFAULT_CHOICES, kind: 'moments' })
  const notes = [...table.notes]
  if (unused.length > 0) {
    const names = listed(unused.map(({ name }) => name))
    notes.push(`Left out ${names}: clocks, counters, empty columns and text that names each row are not learned from.`)
  }
  if (rows.length < table.rowCount)
    notes.push(`Left out ${counted(table.rowCount - rows.length, 'row')} with no class.`)
  return {
    name: classColumn.name,
    recipe: { from: 'rows', inputs },
    columns: inputs.map((input) => {
      const cells = cellsOf(table, input.channel, input.word)
      return rows.length === table.rowCount ? cells : Float64Array.from(rows, (row) => cells[row])
    }),
    classNames,
    classOf: Int32Array.from(rows, (row) => classNames.indexOf(classColumn.texts[row])),
    otherwise: negativeClass(classNames),
    notes,
  }
}

/** Each row's window, where the table is a session with a `time` column, as `oakling export` writes it. */
function slideOver(table: Table, recipe: Recipe): Float64Array[] {
  const timesS = cellsOf(table, TIME_COLUMN)
  const badRow = timesS.findIndex((timeS, row) => !(timeS >= (timesS[row - 1] ?? -Infinity)))
  if (badRow >= 0) {
    const remedy = 'The concept slides a window, so give every row a time in seconds, in rising order.'
    throw new OaklingError('table-malformed', `Time is missing or runs backwards at row ${badRow + 1}.`, remedy)
  }
  // Words are resolved here, so each input becomes a numeric channel that keeps its own rule for holding.
  const inputs = recipe.inputs.map((input): ConceptInput => {
    const { word, ...rest } = input
    return { ...rest, channel: input.name, role: word === undefined ? input.role : 'actuator' }
  })
  const rows = new LiveBuffer(Infinity)
  rows.append({
    channels: inputs.map(({ channel, unit, role }) => ({ name: channel, kind: 'number', unit, role })),
    columns: recipe.inputs.map(({ channel, word }) => cellsOf(table, channel, word)),
    timesS,
    words: [],
    events: [],
  })
  return new Slider({ ...recipe, inputs }).advance({ signals: rows.signals(), breakRows: [] }, 0, table.rowCount)
    .columns
}

function inputColumns(table: Table, recipe: Recipe): Float64Array[] {
  if (recipe.from !== 'intervals') return recipe.inputs.map(({ channel, word }) => cellsOf(table, channel, word))
  const has = (name: string): boolean => table.columns.some((column) => column.name === name)
  const hasChannels = recipe.inputs.every(({ channel }) => has(channel))
  if (hasChannels && has(TIME_COLUMN)) return slideOver(table, recipe)
  if (hasChannels && !recipe.inputs.every(({ name }) => has(name))) {
    const message = `The concept reads a window of ${recipe.windowS} s, but the table has no column "${TIME_COLUMN}".`
    const remedy = `Add times in seconds, or give one interval a row in ${listed(recipe.inputs.map(({ name }) => name))}.`
    throw new OaklingError('missing-channel', message, remedy)
  }
  return recipe.inputs.map(({ name }) => cellsOf(table, name))
}

/** One class for each row. Columns are matched by name, and the others are ignored. */
export function predictTable(concept: Concept, table: Table): Prediction {
  const recipe = usedRecipe(concept)
  const columns = inputColumns(table, recipe)
  return predict(concept, (name) => columns[recipe.inputs.findIndex((input) => input.name === name)])
}
