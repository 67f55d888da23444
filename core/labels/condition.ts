import type jsep from 'jsep'
import { OaklingError } from '../errors'
import { ABSENT } from '../signals/channel'
import { evaluateFormula, formulaInputs } from '../signals/formula'
import { formulaFromTree, parseTree } from '../signals/formula-parse'
import { BLOCK_ROWS } from '../signals/pages'
import type { Signals } from '../signals/signals'
import { listed } from '../wording'
import { MAX_MATCHES, type Span } from './label'
import { overlapTest } from './overlaps'

type Columns = (name: string) => Float64Array
/** Given a run of rows, tells for each whether the condition holds. */
type Test = (columnOf: Columns) => (row: number) => boolean

const EXAMPLE = 'Write one such as front < 30 and state == "idle".'
export const COMPARISONS = new Map<string, (left: number, right: number) => boolean>([
  ['<', (left, right): boolean => left < right],
  ['<=', (left, right): boolean => left <= right],
  ['>', (left, right): boolean => left > right],
  ['>=', (left, right): boolean => left >= right],
  ['==', (left, right): boolean => left === right],
  ['!=', (left, right): boolean => left < right || left > right],
])
const SPELLINGS = new Map(Object.entries({ '=': '==', '≤': '<=', '≥': '>=', '≠': '!=', '&&': ' and ', '||': ' or ' }))
const QUOTED_OR_SIGN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[<>=!]+|[≤≥≠]|&&|\|\||\b(?:AND|OR)\b/gsu

function refuse(message: string, remedy = EXAMPLE): never {
  throw new OaklingError('bad-condition', message, remedy)
}

function textOf(tree: jsep.Expression): string | undefined {
  const node = tree as jsep.CoreExpression
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : undefined
}

function wordTest({ operator, left, right }: jsep.BinaryExpression, signals: Signals): Test | undefined {
  const isWords = (side: jsep.Expression): boolean =>
    signals.channels.some(({ name, kind }) => kind === 'text' && name === textOf(side))
  if (!isWords(left) && !isWords(right)) return undefined
  const [name, word] = (isWords(left) ? [left, right] : [right, left]).map(textOf) as [string, string | undefined]
  if (word === undefined || !['==', '!='].includes(operator))
    refuse(`"${name}" is a text channel, so compare it with a word using == or !=.`)
  const words = signals.words(name)
  const code = words.findIndex((each) => each.normalize() === word.normalize())
  if (code < 0) refuse(`"${name}" is never "${word}" here.`, `Its values include ${listed(words.slice(0, 8))}.`)
  return (columnOf) => {
    const codes = columnOf(name)
    return (row) => Number.isFinite(codes[row]) && (codes[row] === code) === (operator === '==')
  }
}

export function conditionTree(typed: string): jsep.Expression {
  const text = typed
    .replace(/^\s*where\s+(?![\s<>=!])/i, '')
    .replace(QUOTED_OR_SIGN, (found) => SPELLINGS.get(found) ?? (/^[AO]/.test(found) ? found.toLowerCase() : found))
  return parseTree(text)
}

/** Refuses all but a comparison, or two parts that are joined by `and` or `or`. */
export function comparisonIn(tree: jsep.Expression): jsep.BinaryExpression {
  const node = tree as jsep.CoreExpression
  if (node.type !== 'BinaryExpression') refuse('A condition compares values, and joins comparisons by "and" or "or".')
  if (node.operator === 'and' || node.operator === 'or') return node
  if (!COMPARISONS.has(node.operator)) refuse('A condition needs one of < <= > >= == and !=.')
  if (COMPARISONS.has(String(node.left.operator))) refuse('Comparisons cannot be chained.', 'Write 10 < a and a < 30.')
  return node
}

function compile(tree: jsep.Expression, signals: Signals): Test {
  const node = comparisonIn(tree)
  if (node.operator === 'and' || node.operator === 'or') {
    const parts = [compile(node.left, signals), compile(node.right, signals)]
    return (columnOf) => {
      const [one, other] = parts.map((part) => part(columnOf))
      return node.operator === 'and'
        ? (row): boolean => one(row) && other(row)
        : (row): boolean => one(row) || other(row)
    }
  }
  const compare = COMPARISONS.get(node.operator)!
  const ofWords = wordTest(node, signals)
  if (ofWords) return ofWords
  const sides = [node.left, node.right].map((side) => formulaFromTree(side, signals.channels))
  const anyInput = sides.flatMap(formulaInputs).at(0) ?? refuse('A comparison must name a channel.')
  return (columnOf) => {
    const [left, right] = sides.map((side) =>
      evaluateFormula(side, formulaInputs(side).length > 0 ? columnOf : (): Float64Array => columnOf(anyInput)),
    )
    return (row) => compare(left[row], right[row])
  }
}

/** A gap or a reboot of one device or, without a name, of all. */
export interface Break extends Span {
  device?: string
}

type BreakTest = (beforeS: number, timeS: number) => boolean

/** Whether a row is the first after a break or, as other devices' rows can be, within one. */
function breakTest(breaks: Break[], device: string): BreakTest {
  const own = breaks.filter((each) => !each.device || each.device === device)
  if (own.length === 0) return () => false
  const crosses = overlapTest(own)
  // A reboot is stamped with the time of the first row after it.
  return (beforeS, timeS) =>
    crosses({ startS: beforeS, endS: timeS + 1e-9 }) &&
    (!crosses({ startS: timeS, endS: timeS + 1e-9 }) ||
      (device !== '' && crosses({ startS: timeS - 2e-9, endS: timeS - 1e-9 })))
}

/**
 * The runs of rows in which a typed condition holds. A row that leaves a channel out has its last value; an invalid
 * reading meets no comparison; and neither runs nor values carry over any of `breaks` of the devices that it reads.
 */
export function findSpans(
  signals: Signals,
  { condition, minDurationS, breaks }: { condition: string; minDurationS: number; breaks: Break[] },
  progress?: (fraction: number) => void,
): Span[] {
  const test = compile(conditionTree(condition), signals)
  const breakTests = new Map<string, BreakTest>()
  const lastValues = new Map<string, number>()
  const spans: Span[] = []
  let run: Span | null = null
  const endRun = (): void => {
    // Times are sums of decimals, so a run of just the least duration may fall short by a rounding error.
    if (run && run.endS - run.startS >= minDurationS - 1e-9 && spans.push(run) > MAX_MATCHES) {
      refuse(`The condition is true in over ${MAX_MATCHES.toLocaleString('en')} places.`, 'Raise the minimum duration.')
    }
    run = null
  }
  const { time } = signals
  for (let fromRow = 0; fromRow < time.rowCount; fromRow += BLOCK_ROWS) {
    const toRow = Math.min(time.rowCount, fromRow + BLOCK_ROWS)
    const timesS = time.slice(fromRow, toRow)
    const beforeS = time.at(Math.max(0, fromRow - 1))
    /** For each device that the condition reads, 1 at the rows that come after one of its breaks, or in one. */
    const broken = new Map<string, Float64Array>()
    const brokenRowsOf = (name: string): Float64Array => {
      const device = signals.channels.find((channel) => channel.name === name)?.device ?? ''
      if (!breakTests.has(device)) breakTests.set(device, breakTest(breaks, device))
      const isBroken = breakTests.get(device)!
      const rows = broken.get(device) ?? timesS.map((timeS, row) => Number(isBroken(timesS[row - 1] ?? beforeS, timeS)))
      broken.set(device, rows)
      return rows
    }
    const columns = new Map<string, Float64Array>()
    const holds = test((name) => {
      if (columns.has(name)) return columns.get(name)!
      let last = lastValues.get(name) ?? ABSENT
      const values = signals.series(name).slice(fromRow, toRow)
      const isAfterBreak = brokenRowsOf(name)
      const column = values.map((value, row) => (last = Number.isNaN(value) && !isAfterBreak[row] ? last : value))
      lastValues.set(name, last)
      columns.set(name, column)
      return column
    })
    const brokenRows = [...broken.values()]
    for (let row = 0; row < timesS.length; row++) {
      if (brokenRows.some((rows) => rows[row])) endRun()
      if (holds(row)) (run ??= { startS: timesS[row], endS: 0 }).endS = timesS[row]
      else endRun()
    }
    progress?.(toRow / time.rowCount)
  }
  endRun()
  return spans
}
