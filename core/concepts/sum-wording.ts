import type { Formula } from '../signals/formula'
import { formulaText, nameText } from '../signals/formula-text'
import type { Concept } from './concept'

/** Weighted sums as a table: a row for each term, and a column for each sum. */
export interface SumTable {
  names: string[]
  /** The last row is the constant. */
  rows: { term: Formula | null; text: string; weights: number[] }[]
}

/** The signed factors of `a * x + b * y - c`. */
function weightsIn(sum: Formula): number[] {
  const factorOf = (part: Formula): number =>
    part.kind === 'binary' ? factorOf(part.left) : part.kind === 'constant' ? part.value : 1
  if (sum.kind !== 'binary' || sum.operator === '*') return [factorOf(sum)]
  return [...weightsIn(sum.left), (sum.operator === '-' ? -1 : 1) * factorOf(sum.right)]
}

/** A typed sensor goes by its name. */
function termText({ formula, sensor }: NonNullable<Concept['usual']>[number]): string {
  const text = formulaText(formula)
  return sensor ? text.replace(formulaText(sensor.formula), () => nameText(sensor.name)) : text
}

export function describeSums({ sensors, usual }: Concept): SumTable | null {
  if (!usual) return null
  const columns = sensors.map(({ formula }) => weightsIn(formula))
  return {
    names: sensors.map(({ name = '' }) => name),
    rows: [...usual, null].map((term, row) => ({
      term: term && term.formula,
      text: term ? termText(term) : 'constant',
      weights: columns.map((weights) => weights[row]),
    })),
  }
}

function tableLines(heads: string[], rows: [numbers: number[], text: string][]): string[] {
  const cells = [heads, ...rows.map(([numbers]) => numbers.map(String))]
  const widths = heads.map((_, column) => Math.max(...cells.map((row) => row[column].length)))
  return cells.map((row, at) =>
    `  ${row.map((cell, column) => cell.padStart(widths[column])).join('  ')}  ${rows[at - 1]?.[1] ?? ''}`.trimEnd(),
  )
}

export function sumLines({ names, rows }: SumTable): string[] {
  const title =
    names.length > 1
      ? 'Each sum adds up these features, with the weights in its column:'
      : 'The sum adds up these features, with these weights:'
  return [
    title,
    ...tableLines(
      names,
      rows.map(({ weights, text }) => [weights, text]),
    ),
  ]
}

export function centreLines({ name, sensors, classes }: Concept): string[] {
  const rows = classes.flatMap((each): [number[], string][] => (each.centre ? [[each.centre, each.name]] : []))
  return [
    `${name} is the class whose centre is nearest:`,
    ...tableLines(
      sensors.map(({ name = '' }) => name),
      rows,
    ),
  ]
}
