import { z } from 'zod'
import { id } from '../../fields'
import { thinned } from '../../statistics'
import { liveRecipe, type Concept, usedRecipe } from '../concept'
import { commandChanges } from '../detection/commands'
import { asExamples, conceptStream, piecesAround } from '../detection/events'
import { stretchStart, type Stream } from '../instances/cells'
import type { Example, Span } from '../instances/examples'
import { readSpans, spansOf } from '../instances/read-examples'
import { windowAround } from '../instances/window-instances'
import { TIME_SLACK_S } from '../measures/reading-window'
import { shortNumber } from '../measures/signal/signal-measure'
import type { Recipe } from '../recipe'
import { explainAnswer, type Explanation, type Measured, unknownBecause } from './explanation'
import { shapeInputsOf, shapeOverlay } from './shape-matches'

const WINDOWS_AN_EVENT = 15
/** What is typical of a class is taken from this many of its windows. */
export const TYPICAL_WINDOWS = 80

export const whyQuestion = z.object({
  conceptId: id,
  /** Null is the live stream. */
  sessionId: id.nullable(),
  startS: z.number(),
  endS: z.number(),
  /** A moment or an event of a `lane` is read through the windows that slide over it, and an `example` as in learning. */
  of: z.enum(['lane', 'example']),
  /** The class that was shown there, and one to compare it with. */
  className: z.string().optional(),
  rivalName: z.string().optional(),
})
export type WhyQuestion = z.infer<typeof whyQuestion>

/** What a concept reads at the place of a question. */
export interface Reading extends Pick<Explanation, 'overlays'> {
  measured: Measured
  /** A live lane has no answer until a whole window has come since the start, a gap or a reboot. */
  isFilling: boolean
}

function measure(spans: Span[], recipe: Recipe): Measured {
  const columns = readSpans(spans, recipe)
  return new Map(recipe.inputs.map(({ name }, place) => [name, columns[place]]))
}

/** A live lane's window ends at a moment. A stored lane's lies around it, or is the whole command or short stretch. */
function laneSpans(concept: Concept, example: Example, timesS: number[], isLive: boolean): Span[] {
  const { session } = example
  const { time, firstRow } = session.signals
  const { windowS = 0 } = concept.recipe
  let pieces: ReturnType<typeof piecesAround> = []
  const { isLatched, inputs } = liveRecipe(concept)
  function commandUpTo(row: number): [fromRow: number, toRow: number] {
    const [actuators, startRow] = [inputs.filter(({ role }) => role === 'actuator'), stretchStart(session, row)]
    return [commandChanges(actuators, session, startRow, row + 1).at(-1) ?? startRow, row + 1]
  }
  function rowsAt(row: number): [fromRow: number, toRow: number] {
    if (windowS === 0) return [row, row + 1]
    if (isLive && isLatched) return commandUpTo(row)
    if (isLive) return [Math.max(stretchStart(session, row), time.rowAt(time.at(row) - windowS)), row + 1]
    if (!pieces.some(({ toRow }) => row < toRow)) pieces = piecesAround(concept, session, row)
    const { kind, fromRow, toRow } = pieces.find((piece) => row < piece.toRow)!
    if (kind !== 'sliding') return [fromRow, toRow]
    return isLatched ? commandUpTo(row) : windowAround(session, time.at(row), concept.recipe)
  }
  return timesS.map((timeS) => {
    const [fromRow, toRow] = rowsAt(Math.max(firstRow, time.rowAfter(timeS) - 1))
    return { example, fromRow, toRow, startS: timeS, endS: timeS }
  })
}

/** The stream must have a row. */
export function readPlace(
  concept: Concept,
  whole: Stream,
  { startS, endS, of, sessionId }: Omit<WhyQuestion, 'conceptId'>,
): Reading {
  const stream = conceptStream(concept, whole)
  const recipe = usedRecipe(concept)
  const [example] = asExamples(stream, [{ startS, endS }])
  const count = endS > startS ? WINDOWS_AN_EVENT : 1
  const timesS = Array.from({ length: count }, (_, at) => startS + ((at + 0.5) * (endS - startS)) / count)
  const spans =
    of === 'example'
      ? thinned(spansOf([example], recipe).spans, WINDOWS_AN_EVENT)
      : laneSpans(concept, example, timesS, sessionId === null)
  const overlays = shapeInputsOf(concept).flatMap((input) => {
    const overlay = shapeOverlay(input, recipe.rateHz ?? 1, spans[spans.length >> 1])
    return overlay ? [[input.name, overlay] as const] : []
  })
  const { time } = stream.signals
  const lastRow = spans.at(-1)!.toRow - 1
  const isFilling =
    sessionId === null &&
    time.at(lastRow) - time.at(stretchStart(stream, lastRow)) < (recipe.windowS ?? 0) - TIME_SLACK_S
  return { measured: measure(spans, recipe), overlays: new Map(overlays), isFilling }
}

/** `examplesOf` gives the labels that a class was learned from. */
export function answerWhy(
  concept: Concept,
  { className, rivalName }: Pick<WhyQuestion, 'className' | 'rivalName'>,
  { measured, overlays, isFilling }: Reading,
  examplesOf: (className: string) => Example[],
): Explanation {
  const recipe = usedRecipe(concept)
  if (isFilling)
    return { ...unknownBecause(`the concept needs ${shortNumber(recipe.windowS!)} s of readings first`), overlays }
  const [classIndex, rivalIndex] = [className, rivalName]
    .map((wanted) => concept.classes.findIndex(({ name }) => name === wanted))
    .map((index) => (index < 0 ? undefined : index))
  const typicalOf = (index: number): Measured =>
    measure(thinned(spansOf(examplesOf(concept.classes[index].name), recipe).spans, TYPICAL_WINDOWS), recipe)
  return { ...explainAnswer(concept, measured, { classIndex, rivalIndex, examplesOf: typicalOf }), overlays }
}
