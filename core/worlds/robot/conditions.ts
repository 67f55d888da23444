import type jsep from 'jsep'
import { OaklingError } from '../../errors'
import { COMPARISONS, comparisonIn, conditionTree } from '../../labels/condition'
import { binary, type Formula, formulaInputs, formulaValue } from '../../signals/formula'
import type { KnownChannel } from '../../signals/formula-nodes'
import { formulaFromTree } from '../../signals/formula-parse'
import { formulaText } from '../../signals/formula-text'
import { parseTerm } from '../../words/terms'

export interface Comparison {
  sign: string
  left: Formula
  right: Formula
}

/** A typed fact, such as `sonar_front < 80`. Its text is its name. */
export type Condition = Comparison | { join: 'and' | 'or'; parts: Condition[] }

/** Beyond this many cases, which conditions can hold together is not worked out. */
const MAX_CASES = 20_000

export const isLikeCondition = (typed: string): boolean => /[<>=≤≥≠]/.test(typed)

function fromTree(tree: jsep.Expression, channels: readonly KnownChannel[]): Condition {
  const { operator, left, right } = comparisonIn(tree)
  if (operator === 'and' || operator === 'or')
    return { join: operator, parts: [left, right].map((part) => fromTree(part, channels)) }
  const comparison = { sign: operator, left: formulaFromTree(left, channels), right: formulaFromTree(right, channels) }
  if (channelsOf(comparison).length > 0) return comparison
  throw new OaklingError('bad-condition', 'A comparison must name a channel.', 'Write one such as sonar_front < 80.')
}

function namesIn(part: unknown): string[] {
  if (typeof part !== 'object' || part === null) return []
  const node = part as jsep.CoreExpression
  if (node.type === 'Identifier') return [node.name]
  return node.type === 'Literal' ? [String(node.value)] : Object.values(part).flatMap(namesIn)
}

/** Without `channels`, any name is taken for one. */
export function parseCondition(text: string, channels?: readonly KnownChannel[]): Condition {
  const tree = conditionTree(text)
  return fromTree(tree, channels ?? namesIn(tree).map((name) => ({ name, kind: 'number' })))
}

function textOf(condition: Condition, within?: 'and' | 'or'): string {
  if ('sign' in condition) return `${formulaText(condition.left)} ${condition.sign} ${formulaText(condition.right)}`
  const text = condition.parts.map((part) => textOf(part, condition.join)).join(` ${condition.join} `)
  return within === 'and' && condition.join === 'or' ? `(${text})` : text
}

/** The one spelling of what a person typed. Throws why it is no condition over these channels, or can never be true. */
export function conditionName(typed: string, channels?: readonly KnownChannel[]): string {
  const condition = parseCondition(typed, channels)
  const text = textOf(condition)
  if (truthCases([condition])?.every(([holds]) => !holds))
    throw new OaklingError('bad-condition', `“${text}” can never be true.`, 'Check its signs and numbers.')
  // Memory would read `a < min(b, c)` as a relation between b and c.
  return parseTerm(text).args.length > 0 ? `(${text})` : text
}

function comparisonsOf(condition: Condition): Comparison[] {
  return 'sign' in condition ? [condition] : condition.parts.flatMap(comparisonsOf)
}

export function channelsOf(condition: Condition): string[] {
  return [...new Set(comparisonsOf(condition).flatMap(({ left, right }) => [left, right].flatMap(formulaInputs)))]
}

function judge(condition: Condition, sidesOf: (comparison: Comparison) => [number, number]): boolean {
  if ('sign' in condition) return COMPARISONS.get(condition.sign)!(...sidesOf(condition))
  return condition.parts[condition.join === 'and' ? 'every' : 'some']((part) => judge(part, sidesOf))
}

/** A missing reading meets no comparison. */
export function conditionHolds(condition: Condition, readings: ReadonlyMap<string, number>): boolean {
  return judge(condition, ({ left, right }) => [formulaValue(left, readings), formulaValue(right, readings)])
}

/** A comparison as that of one quantity with a number. */
function thresholdOf({ left, right }: Comparison): { quantity: string; value: number } {
  if (right.kind === 'constant') return { quantity: formulaText(left), value: right.value }
  if (left.kind === 'constant') return { quantity: formulaText(right), value: left.value }
  return { quantity: formulaText(binary('-', left, right)), value: 0 }
}

/**
 * Each way in which the conditions can hold and fail together. Different formulas count as independent, so no way that
 * can occur is left out. Undefined where there are too many.
 */
export function truthCases(conditions: Condition[]): boolean[][] | undefined {
  const thresholds = new Map(conditions.flatMap(comparisonsOf).map((each) => [each, thresholdOf(each)]))
  let cases = [new Map<string, number>()]
  for (const quantity of new Set([...thresholds.values()].map((each) => each.quantity))) {
    const own = [...thresholds.values()].filter((each) => each.quantity === quantity).map(({ value }) => value)
    const marks = [...new Set(own)].sort((one, other) => one - other)
    const samples = [NaN, -Infinity, ...marks.flatMap((mark, at) => [mark, (mark + (marks[at + 1] ?? Infinity)) / 2])]
    if (cases.length * samples.length > MAX_CASES) return undefined
    cases = cases.flatMap((values) => samples.map((sample) => new Map(values).set(quantity, sample)))
  }
  const truths = cases.map((values) =>
    conditions.map((condition) =>
      judge(condition, (comparison) => {
        const { quantity, value } = thresholds.get(comparison)!
        return comparison.left.kind === 'constant' ? [value, values.get(quantity)!] : [values.get(quantity)!, value]
      }),
    ),
  )
  return [...new Map(truths.map((each) => [each.join(), each])).values()]
}
