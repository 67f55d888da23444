import { OaklingError } from '../../errors'
import type { Random } from '../../random'
import type { Formula } from '../../signals/formula'
import { rowsBetween } from '../../signals/signals'
import { significant, median } from '../../statistics'
import { counted } from '../../wording'
import { type Dataset, NEGATIVE, POSITIVE } from '../dataset'
import type { InstanceChoices, Recipe } from '../recipe'
import { streamFor } from './cells'
import { type Example, placeText, sessionsOf } from './examples'
import { channelMismatch, inputsOf } from './inputs'
import { labelConflicts } from './label-conflicts'
import { MAX_MOMENTS, readSpans, spansOf } from './read-examples'
import { sharedChannels } from './shared-channels'
import { signalInputs } from './signal-inputs'
import { overMeasures } from './typed-measures'
import { shapeInputs, usualStepS, windowTiming } from './window-instances'

const MIN_POSITIVES = 2

/** Why these numbers of examples are not enough to learn from, or null where they are. */
export function shortageOfExamples(name: string, positiveCount: number, negativeCount: number): OaklingError | null {
  if (positiveCount < MIN_POSITIVES) {
    const message = `"${name}" has ${counted(positiveCount, 'positive example')}; learning needs at least ${MIN_POSITIVES}.`
    return new OaklingError('too-few-examples', message, 'Mark more intervals where it happens as positive.')
  }
  if (negativeCount > 0) return null
  const remedy = 'Mark an interval where it does not happen as negative.'
  return new OaklingError('no-negatives', `"${name}" has no negative example.`, remedy)
}

const isClassSet = (examples: Example[]): boolean =>
  examples.some(({ className }) => className !== POSITIVE && className !== NEGATIVE)

function refuseConflicts(name: string, examples: Example[]): void {
  const [conflict] = labelConflicts(
    examples.map(({ session, className, startS, endS }) => ({
      sessionId: session.id,
      polarity: className === POSITIVE ? POSITIVE : NEGATIVE,
      startS,
      endS,
    })),
  )
  if (!conflict) return
  const example = examples.find(
    ({ session, startS }) => session.id === conflict.sessionId && startS === conflict.startS,
  )!
  const message = `A positive and a negative label of "${name}" overlap at ${placeText(example)}.`
  throw new OaklingError('conflicting-labels', message, 'Delete or shorten one of them.')
}

/**
 * Instants and a table's classes speak of single rows, and other labels of intervals. Most labels decide, but not
 * accepted proposals, which only have the shape that the concept gave them.
 */
export function kindOf(
  examples: Example[],
  { kind, windowS, preferCommand }: InstanceChoices,
): InstanceChoices['kind'] {
  if (kind !== 'auto') return kind
  const own = examples.filter(({ wasProposed }) => !wasProposed)
  const moments = own.filter(({ startS, endS, classColumn }) => startS === endS || classColumn !== null)
  if (moments.length > own.length / 2 && windowS === null) return 'moments'
  return preferCommand ? 'command' : 'summaries'
}

export function medianLengthS(name: string, examples: Example[]): number {
  const lengthsS = examples.map(({ startS, endS }) => endS - startS).filter((lengthS) => lengthS > 0)
  if (lengthsS.length > 0) return significant(median(lengthsS), 9)
  const remedy = 'Learn from single moments, or give the window a length.'
  throw new OaklingError(
    'no-window',
    `Every label of "${name}" is an instant, so there is no interval to read.`,
    remedy,
  )
}

/** The instances that a given recipe makes of labels, in the labels' order. */
export function recipeDataset(
  name: string,
  examples: Example[],
  recipe: Recipe,
  onProgress?: (fraction: number) => void,
): Dataset {
  for (const session of sessionsOf(examples)) {
    const mismatch = channelMismatch(recipe, session.signals.channels, `The session "${session.name}"`, 'convertible')
    if (mismatch) throw mismatch
  }
  const { spans, stride } = spansOf(examples, recipe)
  const notes: string[] = []
  if (stride > 1)
    notes.push(`To save time, training used about ${counted(MAX_MOMENTS, 'evenly spaced sample')} from the labels.`)
  const broken = examples.filter(({ session, startS, endS }) => {
    const [fromRow, toRow] = rowsBetween(session.signals, startS, endS)
    return streamFor(session, recipe.inputs).breakRows.some((row) => row > fromRow && row < toRow)
  })
  if (broken.length > 0) {
    notes.push(
      `A gap or a reboot lies within ${counted(broken.length, 'label')}, first at ${placeText(broken[0])}. ` +
        'Shorten such labels to one side of it.',
    )
  }
  const isSet = isClassSet(examples)
  const classNames = isSet ? [...new Set(examples.map(({ className }) => className))].sort() : [POSITIVE, NEGATIVE]
  return {
    name,
    recipe,
    columns: readSpans(spans, recipe, onProgress),
    classNames,
    classOf: Int32Array.from(spans, ({ example }) => classNames.indexOf(example.className)),
    otherwise: isSet ? null : NEGATIVE,
    places: spans.map(({ example: { session, labelId, wasProposed }, startS, endS }) => ({
      sessionId: session.id,
      labelId,
      startS,
      endS,
      ...(wasProposed && { wasProposed }),
    })),
    notes,
  }
}

/** A class column may mark a row that has no reading, but a label that a person drew there is a slip. */
function refuseEmpty({ name, columns, places = [] }: Dataset, examples: Example[]): void {
  const filled = places.filter((_, row) => columns.some((column) => Number.isFinite(column[row])))
  const filledIds = new Set(filled.map(({ labelId }) => labelId))
  const empty = examples.find(({ labelId, classColumn }) => classColumn === null && !filledIds.has(labelId))
  if (!empty) return
  const message = `The label of "${name}" at ${placeText(empty)} contains no reading.`
  throw new OaklingError('empty-label', message, 'Move it or delete it.')
}

export function refuseUnlearnable(name: string, examples: Example[], kind: InstanceChoices['kind']): void {
  if (isClassSet(examples)) return
  const positives = examples.filter(({ className }) => className === POSITIVE)
  const positiveCount =
    kind === 'moments' ? spansOf(positives, { from: kind, inputs: [] }).spans.length : positives.length
  const shortage = shortageOfExamples(name, positiveCount, examples.length - positives.length)
  if (shortage) throw shortage
  refuseConflicts(name, examples)
}

/** Instances of every measure over windows that slide along the labels or, with `isWhole`, over each whole label. */
export function measureDataset(
  name: string,
  examples: Example[],
  chosenChannels: string[] | null,
  {
    windowS,
    lagS,
    stepS,
    isWhole,
    random,
    typed = [],
  }: { windowS: number; lagS?: number; stepS?: number; isWhole: boolean; random?: Random; typed?: Formula[] },
  onProgress?: (fraction: number) => void,
): Dataset {
  refuseUnlearnable(name, examples, isWhole ? 'measures' : 'moments')
  const { channels, notes } = sharedChannels(name, examples, chosenChannels)
  const timing = windowTiming(windowS, stepS ?? usualStepS(examples), lagS)
  const inputs = signalInputs(channels, windowS, timing.rateHz, isWhole)
  const recipe: Recipe = {
    from: 'windows',
    ...timing,
    ...(lagS && { lagS }),
    ...(!isWhole && { isSliding: true }),
    inputs,
  }
  if (random) inputs.push(...shapeInputs(spansOf(examples, recipe).spans, channels, recipe, random))
  const typedSensors = overMeasures(typed, channels, recipe, examples)
  const dataset = recipeDataset(name, examples, recipe, onProgress)
  refuseEmpty(dataset, examples)
  return { ...dataset, typedSensors, notes: [...notes, ...dataset.notes] }
}

/** Checks that labels can be learned from, and makes their instances as chosen. */
export function labelDataset(name: string, examples: Example[], choices: InstanceChoices): Dataset {
  const kind = kindOf(examples, choices)
  refuseUnlearnable(name, examples, kind)
  const { channels, notes } = sharedChannels(name, examples, choices.channels)
  const hasActuator = channels.some(({ role, words }) => role === 'actuator' && !words)
  if (choices.kind === 'command' && !hasActuator) {
    const remedy = 'Include a motor among the channels, or make one an actuator under Channels in its session.'
    throw new OaklingError('no-actuator', `A command needs an actuator, and "${name}" has none to learn from.`, remedy)
  }
  const inputs = inputsOf(channels, { ...choices, kind })
  const rateHz = significant(1 / usualStepS(examples), 4)
  const recipe: Recipe =
    kind === 'moments'
      ? { from: 'moments', inputs }
      : {
          from: 'intervals',
          windowS: choices.windowS ?? medianLengthS(name, examples),
          ...(rateHz < Infinity && { rateHz }),
          inputs,
        }
  const dataset = recipeDataset(name, examples, recipe)
  refuseEmpty(dataset, examples)
  return { ...dataset, isCommand: kind === 'command' && hasActuator, notes: [...notes, ...dataset.notes] }
}
