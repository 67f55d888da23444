import { thinned } from '../../statistics'
import type { Concept } from '../concept'
import type { Dataset } from '../dataset'
import type { Stream } from '../instances/cells'
import { explainAnswer, type Explanation, type Measured } from './explanation'
import { readPlace, TYPICAL_WINDOWS } from './why'

/** Every mistake of a test is explained at once, so only the shapes that count most are drawn. */
const DRAWN_SHAPES = 2

export interface HeldOutMistake {
  /** It was learned from the rows that are not `heldOut`. */
  concept: Concept
  /** The instances of one label that it put in one wrong class. */
  wrong: number[]
  heldOut: number[]
}

/** Why a test got a label wrong. The lab's own concept has seen that label, so it cannot tell. */
export function explainHeldOut(
  { recipe, columns, classOf, classNames, places = [] }: Dataset,
  { concept, wrong, heldOut }: HeldOutMistake,
  streamOf: (sessionId: string) => Stream,
): Explanation {
  const used = new Set(concept.recipe.inputs.map(({ name }) => name))
  const measuredOn = (rows: number[]): Measured =>
    new Map(
      recipe.inputs.flatMap(({ name }, place) =>
        used.has(name) ? [[name, Float64Array.from(rows, (row) => columns[place][row])] as const] : [],
      ),
    )
  const unseen = new Set(heldOut)
  const trainingRows = (className: string): number[] =>
    [...classOf.keys()].filter((row) => classNames[classOf[row]] === className && !unseen.has(row))
  const labelled = concept.classes.findIndex(({ name }) => name === classNames[classOf[wrong[0]]])
  const isLearned = concept.classes[labelled]?.instanceCount > 0
  const explanation = explainAnswer(concept, measuredOn(wrong), {
    rivalIndex: isLearned ? labelled : undefined,
    examplesOf: (index) => measuredOn(thinned(trainingRows(concept.classes[index].name), TYPICAL_WINDOWS)),
  })
  const cause = isLearned
    ? 'For this test, the rule was trained without the part of the data that contains this label.'
    : `Every label of ${classNames[classOf[wrong[0]]]} was held out at once, so the rule was not trained on that class.`
  const drawn = explanation.reasons.filter(({ form }) => form === 'distance').slice(0, DRAWN_SHAPES)
  const { sessionId, startS, endS } = places[wrong[wrong.length >> 1]]
  const of = recipe.isSliding ? 'lane' : 'example'
  const overlays =
    drawn.length > 0 ? readPlace(concept, streamOf(sessionId), { sessionId, startS, endS, of }).overlays : []
  return {
    ...explanation,
    sentences: [...explanation.sentences, cause],
    overlays: new Map([...overlays].filter(([shape]) => drawn.some(({ name }) => name === shape))),
  }
}
