import jsep from 'jsep'
import { binary, depthOf, type Formula, formulaInputs, FUNCTIONS, MAX_FORMULA_DEPTH, OPERATORS, unary } from './formula'
import {
  channelInput,
  fault,
  FormulaError,
  type KnownChannel,
  MAX_FORMULA_LENGTH,
  type Node,
  spanOf,
} from './formula-nodes'
import { calleeOf, measureCall, type MeasureForms } from './measure-parse'

const SYNTAX = `Use + - * /, brackets and ${['min', 'max', ...FUNCTIONS, 'magnitude'].join(', ')}.`
const QUOTED = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gsu
/** What a paper or a word processor has in place of the keyboard's signs. Each is one character for one. */
const PASTED_SIGNS = new Map(Object.entries({ '−': '-', '–': '-', '×': '*', '·': '*', '÷': '/', '“': '"', '”': '"' }))
const QUOTED_OR_PASTED = new RegExp(`${QUOTED.source}|[${[...PASTED_SIGNS.keys()].join('')}\\s]`, 'gsu')

jsep.addIdentifierChar('.')
jsep.addBinaryOp('or', 1)
jsep.addBinaryOp('and', 2)
// jsep keeps no positions, so this hook reads each token through a nested call and notes where it lay.
let isNestedCall = false
jsep.hooks.add('gobble-token', function (this: jsep.HookScope, found) {
  isNestedCall = !isNestedCall
  if (!isNestedCall) return
  const start = this.index
  found.node = this.gobbleToken()
  if (found.node) found.node.start ??= start
  if (found.node) found.node.end ??= this.expr.slice(0, this.index).trimEnd().length
})

function callOf(
  node: jsep.CallExpression,
  convert: (node: jsep.Expression) => Formula,
  measures: MeasureForms,
): Formula {
  const name = calleeOf(node)
  if (name === 'min' || name === 'max') {
    if (node.arguments.length < 2) throw fault(node, `${name} needs two or more values.`, `Write ${name}(a, b).`)
    return node.arguments.map(convert).reduce((left, right) => binary(name, left, right))
  }
  const known = FUNCTIONS.find((each) => each === (name === 'ln' ? 'log' : name))
  const remedy =
    measures.size > 0
      ? `${SYNTAX} The functions of a time window are ${[...measures.keys()].join(', ')}. They also apply to a change, a half or a quarter.`
      : SYNTAX
  if (!known) throw fault(node, name ? `There is no function "${name}".` : 'An operator is missing.', remedy)
  if (node.arguments.length !== 1) throw fault(node, `${name} takes one value.`, `Write ${name}(a).`)
  return unary(known, convert(node.arguments[0]))
}

/** The arithmetic in a syntax tree. A grammar with comparisons hands it their two sides. */
export function formulaFromTree(
  tree: jsep.Expression,
  channels: readonly KnownChannel[],
  measures: MeasureForms = new Map(),
): Formula {
  const node = tree as Node
  const convert = (part: jsep.Expression): Formula => formulaFromTree(part, channels, measures)
  if (node.type === 'Identifier') return channelInput(node, node.name, channels)
  if (node.type === 'CallExpression') return measureCall(node, channels, measures) ?? callOf(node, convert, measures)
  if (node.type === 'Literal') {
    if (typeof node.value !== 'number') return channelInput(node, String(node.value), channels)
    if (!Number.isFinite(node.value)) throw fault(node, `${node.raw} is not a usable number.`, 'Write one such as 2.5.')
    return { kind: 'constant', value: node.value }
  }
  if (node.type === 'UnaryExpression' && '+-'.includes(node.operator)) {
    const operand = convert(node.argument)
    if (node.operator === '+') return operand
    if (operand.kind === 'constant') return { kind: 'constant', value: 0 - operand.value }
    return binary('*', { kind: 'constant', value: -1 }, operand)
  }
  if (node.type === 'BinaryExpression') {
    const operator = OPERATORS.find((each) => each === node.operator)
    if (operator) return binary(operator, convert(node.left), convert(node.right))
    const remedy = ['^', '**'].includes(node.operator) ? 'Write a square as a * a, and a root as sqrt(a).' : SYNTAX
    const [start, end] = [spanOf(node.left as Node)[1], spanOf(node.right as Node)[0]]
    throw new FormulaError(`A formula cannot use ${node.operator}.`, remedy, start, end)
  }
  const extra = node.type === 'Compound' ? (node.body[1] as Node) : undefined
  if (!extra) throw fault(node, 'This is not arithmetic.', SYNTAX)
  throw fault(extra, 'An operator is missing.', 'Put a name with spaces in double quotes, and write decimals as 2.5.')
}

/** The syntax tree of typed text. Nothing in it is ever run. */
export function parseTree(typed: string): jsep.Expression {
  const whole = (message: string, remedy: string): FormulaError => new FormulaError(message, remedy, 0, typed.length)
  if (typed.trim() === '') throw whole('The formula is empty.', 'Type one such as left - right.')
  if (typed.length > MAX_FORMULA_LENGTH) {
    throw whole(`A formula can have at most ${MAX_FORMULA_LENGTH} characters.`, 'Shorten it.')
  }
  const text = typed.replace(QUOTED_OR_PASTED, (found) => (found.length > 1 ? found : (PASTED_SIGNS.get(found) ?? ' ')))
  try {
    return jsep(text)
  } catch (error) {
    const { description = 'The formula cannot be read', index = 0 } = error as { description?: string; index?: number }
    const start = Math.min(index, text.trimEnd().length - 1)
    throw new FormulaError(`${description.replace('Unexpected ""', 'It ends too soon')}.`, SYNTAX, start, start + 1)
  }
}

/** Reads a typed abstract sensor over `channels`, or throws a `FormulaError`. */
export function parseFormula(typed: string, channels: readonly KnownChannel[], measures?: MeasureForms): Formula {
  const formula = formulaFromTree(parseTree(typed), channels, measures)
  if (depthOf(formula) > MAX_FORMULA_DEPTH) {
    const message = `A formula can be at most ${MAX_FORMULA_DEPTH} operations deep.`
    throw new FormulaError(message, 'Shorten it, or bracket a long sum in groups.', 0, typed.length)
  }
  if (formulaInputs(formula).length === 0) {
    throw new FormulaError('The formula reads no channel.', 'Name at least one.', 0, typed.length)
  }
  return formula
}
