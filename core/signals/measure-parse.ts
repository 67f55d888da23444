import type jsep from 'jsep'
import { counted, listed } from '../wording'
import { binary, type Formula, input, type TypedMeasure, unary } from './formula'
import { channelInput, fault, type KnownChannel, type Node } from './formula-nodes'
import { PARTS } from './measure-call'

/** What is typed between a measure's signal and its window's length: a second channel, a shape, or rising numbers. */
export interface MeasureForm {
  comparesTwo?: boolean
  takesShape?: boolean
  /** As an example, such as `[8, 12]`. */
  args?: number[]
  greatestArg?: number
}
export type MeasureForms = ReadonlyMap<string, MeasureForm>

type Channels = readonly KnownChannel[]
type Signal = { channel: string } & Pick<TypedMeasure, 'magnitudeWith' | 'word' | 'isChange' | 'part'>

const LONGEST_MEASURED_S = 60
const WINDOW_HINT = "The last number is the window's length in seconds."

/** The function that a node calls, in lower case, or else nothing. */
export function calleeOf(node: Node): string {
  return node.type === 'CallExpression' && node.callee.type === 'Identifier'
    ? String(node.callee.name).toLowerCase()
    : ''
}

function nameIn(node: Node | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined
}

/** NaN where the node is no number. */
function numberIn(node: Node | undefined): number {
  if (node?.type === 'UnaryExpression' && node.operator === '-') return -numberIn(node.argument as Node)
  return node?.type === 'Literal' && Number.isFinite(node.value) ? (node.value as number) : NaN
}

function channelIn(node: Node | undefined, channels: Channels): string | undefined {
  const name = nameIn(node)
  return name === undefined ? undefined : channelInput(node!, name, channels).name
}

function axesOf(call: jsep.CallExpression, channels: Channels): string[] {
  const axes = (call.arguments as Node[]).map((node) => channelIn(node, channels))
  if ([2, 3].includes(axes.length) && axes.every((axis) => axis !== undefined)) return axes
  throw fault(call, 'magnitude takes two or three channels.', 'Write it as magnitude(ax, ay, az).')
}

function wordOf(call: jsep.CallExpression, channels: Channels): Signal {
  const [channel, word] = (call.arguments as Node[]).map(nameIn)
  const texts = [...new Set(channels.filter(({ kind }) => kind === 'text').map(({ name }) => name))]
  if (call.arguments.length === 2 && word !== undefined && texts.includes(channel!)) return { channel: channel!, word }
  const choices = texts.length > 0 ? ` Those channels are ${listed(texts)}.` : ''
  throw fault(call, 'word takes a channel that holds words, and a word.', `Write it as word(state, "idle").${choices}`)
}

/** What a measure can be taken of. Undefined for anything else, such as arithmetic. */
function signalIn(node: Node | undefined, channels: Channels): Signal | undefined {
  if (node?.type !== 'CallExpression') {
    const channel = channelIn(node, channels)
    return channel === undefined ? undefined : { channel }
  }
  const [name, operands] = [calleeOf(node), node.arguments as Node[]]
  if (name === 'word') return wordOf(node, channels)
  if (name === 'magnitude') {
    const [channel, ...magnitudeWith] = axesOf(node, channels)
    return { channel, magnitudeWith }
  }
  const count = PARTS.get(name)
  if (name !== 'change' && !count) return undefined
  const inner = signalIn(operands[0], channels)
  if (!count) {
    if (inner && !inner.isChange && operands.length === 1) return { ...inner, isChange: true }
    throw fault(node, 'change takes one channel or magnitude.', 'Write it as change(a).')
  }
  const place = numberIn(operands[1])
  if (inner && !inner.part && operands.length === 2 && Number.isInteger(place) && place >= 1 && place <= count) {
    return { ...inner, part: [(place - 1) / count, place / count] }
  }
  throw fault(
    node,
    `${name} takes a channel and a number from 1 to ${count}.`,
    `Write it as average(${name}(a, 1), 2).`,
  )
}

function usageOf(name: string, { comparesTwo, takesShape, args = [] }: MeasureForm): [takes: string, remedy: string] {
  if (takesShape) {
    return [
      'a channel, then a label name or a session with a start and an end in seconds, then a number',
      `Write it as ${name}(a, "wave", 2) or ${name}(a, "Run 3", 41, 42.5, 2). ${WINDOW_HINT}`,
    ]
  }
  return [
    `${comparesTwo ? 'two channels' : 'a channel'} and ${counted(args.length + 1, 'number')}`,
    `Write it as ${name}(${[comparesTwo ? 'a, b' : 'a', ...args, 2].join(', ')}). ${WINDOW_HINT}`,
  ]
}

function measureOf(call: jsep.CallExpression, form: MeasureForm, channels: Channels): Formula {
  const { comparesTwo, takesShape, args = [], greatestArg = Infinity } = form
  const [name, [first, ...rest]] = [calleeOf(call), call.arguments as Node[]]
  const [takes, remedy] = usageOf(name, form)
  const signal = comparesTwo && nameIn(first) === undefined ? undefined : signalIn(first, channels)
  const second = comparesTwo ? channelIn(rest.shift(), channels) : takesShape ? nameIn(rest.shift()) : ''
  const numbers = rest.map(numberIn)
  const counts = takesShape ? [1, 3] : [args.length + 1]
  if (!signal || second === undefined || !counts.includes(numbers.length) || numbers.some(Number.isNaN)) {
    throw fault(call, `${name} takes ${takes}.`, remedy)
  }
  const windowS = numbers.pop()!
  if (!(windowS > 0 && windowS <= LONGEST_MEASURED_S)) {
    throw fault(call, `A window must be longer than 0 s, and at most ${LONGEST_MEASURED_S} s.`, remedy)
  }
  if (numbers.some((value, at) => value < 0 || value > greatestArg || value <= numbers[at - 1])) {
    throw fault(call, `${name} cannot be taken at ${numbers.join(' to ')}.`, remedy)
  }
  const { channel, ...view } = signal
  const measure: TypedMeasure = { name, args: takesShape ? [] : numbers, windowS, ...view }
  if (comparesTwo) measure.against = second
  if (takesShape) measure.shape = { source: second, ...(numbers.length > 0 && { stretchS: [numbers[0], numbers[1]] }) }
  return { kind: 'input', name: channel, measure }
}

/** The call of a measure, or of a signal by itself. Undefined for any other. With no `measures`, only a magnitude is known. */
export function measureCall(
  call: jsep.CallExpression,
  channels: Channels,
  measures: MeasureForms,
): Formula | undefined {
  const name = calleeOf(call)
  const form = measures.get(name)
  if (form) return measureOf(call, form, channels)
  if (name === 'magnitude') {
    const squares = axesOf(call, channels).map((axis) => binary('*', input(axis), input(axis)))
    return unary(
      'sqrt',
      squares.reduce((sum, square) => binary('+', sum, square)),
    )
  }
  const signal = measures.size > 0 ? signalIn(call, channels) : undefined
  if (!signal) return undefined
  const { channel, ...view } = signal
  if (!view.part && view.word === undefined) {
    return { kind: 'input', name: channel, measure: { name: 'average', args: [], windowS: 0, ...view } }
  }
  const example = view.part ? 'half(a, 1)' : 'word(state, "idle")'
  throw fault(
    call,
    'This can be used only inside a function of a time window.',
    `Write it as in average(${example}, 2). ${WINDOW_HINT}`,
  )
}
