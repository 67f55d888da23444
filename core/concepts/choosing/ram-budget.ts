import { OaklingError } from '../../errors'
import { formulaInputs } from '../../signals/formula'
import { least } from '../../statistics'
import { counted } from '../../wording'
import type { Concept } from '../concept'
import type { Dataset } from '../dataset'
import { ramBytesOf, shapeOf, streamBytes, sumBytes } from '../export/ram'
import { sharedChannels } from '../instances/shared-channels'
import { signalInput } from '../instances/signal-inputs'
import { windowTiming } from '../instances/window-instances'
import { learnConcept } from '../learn'
import type { ConceptInput } from '../recipe'
import type { LearnSettings } from '../settings'
import type { LabelTask } from './label-task'

/** A window of fewer samples has too little to measure. */
const LEAST_SAMPLES = 8
/** When a rate is chosen, room is left for one measure in every so many bytes of the budget. */
const BUDGET_BYTES_A_MEASURE = 40

export interface WindowChoice {
  windowS: number
  lagS?: number
  /** The time from one sample to the next. */
  stepS: number
}

/** The windows to try. Within a budget, each length has the highest rates at which all, three or one channel fit. */
export function windowsWithin(own: WindowChoice, { name, examples, choices, settings }: LabelTask): WindowChoice[] {
  const { ramBytes, measures } = settings
  if (!ramBytes) return [own]
  const { windowS } = own
  const channelCount = sharedChannels(name, examples, choices.channels).channels.length
  const classCount = new Set(examples.map(({ className }) => className)).size
  const ownCount = Math.round(windowS * windowTiming(windowS, own.stepS).rateHz)
  const measureCount = Math.min(measures, Math.ceil(ramBytes / BUDGET_BYTES_A_MEASURE))
  const sampleCounts = [channelCount, Math.min(3, channelCount), 1].map((count) => {
    const inputs = Array.from({ length: Math.max(count, measureCount) }, (_, at) =>
      signalInput({ channel: String(at % count), unit: '', role: 'sensor' }, 'average'),
    )
    const [one, two] = [1, 2].map((rateHz) => sumBytes({ from: 'windows', windowS: 1, rateHz, inputs }, classCount))
    return Math.min(ownCount, 1 + Math.floor((ramBytes - one) / (two - one)))
  })
  return [...new Set(sampleCounts)]
    .filter((count) => count >= Math.min(ownCount, LEAST_SAMPLES))
    .map((count) => (count === ownCount ? own : { ...own, stepS: windowS / count }))
}

function withInputs(dataset: Dataset, inputs: ConceptInput[]): Dataset {
  const places = new Map(dataset.recipe.inputs.map(({ name }, place) => [name, place]))
  const names = new Set(inputs.map(({ name }) => name))
  return {
    ...dataset,
    recipe: { ...dataset.recipe, inputs },
    columns: inputs.map(({ name }) => dataset.columns[places.get(name)!]),
    typedSensors: dataset.typedSensors?.filter((formula) => formulaInputs(formula).every((name) => names.has(name))),
  }
}

/**
 * The instances with only such inputs as give a detector within the budget, or null where none do. Sums choose their
 * terms within it. A rule of formulas loses, one at a time, the input that it can best do without.
 */
export function withinBudget(dataset: Dataset, settings: LearnSettings): Dataset | null {
  const { ramBytes } = settings
  if (!ramBytes) return dataset
  if (dataset.recipe.from === 'windows') return { ...dataset, ramBytes }
  const learnedFrom = (inputs: ConceptInput[]): { own: Dataset; concept: Concept }[] => {
    if (!inputs.some(({ role }) => !dataset.isCommand || role === 'actuator')) return []
    const own = withInputs(dataset, inputs)
    try {
      return [{ own, concept: learnConcept(own, settings) }]
    } catch (error) {
      // Too few inputs are left to tell the labels apart.
      if (error instanceof OaklingError && error.code === 'conflicting-labels') return []
      throw error
    }
  }
  const fitsAlone = (input: ConceptInput): boolean =>
    sumBytes({ ...dataset.recipe, inputs: [input] }, dataset.classNames.length) <= ramBytes
  let tries = learnedFrom(dataset.recipe.inputs.filter(fitsAlone))
  while (tries.length > 0) {
    const { own, concept } = tries.reduce((best, each) =>
      each.concept.outvoted.length < best.concept.outvoted.length ? each : best,
    )
    if (ramBytesOf(concept) <= ramBytes) return own
    const { inputs } = concept.recipe
    tries = inputs.flatMap((dropped) => learnedFrom(inputs.filter((input) => input !== dropped)))
  }
  return null
}

export function requireWithinBudget(concept: Concept): Concept {
  const { name, recipe, settings } = concept
  if (!settings.ramBytes || ramBytesOf(concept) <= settings.ramBytes) return concept
  const shape = { ...shapeOf(concept), sensorCount: 1 }
  const leastBytes = least(
    recipe.inputs.map((input) => streamBytes({ ...shape, recipe: { ...recipe, inputs: [input] } })),
  )
  const enoughBytes = leastBytes > settings.ramBytes ? leastBytes : ramBytesOf(concept)
  throw new OaklingError(
    'over-budget',
    `No detector for "${name}" fits in ${counted(settings.ramBytes, 'byte')} of RAM.`,
    `Raise the RAM limit to ${counted(enoughBytes, 'byte')} or more.`,
  )
}
