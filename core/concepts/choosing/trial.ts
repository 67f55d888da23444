import { OaklingError } from '../../errors'
import type { Progress } from '../../progress'
import { greatest, mean, thinned } from '../../statistics'
import type { Dataset } from '../dataset'
import { acornLearner, takeRows } from '../evaluation/learners'
import type { LearnSettings } from '../settings'
import { chooseSize, type Split } from '../sums/choose-size'

/** Formulas are tried on at most this many training instances of each fold. */
const MAX_TRIAL_ROWS = 1500

/** One way to learn, and how it did on held-out instances. */
export interface Trial {
  dataset: Dataset
  /** Each instance's class while it was held out, or -1. */
  predicted: Int32Array
  rightShare: number
  guessShare: number
  /** Halfway between the share right and the mean share right of each class, so that a rare class counts too. */
  score: number
  /** The score of always answering the commonest class. */
  guessScore: number
  /**
   * Where it gave up early, and its figures are of the first folds only: goes on with the others, but gives up again once
   * `isHopeless` says so of the score and the share of the instances tested.
   */
  resume?(isHopeless: (score: number, testedShare: number) => boolean): Trial
}

/** Of a score on that many independent examples. */
export const standardError = (score: number, count: number): number => Math.sqrt((score * (1 - score)) / count)

/** The trial on every fold, unless even its first folds show that it is well behind `rivalScore`. */
export function finished(trial: Trial, labelCount: number, rivalScore = 0): Trial {
  return trial.resume?.((score, share) => score + standardError(score, share * labelCount) < rivalScore) ?? trial
}

export function trialOf(dataset: Dataset, predicted: Int32Array, tested = [...predicted.keys()]): Trial {
  const { classOf } = dataset
  const shareRight = (rows: number[]): number => mean(rows.map((row) => Number(predicted[row] === classOf[row])))
  const classes = [...Map.groupBy(tested, (row) => classOf[row]).values()]
  const rightShare = shareRight(tested)
  const guessShare = greatest(classes.map((rows) => rows.length)) / tested.length
  const score = (rightShare + mean(classes.map(shareRight))) / 2
  return { dataset, predicted, rightShare, guessShare, score, guessScore: (guessShare + 1 / classes.length) / 2 }
}

/** Learns afresh for each fold, search included. It gives up once it can no longer reach `wantedScore`. */
export function tryFormulas(
  dataset: Dataset,
  splits: Split[],
  settings: LearnSettings,
  onProgress: Progress,
  wantedScore = 0,
): Trial {
  const predicted = new Int32Array(dataset.classOf.length).fill(-1)
  const tested: number[] = []
  let doneCount = 0
  function tryNextFold(): void {
    const split = doneCount++
    const { trainingRows, testRows } = splits[split]
    try {
      const learn = acornLearner(settings, (fraction) => onProgress((split + fraction) / splits.length))
      const classify = learn(takeRows(dataset, thinned(trainingRows, MAX_TRIAL_ROWS)))
      classify(takeRows(dataset, testRows).columns).forEach((answer, at) => (predicted[testRows[at]] = answer))
    } catch (error) {
      // Labels that contradict each other teach nothing, so what they were to predict counts as wrong.
      if (!(error instanceof OaklingError && error.code === 'conflicting-labels')) throw error
    }
    for (const row of testRows) tested.push(row)
  }
  const resume: NonNullable<Trial['resume']> = (isHopeless) => {
    while (doneCount < splits.length) {
      const soFar = doneCount > 0 && trialOf(dataset, predicted, tested)
      if (soFar && isHopeless(soFar.score, tested.length / predicted.length)) return { ...soFar, resume }
      tryNextFold()
    }
    return trialOf(dataset, predicted)
  }
  return resume((score, testedShare) => 1 - (1 - score) * testedShare < wantedScore)
}

export function trySums(dataset: Dataset, splits: Split[], settings: LearnSettings, onProgress: Progress): Trial {
  const { termCount, predicted } = chooseSize(dataset, splits, settings.measures, onProgress)
  return trialOf({ ...dataset, termCount }, predicted)
}
