import type { Concept } from '../concept'
import type { Dataset } from '../dataset'
import { recipeDataset, refuseUnlearnable } from '../instances/label-instances'
import { formulaDataset, LEAST_LABELS } from './choose-instances'
import type { LabelTask } from './label-task'

/** Once the number of labels has changed by this share, Learn's choices and its held-out accuracy are out of date. */
const OUTDATING_SHARE = 0.25

/** The present labels, read in the way that Learn chose for a concept. Null where it should choose again. */
export function instancesForUpdate({ recipe, sensors, usual, heldOut }: Concept, task: LabelTask): Dataset | null {
  const { name, examples, choices, settings } = task
  const isFree = choices.kind === 'auto' && settings.mode === 'default'
  const formerCount = heldOut && heldOut.count + (heldOut.proposedCount ?? 0)
  const isOutdated = formerCount
    ? Math.abs(examples.length - formerCount) > OUTDATING_SHARE * formerCount
    : examples.length >= LEAST_LABELS
  if (isOutdated && settings.mode === 'default') return null
  if (usual) {
    refuseUnlearnable(name, examples, 'measures')
    return recipeDataset(name, examples, recipe)
  }
  if (!isFree) return formulaDataset(task, {})
  const isCommand = sensors.some(({ aim }) => aim !== undefined)
  return formulaDataset(task, { kind: recipe.from === 'moments' ? 'moments' : isCommand ? 'command' : 'summaries' })
}
