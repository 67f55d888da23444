import { type Progress, progressBetween } from '../../progress'
import type { HeldOut } from '../concept'
import { type Dataset, scoredRows } from '../dataset'
import { kindOf, labelDataset } from '../instances/label-instances'
import { sharedChannels } from '../instances/shared-channels'
import { overInputs } from '../instances/typed-formulas'
import type { InstanceChoices } from '../recipe'
import type { LearnSettings } from '../settings'
import { areLong, areWhole, tryMeasures } from './choose-window'
import type { LabelTask } from './label-task'
import { GOOD_SCORE, isPerLabel, tryOnLabels } from './label-trial'
import { withinBudget } from './ram-budget'
import { labelFolds, rowFolds, splitsOf } from './splits'
import { areCommands } from './steadiness'
import { finished, standardError, trialOf, tryFormulas, trySums, type Trial } from './trial'

/** In a table, sums must be right on more than this share of rows, and this many rows, beyond what formulas get. */
const [LEAST_LEAD_SHARE, LEAST_LEAD_ROWS] = [0.005, 5]
/** With fewer labels than this, held-out accuracy cannot choose. */
export const LEAST_LABELS = 8
/** The share of the progress that the formulas take. */
const FORMULAS_SHARE = 0.2

export interface Chosen {
  dataset: Dataset
  heldOut?: HeldOut
}

/** Formulas, unless weighted sums of the columns do clearly better on held-out rows. */
export function chooseForTable(dataset: Dataset, settings: LearnSettings, onProgress: Progress): Chosen {
  const count = dataset.classOf.length
  if (count < LEAST_LABELS) return { dataset }
  const { by, foldOf } = rowFolds(dataset)
  const splits = splitsOf(dataset, (row) => foldOf.get(row)!)
  let best = tryFormulas(dataset, splits, settings, progressBetween(onProgress, 0, 0.9))
  if (settings.mode === 'default' && settings.formulaSize > 1) {
    const sums = trySums(dataset, splits, settings, progressBetween(onProgress, 0.9, 1))
    const leastLead = Math.max(LEAST_LEAD_SHARE, LEAST_LEAD_ROWS / count, standardError(best.score, count) / 2)
    if (sums.rightShare > best.rightShare + leastLead) best = sums
  }
  return {
    dataset: best.dataset,
    heldOut: { by, of: 'rows', count, rightShare: best.rightShare, guessShare: best.guessShare },
  }
}

/** The instances over which formulas are searched for. */
export function formulaDataset({ name, examples, choices, typed }: LabelTask, way: Partial<InstanceChoices>): Dataset {
  const dataset = labelDataset(name, examples, { ...choices, ...way })
  return { ...dataset, typedSensors: overInputs(typed, dataset.recipe) }
}

/** The ways to read labels for formulas, the one that makes the steadiest detector first. */
function formulaWays(task: LabelTask): Partial<InstanceChoices>[] {
  const { name, examples, choices } = task
  // These say the same wherever a window lies on a motion.
  const summaries = choices.summaries.filter((summary) => summary !== 'first' && summary !== 'last')
  const steady = { kind: 'summaries', ...(summaries.length > 0 && { summaries }) } as const
  if (areWhole(task)) return [steady]
  if (kindOf(examples, choices) === 'moments') return [{ kind: 'moments' }]
  if (examples.length < LEAST_LABELS) return [steady]
  const isCommand = areCommands(examples, sharedChannels(name, examples, choices.channels).channels)
  return [
    ...(isCommand ? [{ kind: 'command' } as const] : []),
    steady,
    ...(areLong(examples) ? [{ kind: 'moments' } as const] : []),
    { kind: 'summaries' },
  ]
}

/** The first way to learn that is good on held-out labels, or else the best. Formulas come before weighted sums. */
function simplestTrial(task: LabelTask, onProgress: Progress): Trial {
  const count = task.examples.length
  const ways = formulaWays(task)
  const trials: Trial[] = []
  for (const [at, way] of ways.entries()) {
    const [from, to] = [at, at + 1].map((step) => (FORMULAS_SHARE * step) / ways.length)
    const trial = tryOnLabels(formulaDataset(task, way), task, progressBetween(onProgress, from, to))
    if (trial.score >= GOOD_SCORE) return trial
    if (count < LEAST_LABELS && isPerLabel(trial.dataset.recipe)) return trial
    trials.push(trial)
  }
  const measures = tryMeasures(task, progressBetween(onProgress, FORMULAS_SHARE, 1))
  const sums = measures && measures.score > measures.guessScore ? measures : null
  // Of many formulas one fits a few labels by chance, so a formula that is not good must be clearly the better.
  const scoreToBeat = sums ? sums.score + standardError(sums.score, count) : -Infinity
  const rivals = trials.map((trial) => finished(trial, count, scoreToBeat)).filter(({ score }) => score > scoreToBeat)
  if (rivals.length === 0) return sums!
  return rivals.reduce((best, each) => (each.score > best.score + standardError(best.score, count) / 2 ? each : best))
}

/** The instances to learn a name or a class set from: those that were chosen or, by default, the simplest that will do. */
export function chooseForLabels(task: LabelTask, onProgress: Progress): Chosen {
  const { examples, choices, settings } = task
  const count = examples.length
  let trial: Trial | null = null
  if (choices.kind === 'auto' && settings.mode === 'default') trial = simplestTrial(task, onProgress)
  else if (choices.kind === 'measures') trial = tryMeasures(task, onProgress)
  if (!trial) {
    const asChosen = formulaDataset(task, choices.kind === 'measures' ? { kind: 'summaries' } : {})
    if (count < LEAST_LABELS) return { dataset: withinBudget(asChosen, settings) ?? asChosen }
    trial = tryOnLabels(asChosen, task, onProgress)
  }
  const { dataset, predicted } = finished(trial, count)
  const { by, foldOf } = labelFolds(examples)
  const scored = examples.filter(({ wasProposed }) => !wasProposed)
  const isEnough =
    scored.length >= 2 * dataset.classNames.length && new Set(scored.map((each) => each.className)).size > 1
  if (new Set(foldOf.values()).size < 2 || !isEnough) return { dataset }
  const { rightShare, guessShare } = trialOf(dataset, predicted, scoredRows(dataset, predicted.keys()))
  const [of, proposedCount] = [isPerLabel(dataset.recipe) ? 'labels' : 'moments', count - scored.length] as const
  return {
    dataset,
    heldOut: { by, of, count: scored.length, ...(proposedCount > 0 && { proposedCount }), rightShare, guessShare },
  }
}
