import { OaklingError } from '../errors'
import { Random } from '../random'
import { evaluateFormula, type Formula, formulaInputs, input } from '../signals/formula'
import { type Space, spread } from './box'
import { type Concept, CONCEPT_FORMAT, CONCEPT_FORMAT_VERSION } from './concept'
import { outvoteConflicts } from './conflicts'
import { counted } from '../wording'
import { type Dataset } from './dataset'
import { featureAbstraction } from './feature-abstraction'
import type { FeatureSet } from './feature-space'
import { generalize, type Training } from './gti'
import type { LearnSettings } from './settings'

/** The part of the progress that the first run of GTI stands for; FA has the rest. */
const GTI_SHARE = 0.2

/** Returns a function that gives the instances' points in any feature set. Primitives are computed once. */
function spaceMaker(dataset: Dataset, primitives: FeatureSet): (features: FeatureSet) => Space {
  const columns = new Map(dataset.recipe.inputs.map(({ name }, index) => [name, dataset.columns[index]]))
  const axisOf = (formula: Formula): { values: Float64Array; scale: number } => {
    const values = evaluateFormula(formula, (name) => columns.get(name) as Float64Array)
    return { values, scale: spread(values) }
  }
  const primitiveAxes = new Map(primitives.map((formula) => [formula, axisOf(formula)]))
  return (features) => {
    const axes = features.map((formula) => primitiveAxes.get(formula) ?? axisOf(formula))
    return { columns: axes.map((axis) => axis.values), scales: axes.map((axis) => axis.scale) }
  }
}

function prepareTraining(dataset: Dataset, space: Space, seed: number): Training {
  const { classOf, classNames, otherwise } = dataset
  const rows = outvoteConflicts(space, classOf)
  if (new Set(rows.map((row) => classOf[row])).size < 2) {
    throw new OaklingError(
      'conflicting-labels',
      `The examples of "${dataset.name}" conflict: the same readings are given different classes.`,
      'Correct the wrong ones, or add a channel that tells them apart.',
    )
  }
  const targetClasses = [...classNames.keys()].filter((index) => classNames[index] !== otherwise)
  return { rows: new Random(seed).shuffled(rows), classOf, targetClasses }
}

/** ACORN-II, the paper's Figure 4: GTI builds regions, and FA looks for better features when they are too many. */
export function learnConcept(
  dataset: Dataset,
  settings: LearnSettings,
  onProgress: (fraction: number) => void = () => {},
): Concept {
  const primitives = dataset.recipe.inputs.map(({ name }) => input(name))
  const spaceOf = spaceMaker(dataset, primitives)
  const training = prepareTraining(dataset, spaceOf(primitives), settings.seed)
  const { learners } = generalize(spaceOf(primitives), training, (_, seenCount) => {
    onProgress((GTI_SHARE * seenCount) / training.rows.length)
    return false
  })
  const { best, search } = featureAbstraction(
    { features: primitives, learners },
    { training, settings, spaceOf, onProgress: (fraction) => onProgress(GTI_SHARE + (1 - GTI_SHARE) * fraction) },
  )

  const { scales } = spaceOf(best.features)
  const used = new Set(best.features.flatMap(formulaInputs))
  const kept = new Set(training.rows)
  const outvoted = dataset.classOf.length - training.rows.length
  const conflictNote = `Left out ${counted(outvoted, 'example')} with the same readings as one of another class.`
  return {
    format: CONCEPT_FORMAT,
    formatVersion: CONCEPT_FORMAT_VERSION,
    name: dataset.name,
    recipe: { ...dataset.recipe, inputs: dataset.recipe.inputs.filter(({ name }) => used.has(name)) },
    sensors: best.features.map((formula, index) => ({ formula, scale: scales[index] })),
    classes: dataset.classNames.map((name, index) => ({
      name,
      instanceCount: training.rows.filter((row) => dataset.classOf[row] === index).length,
      regions: (best.learners[training.targetClasses.indexOf(index)]?.regions ?? [])
        .map(({ box, rows }) => ({ bounds: box.toBounds(), support: rows.length }))
        .sort((one, other) => other.support - one.support),
    })),
    otherwise: dataset.otherwise,
    outvoted: [...dataset.classOf.keys()].filter((row) => !kept.has(row)),
    settings,
    search,
    notes: outvoted > 0 ? [...dataset.notes, conflictNote] : dataset.notes,
  }
}
