import type { Progress } from '../../progress'
import type { Dataset } from '../dataset'
import type { Recipe } from '../recipe'
import type { LabelTask } from './label-task'
import { withinBudget } from './ram-budget'
import { labelFolds, splitsOf } from './splits'
import { tryFormulas, trySums, type Trial } from './trial'

/** A formula that scores this much on held-out labels is kept, and nothing less simple is tried. */
export const GOOD_SCORE = 0.95
/** Moments closer than this are nearly the same instance. */
const MOMENT_GUARD_S = 1

/** Whether each instance is a whole label. */
export const isPerLabel = ({ from, isSliding }: Recipe): boolean => from !== 'moments' && !isSliding

/** Learns from instances of the task's labels, with a fifth of the labels held out at a time. */
export function tryOnLabels(whole: Dataset, { examples, settings }: LabelTask, onProgress: Progress): Trial {
  const dataset = withinBudget(whole, settings)
  if (!dataset) {
    const predicted = new Int32Array(whole.classOf.length).fill(-1)
    return { dataset: whole, predicted, rightShare: 0, guessShare: 0, score: 0, guessScore: 0 }
  }
  const { foldOf } = labelFolds(examples)
  const guardS = isPerLabel(dataset.recipe) ? 0 : (dataset.recipe.windowS ?? MOMENT_GUARD_S)
  const splits = splitsOf(dataset, (row) => foldOf.get(dataset.places![row].labelId)!, guardS)
  if (dataset.recipe.from === 'windows') return trySums(dataset, splits, settings, onProgress)
  return tryFormulas(dataset, splits, settings, onProgress, GOOD_SCORE)
}
