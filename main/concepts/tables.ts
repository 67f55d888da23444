import type { Concept } from '../../core/acorn/concept'
import { counted, listed } from '../../core/wording'
import { type Dataset, NEGATIVE, POSITIVE } from '../../core/acorn/dataset'
import { predict, type Prediction } from '../../core/acorn/predict'
import { OaklingError } from '../../core/errors'
import { roleOf } from '../../core/tables/session-rows'
import type { Table, TableColumn } from '../files/read-table'

const MAX_CLASSES = 100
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

/** Each row with a class is an instance, and each other column of numbers a primitive feature. */
export function tableDataset(table: Table, classColumnName: string): Dataset {
  const classColumn = findColumn(table, classColumnName, 'to take the classes from')
  const rows = [...classColumn.texts.keys()].filter((row) => classColumn.texts[row] !== '')
  const classNames = [...new Set(rows.map((row) => classColumn.texts[row]))].sort()
  checkClasses(classNames, classColumn.name)

  const others = table.columns.filter((column) => column !== classColumn)
  const features = others
    .filter(isSensor)
    .flatMap(({ name, unit, numbers }) => (numbers?.some(Number.isFinite) ? [{ name, unit, numbers }] : []))
  if (features.length === 0) {
    const remedy = 'Add columns of sensor readings beside the classes.'
    throw new OaklingError('missing-channel', 'The table has no column of readings to learn from.', remedy)
  }
  const unused = others.map(({ name }) => name).filter((name) => !features.some((feature) => feature.name === name))
  const notes = [...table.notes]
  if (unused.length > 0)
    notes.push(`Left out ${listed(unused)}: clocks, counters, text and empty columns are not learned from.`)
  if (rows.length < table.rowCount)
    notes.push(`Left out ${counted(table.rowCount - rows.length, 'row')} with no class.`)
  return {
    name: classColumn.name,
    recipe: {
      from: 'rows',
      inputs: features.map(({ name, unit }) => ({ name, channel: name, summary: 'value', unit, role: 'sensor' })),
    },
    columns: features.map(({ numbers }) => Float64Array.from(rows, (row) => numbers[row])),
    classNames,
    classOf: Int32Array.from(rows, (row) => classNames.indexOf(classColumn.texts[row])),
    otherwise: negativeClass(classNames),
    notes,
  }
}

/** Takes each row as an instance. Columns are matched by name, and the others are ignored. */
export function predictTable(concept: Concept, table: Table): Prediction {
  return predict(concept, (name) => {
    const { numbers, texts } = findColumn(table, name, 'which the concept needs')
    if (numbers) return numbers
    if (texts.every((text) => text === '')) return new Float64Array(table.rowCount).fill(NaN)
    throw new OaklingError('missing-channel', `The column "${name}" holds text, but the concept needs numbers there.`)
  })
}
