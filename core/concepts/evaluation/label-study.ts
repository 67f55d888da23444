import { OaklingError } from '../../errors'
import type { Random } from '../../random'
import { thinned } from '../../statistics'
import { scoredRows } from '../dataset'
import type { Stage, Study } from './curves'
import {
  attributeOf,
  type Folding,
  groupRows,
  makeFolds,
  type HoldOut,
  type PlacedDataset,
  rowsByLabel,
  type SessionFacts,
  testable,
} from './folds'

/** A study learns hundreds of times, so it takes no more than this from one stage. */
const MAX_EXAMPLES = 200
const MAX_INSTANCES_PER_LABEL = 10

export interface Change {
  attribute: string
  from: string
  to: string
}

export interface LabelSource {
  dataset: PlacedDataset
  sessions: SessionFacts
  repeatCount: number
  random: Random
}

/** The rows of the folds in thirds or, where a third would hold the whole of a class, fold by fold. */
function testParts({ dataset: { classOf }, random }: LabelSource, { folds }: Folding): number[][] {
  const order = random.shuffled(folds).map(({ rows }) => rows)
  const thirds = [...groupRows(order.keys(), (fold) => fold % 3).values()].map((own) => own.flatMap((at) => order[at]))
  const classCount = (parts: number[][]): number => new Set(parts.flat().map((row) => classOf[row])).size
  return thirds.every((_, at) => classCount(thirds.toSpliced(at, 1)) === classCount(order)) ? thirds : order
}

/** Tests on one of the parts. The other labels come in a random order that keeps the classes' shares. */
function drawStage({ dataset, random }: LabelSource, parts: number[][], tested: number): Stage {
  const { classOf } = dataset
  const labels = random.shuffled(rowsByLabel(dataset, parts.toSpliced(tested, 1).flat()))
  const examples = [...groupRows(labels.keys(), (label) => classOf[labels[label][0]]).values()]
    .flatMap((own) => own.map((label, rank) => ({ label, turn: rank / own.length })))
    .sort((one, other) => one.turn - other.turn)
    .slice(0, MAX_EXAMPLES)
    .map(({ label }) => thinned(labels[label], MAX_INSTANCES_PER_LABEL))
  return {
    examples,
    testRows: rowsByLabel(dataset, scoredRows(dataset, parts[tested])).flatMap((rows) =>
      thinned(rows, MAX_INSTANCES_PER_LABEL),
    ),
  }
}

/** The parts are tested in turn, in whole rounds, so that no session is skipped or counts for more than the others. */
function drawRepeats(source: LabelSource, foldings: Folding[]): Study['repeats'] {
  const partsOfStages = foldings.map((folding) => testParts(source, folding))
  const turns = partsOfStages.map((parts) => testable(source.dataset, [...parts.keys()], (at) => parts[at]))
  const round = Math.max(...turns.map((tested) => tested.length))
  return Array.from({ length: Math.ceil(source.repeatCount / round) * round }, (_, repeat) => ({
    dataset: source.dataset,
    stages: partsOfStages.map((parts, stage) => drawStage(source, parts, turns[stage][repeat % turns[stage].length])),
  }))
}

/** The paper's Figure 5 on a lab's labels. */
export function labelCurves(source: LabelSource, holdOut: HoldOut): Study {
  const folding = makeFolds(source.dataset, source.sessions, holdOut)
  return {
    title: `${source.dataset.name}: learning curves`,
    method: `Each part of the labels is tested in turn, held out by ${folding.scheme}.`,
    repeats: drawRepeats(source, [folding]),
  }
}

/** The paper's Figure 6: the labels of sessions with one value of an attribute, then those with another. */
export function labelChange(source: LabelSource, { attribute, from, to }: Change): Study {
  const { dataset, sessions } = source
  const refusal = (message: string, remedy: string): OaklingError =>
    new OaklingError('cannot-hold-out', message, remedy)
  if (from === to) throw refusal(`The ${attribute} is "${from}" both before and after.`, 'Choose two different values.')
  const groups = groupRows(dataset.places.keys(), (row) =>
    attributeOf(sessions, dataset.places[row].sessionId, attribute),
  )
  const foldings = [from, to].map((value) => {
    const rows = groups.get(value) ?? []
    const labelled = rowsByLabel(dataset, rows).map(([row]) => dataset.classOf[row])
    const scarce = dataset.classNames.find((_, index) => labelled.filter((each) => each === index).length < 2)
    if (scarce === undefined) return makeFolds(dataset, sessions, { by: 'auto' }, rows)
    const message = `"${dataset.name}" has fewer than 2 ${scarce} examples where the ${attribute} is "${value}".`
    throw refusal(message, 'Mark more there, or choose another value.')
  })
  const schemes = [...new Set(foldings.map(({ scheme }) => scheme))].join(', then by ')
  return {
    title: `${dataset.name}: from ${from} to ${to}`,
    method: `Each point is tested on labels from the ${attribute} in use at that point, held out by ${schemes}.`,
    change: to,
    repeats: drawRepeats(source, foldings),
  }
}
