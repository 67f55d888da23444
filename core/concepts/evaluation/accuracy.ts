import { sum } from '../baselines/classifier'
import type { Concept } from '../concept'
import { type InstancePlace, scoredRows } from '../dataset'
import type { Explanation } from '../explaining/explanation'
import { describeUnscored } from '../held-out-wording'
import { type Folding, type PlacedDataset, rowsByLabel, testable } from './folds'
import { type ConceptLearner, crossPredict } from './learners'

/** Only this many mistakes are listed and explained. */
export const MAX_LISTED_MISTAKES = 500

/** Why a concept that was learned without the rows `heldOut` got the rows `wrong`. */
export type MistakeExplainer = (concept: Concept, wrong: number[], heldOut: number[]) => Explanation

/** A label with instances that were classified wrongly while it was held out. The place spans those instances. */
export interface Mistake extends InstancePlace {
  labelled: string
  predicted: string
  wrongCount: number
  instanceCount: number
  /** By the concept that was learned without it. Missing where that had only one class to learn from. */
  explanation?: Explanation
}

export interface Accuracy {
  /** Completes "Held out by". */
  scheme: string
  instanceCount: number
  rightCount: number
  /** What always answering the commonest class would get right. */
  majorityCount: number
  classNames: string[]
  /** Instances by their labelled class, then by their predicted one. */
  confusion: number[][]
  folds: { name: string; instanceCount: number; rightCount: number }[]
  mistakes: Mistake[]
  notes: string[]
}

/** Learns afresh for each fold, search included, and classifies that fold. */
export function heldOutAccuracy(
  dataset: PlacedDataset,
  { scheme, folds: allFolds }: Folding,
  learner: ConceptLearner,
  onProgress?: (fraction: number) => void,
  explain?: MistakeExplainer,
): Accuracy {
  const { classOf, classNames, places } = dataset
  const folds = testable(dataset, allFolds, ({ rows }) => rows)
  const scored = scoredRows(dataset, classOf.keys())
  const proposedCount = new Set(places.flatMap(({ labelId, wasProposed }) => (wasProposed ? labelId : []))).size
  const foldRows = folds.map(({ rows }) => rows)
  const concepts: (Concept | undefined)[] = []
  const keepingConcepts: ConceptLearner = (training) => {
    const classifier = learner(training)
    concepts.push(classifier.concept)
    return classifier
  }
  const predicted = crossPredict(dataset, foldRows, keepingConcepts, onProgress)
  const isRight = (row: number): boolean => predicted[row] === classOf[row]
  const confusion = classNames.map(() => classNames.map(() => 0))
  for (const row of scored) confusion[classOf[row]][predicted[row]]++
  const mistaken = rowsByLabel(dataset, scored).filter((rows) => !rows.every(isRight))
  const mistakes = mistaken.map((rows, index): Mistake => {
    const wrong = rows.filter((row) => !isRight(row))
    const [alike] = [...Map.groupBy(wrong, (row) => predicted[row]).values()].sort(
      (one, other) => other.length - one.length,
    )
    const [labelled, answer] = [classNames[classOf[alike[0]]], classNames[predicted[alike[0]]]]
    const fold = index < MAX_LISTED_MISTAKES ? foldRows.findIndex((own) => own.includes(alike[0])) : -1
    const explanation = concepts[fold] && explain?.(concepts[fold], alike, foldRows[fold])
    const place = { ...places[wrong[0]], endS: places[wrong.at(-1)!].endS }
    return { ...place, labelled, predicted: answer, wrongCount: wrong.length, instanceCount: rows.length, explanation }
  })
  return {
    scheme,
    instanceCount: scored.length,
    rightCount: sum(confusion.map((counts, index) => counts[index])),
    majorityCount: Math.max(...confusion.map((counts) => sum(counts))),
    classNames,
    confusion,
    folds: folds.map(({ name, rows }) => {
      const own = scoredRows(dataset, rows)
      return { name, instanceCount: own.length, rightCount: own.filter(isRight).length }
    }),
    mistakes,
    notes: [...dataset.notes, ...(proposedCount > 0 ? [describeUnscored(proposedCount)] : [])],
  }
}
