import { OaklingError } from '../errors'
import { type Formula, formulaInputs } from '../signals/formula'
import { formulaText } from '../signals/formula-text'
import { paperFit } from './acorn/paper-fit'
import { type Concept, conceptRegions } from './concept'
import type { Dataset } from './dataset'
import { conceptOf } from './fit'
import { guidedFit } from './guided/guided-fit'
import type { LearnSettings } from './settings'
import { describeSums } from './sum-wording'
import { sumFit } from './sums/sum-fit'

/** Sums outvote some windows of almost every label, so a new label may add this share. */
const TOLERATED_OUTVOTED_SHARE = 0.01

const FITS = { default: guidedFit, paper: paperFit }

function unknownInput(formulas: Formula[], { recipe }: Dataset): string | undefined {
  const names = new Set(recipe.inputs.map(({ name }) => name))
  return formulas.flatMap(formulaInputs).find((name) => !names.has(name))
}

function requireLearnable(dataset: Dataset, { mode }: LearnSettings): void {
  const { name, classOf, recipe } = dataset
  if (classOf.every((each) => each === classOf[0])) {
    const remedy = 'Add examples of what it is not, or of another class.'
    throw new OaklingError('too-few-examples', `"${name}" needs examples of at least two classes.`, remedy)
  }
  if (recipe.inputs.length === 0) {
    throw new OaklingError('no-inputs', `"${name}" has no channel to learn from.`, 'Choose at least one channel.')
  }
  if (mode === 'default' && dataset.isCommand && !recipe.inputs.some(({ role }) => role === 'actuator')) {
    const remedy = 'Mark the motor channels as actuators, and include them.'
    throw new OaklingError('no-actuator', `The command "${name}" has no actuator among its channels.`, remedy)
  }
  const unknown = unknownInput(dataset.typedSensors ?? [], dataset)
  if (unknown !== undefined) {
    const message = `A derived sensor reads "${unknown}", which is not among the inputs of "${name}".`
    throw new OaklingError('missing-channel', message, 'Include that channel, or delete the derived sensor.')
  }
}

/** Learns in the settings' mode. Progress never goes back, and an error thrown by `onProgress` cancels. */
export function learnConcept(
  dataset: Dataset,
  settings: LearnSettings,
  onProgress: (fraction: number) => void = () => {},
): Concept {
  requireLearnable(dataset, settings)
  let reached = 0
  const fit =
    (dataset.termCount && sumFit(dataset, settings.measures)) ||
    FITS[settings.mode](dataset, settings, (fraction) => {
      reached = Math.min(1, Math.max(reached, fraction))
      onProgress(reached)
    })
  return conceptOf(fit, dataset, settings)
}

function asksTheSame(previous: Concept, dataset: Dataset, settings: LearnSettings): boolean {
  const names = Object.keys(settings) as (keyof LearnSettings)[]
  return (
    names.every((name) => settings[name] === previous.settings[name]) &&
    previous.otherwise === dataset.otherwise &&
    previous.classes.length === dataset.classNames.length &&
    previous.classes.every(({ name }) => dataset.classNames.includes(name))
  )
}

const outvotedShare = ({ outvoted, classes }: Concept): number =>
  outvoted.length / classes.reduce((sum, { instanceCount }) => sum + instanceCount, 0)

/** Weighs the same measures again. Null where one was a shape of a label that has gone, or they now fit less well. */
function updateSums(previous: Concept, dataset: Dataset, settings: LearnSettings): Concept | null {
  const weighed = describeSums(previous)!.rows.flatMap(({ term, weights }) =>
    term && weights.some(Boolean) ? term : [],
  )
  const fit = sumFit({ ...dataset, termCount: weighed.length }, settings.measures, weighed)
  if (fit?.sums?.usual?.length !== previous.usual?.length) return null
  const concept = conceptOf({ ...fit!, search: previous.search }, dataset, settings)
  return outvotedShare(concept) <= outvotedShare(previous) + TOLERATED_OUTVOTED_SHARE ? concept : null
}

/**
 * Keeps a concept's sensors and fits its regions to the instances as they are now, without a search. Null where they no
 * longer fit, so that `learnConcept` must run: more regions are needed, a larger share of the labels is outvoted, an
 * offered sensor does better, or the settings, classes or inputs have changed.
 */
export function updateConcept(previous: Concept, dataset: Dataset, settings: LearnSettings): Concept | null {
  requireLearnable(dataset, settings)
  const formulas = previous.sensors.map(({ formula }) => formula)
  if (!asksTheSame(previous, dataset, settings) || unknownInput(formulas, dataset) !== undefined) return null
  if (previous.usual) return updateSums(previous, dataset, settings)
  const fit = FITS[settings.mode](dataset, settings, () => {}, formulas)
  const kept = new Set(formulas.map((formula) => formulaText(formula)))
  if (fit.search.outcome === 'exhausted' || fit.formulas.some((formula) => !kept.has(formulaText(formula)))) return null
  const concept = conceptOf({ ...fit, search: previous.search }, dataset, settings)
  const isWithinGamma = settings.mode === 'paper' && fit.search.outcome === 'not-needed'
  const hasRoom = isWithinGamma || fit.regions.length <= conceptRegions(previous).length
  return hasRoom && outvotedShare(concept) <= outvotedShare(previous) ? concept : null
}
