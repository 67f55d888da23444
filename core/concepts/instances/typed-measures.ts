import { OaklingError } from '../../errors'
import type { Channel } from '../../signals/channel'
import { type Formula, formulaInputs, input, type Leaf, leavesOf, replaceLeaves } from '../../signals/formula'
import { formulaText } from '../../signals/formula-text'
import { formulaUnit } from '../../signals/formula-unit'
import { measureUnit } from '../measures'
import { SIGNAL_MEASURES, SIGNAL_MEASURE_NAMES } from '../measures/signal'
import type { ConceptInput, Recipe } from '../recipe'
import type { Example } from './examples'
import type { InputChannel } from './inputs'
import { signalInput } from './signal-inputs'
import { shapeAtRate } from './typed-shapes'

type NamedChannel = Pick<Channel, 'name' | 'unit' | 'role'>

export const TYPED_MEASURES = new Map(SIGNAL_MEASURE_NAMES.map((name) => [name, SIGNAL_MEASURES[name].typed]))

export const hasMeasures = (formula: Formula): boolean => leavesOf(formula).some(({ measure }) => measure)

/** Whether every channel of a typed sensor is among these, and holds numbers or words as the sensor expects. */
export function canRead(formula: Formula, channels: readonly Pick<Channel, 'name' | 'kind'>[]): boolean {
  return leavesOf(formula).every((leaf) => {
    const kind = leaf.measure?.word === undefined ? 'number' : 'text'
    return formulaInputs(leaf).every((name) => channels.some((each) => each.name === name && each.kind === kind))
  })
}

/** The input that a typed measure of a channel stands for. A bare channel stands for its mean. */
export function measureInput(channels: readonly NamedChannel[], { name: channel, measure }: Leaf): ConceptInput {
  const signalOf = (wanted: string): NonNullable<ConceptInput['against']> => {
    const { unit = '', role = 'sensor' } = channels.find(({ name }) => name === wanted) ?? {}
    return { channel: wanted, unit, role }
  }
  const { name = 'average', args = [], against, magnitudeWith, word, isChange, part, shape } = measure ?? {}
  const summary = SIGNAL_MEASURE_NAMES.find((each) => each === name)
  if (!summary) throw new OaklingError('bad-formula', `There is no function "${name}".`, 'Type the sensor again.')
  const signal = { ...signalOf(channel), ...(magnitudeWith && { magnitudeWith }), ...(word !== undefined && { word }) }
  const found = signalInput(signal, summary, {
    ...(args.length > 0 && { args }),
    ...(against !== undefined && { against: signalOf(against) }),
    ...(isChange && { isChange }),
    ...(part && { part }),
  })
  if (!shape) return found
  const { name: title } = signalInput(signal, summary, { isChange })
  const stretch = shape.stretchS ? ` from ${shape.stretchS.join(' to ')} s` : ''
  return { ...found, name: `${title} ${shape.source}${stretch}${found.name.slice(title.length)}` }
}

/** A typed sensor over the names that its measures have in a concept. */
export function overMeasureNames(formula: Formula): Formula {
  return replaceLeaves(formula, (leaf) => input(measureInput([], leaf).name))
}

/** A typed shape is treated as a learned one: it is not judged on the label that it was cut from. */
function learnedInput(leaf: Leaf, channels: InputChannel[], rateHz: number, examples: Example[]): ConceptInput {
  const found = measureInput(channels, leaf)
  const { sessionId = '', stretchS } = leaf.measure?.shape ?? {}
  if (!stretchS || !found.args) return found
  const middleS = (stretchS[0] + stretchS[1]) / 2
  const own = examples.find(
    ({ session, startS, endS }) => session.id === sessionId && startS <= middleS && middleS <= endS,
  )
  const origin = { labelId: own?.labelId ?? '', sessionId, startS: stretchS[0] }
  return { ...found, args: shapeAtRate(found.args, rateHz), origin }
}

/** The typed sensors that read only these channels, as formulas over measures. Any that the recipe lacks is added to it. */
export function overMeasures(
  typed: Formula[],
  channels: InputChannel[],
  { inputs, rateHz = 1 }: Recipe,
  examples: Example[],
): Formula[] {
  const kinds = channels.map(({ name, words }) => ({ name, kind: words ? ('text' as const) : ('number' as const) }))
  const readable = typed.filter((formula) => canRead(formula, kinds))
  for (const leaf of readable.flatMap(leavesOf)) {
    const found = learnedInput(leaf, channels, rateHz, examples)
    if (!inputs.some(({ name }) => name === found.name)) inputs.push(found)
  }
  return readable.map(overMeasureNames)
}

/** The same formula with each measure as a plain input, named by its text, and what each of its inputs is. */
export function splitMeasures(formula: Formula): { plain: Formula; leaves: Map<string, Leaf> } {
  return {
    plain: replaceLeaves(formula, (leaf) => input(formulaText(leaf))),
    leaves: new Map(leavesOf(formula).map((leaf) => [formulaText(leaf), leaf])),
  }
}

export function typedSensorUnit(formula: Formula, channels: readonly NamedChannel[]): string {
  const { plain, leaves } = splitMeasures(formula)
  return formulaUnit(plain, (name) => measureUnit(measureInput(channels, leaves.get(name)!)))
}

const toMilliseconds = (timeS: number): number => Number(timeS.toFixed(3))

/**
 * A formula over a concept's inputs as a sensor that can be typed and plotted. It keeps the concept's rate and lag, and the
 * points of its shapes. Null for a concept of summaries, which have no typed form.
 */
export function asTyped(
  formula: Formula,
  recipe: Recipe,
  sessionName: (id: string) => string | undefined,
): Formula | null {
  const { from, inputs, rateHz, lagS, windowS = 0 } = recipe
  if (from === 'intervals') return null
  return replaceLeaves(formula, (leaf) => {
    const {
      channel,
      summary,
      args = [],
      against,
      magnitudeWith,
      word,
      isChange,
      part,
      origin,
    } = inputs.find(({ name }) => name === leaf.name)!
    if (from !== 'windows') return input(channel)
    const { sessionId = '', startS = 0 } = origin ?? {}
    const [fromS, toS] = [startS, startS + args[0] * (args.length - 1)].map(toMilliseconds)
    const shape = {
      source: sessionName(sessionId) ?? 'another session',
      stretchS: [fromS, toS] as [number, number],
      sessionId,
    }
    const view = {
      against: against?.channel,
      magnitudeWith,
      word,
      isChange,
      part,
      ...(summary === 'likeness' && { shape }),
    }
    return {
      kind: 'input',
      name: channel,
      measure: { name: summary, args, windowS: Number(windowS.toPrecision(4)), rateHz, lagS, ...view },
    }
  })
}
