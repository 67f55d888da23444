import { channelMismatch } from '../../core/concepts/instances/inputs'
import { asTyped, measureInput } from '../../core/concepts/instances/typed-measures'
import { cutShape } from '../../core/concepts/instances/typed-shapes'
import { OaklingError } from '../../core/errors'
import type { Session } from '../../core/sessions/session'
import { type Formula, input, type Leaf, leavesOf, replaceLeaves, type TypedMeasure } from '../../core/signals/formula'
import { formulaText } from '../../core/signals/formula-text'
import { listed } from '../../core/wording'
import { listConcepts } from '../../db/concepts'
import type { Database } from '../../db/connection'
import { listCountedLabels, listLabelNames } from '../../db/labels'
import { listSensors } from '../../db/sensors'
import { listSessions } from '../../db/sessions'
import { openStream } from '../../db/streams'

type ShapeSource = NonNullable<TypedMeasure['shape']>

const isCalled =
  (wanted: string) =>
  ({ name }: { name: string }): boolean =>
    name.normalize() === wanted.normalize()

/** What a shape is cut from: the same for any window that it is sought in. */
function shapeText({ name, measure }: Leaf): string {
  return formulaText({ kind: 'input', name, measure: measure && { ...measure, windowS: 1, part: undefined } })
}

/** The shapes that the lab's sensors and concepts hold, whose sessions may be gone. */
function keptShapes(db: Database, sessions: Session[]): Leaf[] {
  const sessionName = (id: string): string | undefined => sessions.find((each) => each.id === id)?.name
  const learned = listConcepts(db).flatMap(({ concept: { recipe } }) =>
    recipe.inputs.flatMap(({ name }) => asTyped(input(name), recipe, sessionName) ?? []),
  )
  return [...listSensors(db).map(({ formula }) => formula), ...learned]
    .flatMap(leavesOf)
    .filter(({ measure }) => measure?.shape)
}

function sessionNamed(sessions: Session[], source: string): Session {
  const named = sessions.filter(isCalled(source))
  if (named.length > 1) {
    throw new OaklingError(
      'bad-shape',
      `${named.length} sessions are called "${source}".`,
      'Rename the one that you mean.',
    )
  }
  if (named.length === 1) return named[0]
  const remedy = `The sessions are ${listed(sessions.map(({ name }) => name))}.`
  throw new OaklingError('bad-shape', `There is no session "${source}" to take the shape from.`, remedy)
}

/** The first positive interval of a name, in the oldest session that has one. */
function firstLabel(db: Database, sessions: Session[], source: string): [Session, [number, number]] {
  for (const session of sessions.toReversed()) {
    const found = listCountedLabels(db, { sessionId: session.id })
      .filter(isCalled(source))
      .find(({ polarity, startS, endS }) => polarity === 'positive' && endS > startS)
    if (found) return [session, [Math.floor(1000 * found.startS) / 1000, Math.ceil(1000 * found.endS) / 1000]]
  }
  const names = listLabelNames(db).map(({ name }) => name)
  const remedy =
    sessions.some(isCalled(source)) || names.length === 0
      ? 'After the name of a session, give the start and the end of the shape in seconds.'
      : `The label names are ${listed(names)}.`
  throw new OaklingError(
    'bad-shape',
    `There is no positive interval labelled "${source}" to take the shape from.`,
    remedy,
  )
}

function cutFromSource(
  db: Database,
  sessions: Session[],
  leaf: Leaf,
  shape: ShapeSource,
): Pick<TypedMeasure, 'args' | 'shape'> {
  const [{ id, name, channels }, stretchS] = shape.stretchS
    ? [sessionNamed(sessions, shape.source), shape.stretchS]
    : firstLabel(db, sessions, shape.source)
  const [lengthS, { windowS }] = [stretchS[1] - stretchS[0], leaf.measure!]
  if (lengthS > windowS + 0.002) {
    const message = `The shape lasts ${Number(lengthS.toPrecision(3))} s, which is longer than the window of ${windowS} s.`
    throw new OaklingError('bad-shape', message, 'Give a longer window, or a shorter interval.')
  }
  const found = measureInput(channels, leaf)
  const mismatch = channelMismatch(
    { from: 'windows', inputs: [found] },
    channels,
    `The session "${name}"`,
    'convertible',
  )
  if (mismatch) throw new OaklingError('bad-shape', mismatch.message, 'Take the shape from another session.')
  return { args: cutShape(openStream(db, id), found, stretchS), shape: { source: name, stretchS, sessionId: id } }
}

/** The formula with the points of each shape that it names, so that it needs their sessions no more. */
export function withShapes(db: Database, { formula }: { formula: Formula }): Formula {
  const sessions = listSessions(db)
  return replaceLeaves(formula, (leaf) => {
    const { measure } = leaf
    if (!measure?.shape || measure.args.length > 0) return leaf
    const kept = keptShapes(db, sessions).find((other) => shapeText(other) === shapeText(leaf))?.measure
    const { args, shape } = kept ?? cutFromSource(db, sessions, leaf, measure.shape)
    return { ...leaf, measure: { ...measure, args, shape } }
  })
}
