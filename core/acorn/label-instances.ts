import { OaklingError } from '../errors'
import type { Channel } from '../signals/channel'
import type { ConceptInput } from './recipe'
import { counted, listed } from '../wording'
import { type Dataset, NEGATIVE, POSITIVE } from './dataset'

/** A label, as far as learning is concerned. */
export interface Example {
  sessionId: string
  sessionName: string
  startS: number
  endS: number
  positive: boolean
  /** The channels of its session. */
  channels: Channel[]
}

/** A channel's values during an example, piece by piece, so that a long label need not fit in memory. */
export type ReadValues = (example: Example, channel: string) => Iterable<Float64Array>

const MIN_POSITIVES = 2

/** NaN where there is no reading. */
function summarize(pieces: Iterable<Float64Array>, summary: ConceptInput['summary']): number {
  let mean = 0
  let count = 0
  for (const values of pieces) {
    for (const value of values) {
      if (!Number.isFinite(value)) continue
      if (summary !== 'mean') return value
      // A running mean leaves a constant exactly as it is.
      mean += (value - mean) / ++count
    }
  }
  return count > 0 ? mean : NaN
}

function placeOf({ sessionName, startS }: Example): string {
  return `${startS.toFixed(2)} s in "${sessionName}"`
}

/** Why these numbers of examples are not enough to learn from, or null where they are. */
export function shortageOfExamples(name: string, positiveCount: number, negativeCount: number): OaklingError | null {
  if (positiveCount < MIN_POSITIVES) {
    const message = `"${name}" has ${counted(positiveCount, 'positive example')}; learning needs at least ${MIN_POSITIVES}.`
    return new OaklingError('too-few-examples', message, 'Mark more intervals where it happens as positive.')
  }
  if (negativeCount > 0) return null
  const remedy = 'Mark an interval where it does not happen as negative.'
  return new OaklingError('no-negatives', `"${name}" has no negative example.`, remedy)
}

/** Labels that only meet at an end do not conflict. */
function refuseConflicts(name: string, examples: Example[]): void {
  const inOrder = [...examples].sort((one, other) => one.startS - other.startS || other.endS - one.endS)
  const furthest = new Map<string, Example>()
  for (const example of inOrder) {
    const opposite = furthest.get(`${!example.positive} ${example.sessionId}`)
    if (
      opposite &&
      (example.startS < opposite.endS || (example.startS === opposite.startS && example.endS === opposite.endS))
    ) {
      const message = `A positive and a negative label of "${name}" overlap at ${placeOf(example)}.`
      throw new OaklingError('conflicting-labels', message, 'Delete or shorten one of them.')
    }
    const key = `${example.positive} ${example.sessionId}`
    if (example.endS >= (furthest.get(key)?.endS ?? -Infinity)) furthest.set(key, example)
  }
}

function learnableChannels(example: Example): Channel[] {
  return example.channels.filter(({ kind, role }) => kind === 'number' && (role === 'sensor' || role === 'actuator'))
}

/** The channels that every labelled session has. One that some lack would only tell the sessions apart. */
function sharedInputs(name: string, examples: Example[]): { inputs: ConceptInput[]; notes: string[] } {
  const sessions = [...new Map(examples.map((example) => [example.sessionId, example])).values()]
  let shared = learnableChannels(sessions[0])
  for (const session of sessions) {
    const own = new Map(learnableChannels(session).map((channel) => [channel.name, channel]))
    const kept = shared.filter((channel) => own.has(channel.name))
    if (kept.length === 0) {
      const lack =
        own.size === 0 ? 'has no numeric sensor or actuator' : `lacks ${listed(shared.map((each) => each.name))}`
      const remedy = `Keep the labels of "${name}" in sessions that share their channels.`
      throw new OaklingError('missing-channel', `The session "${session.sessionName}" ${lack}.`, remedy)
    }
    shared = kept.map((channel) => reconcile(channel, own.get(channel.name) as Channel, session.sessionName))
  }
  const names = new Set(sessions.flatMap(learnableChannels).map((channel) => channel.name))
  for (const channel of shared) names.delete(channel.name)
  return {
    inputs: shared.map(({ name, unit, role }) => ({
      name,
      channel: name,
      summary: role === 'actuator' ? 'mean' : 'first',
      unit,
      role,
    })),
    notes: names.size > 0 ? [`Left out ${listed([...names])}, which some labelled sessions lack.`] : [],
  }
}

/** An import knows less about a channel than a robot declares, so a known unit and the actuator role prevail. */
function reconcile(known: Channel, other: Channel, sessionName: string): Channel {
  if (known.unit && other.unit && known.unit !== other.unit) {
    const message = `"${known.name}" is in ${other.unit} in "${sessionName}", but in ${known.unit} in another labelled session.`
    throw new OaklingError('mixed-units', message, 'Learn from sessions that use the same unit.')
  }
  return { ...known, unit: known.unit || other.unit, role: other.role === 'actuator' ? other.role : known.role }
}

/** Makes each label an instance: every sensor's first reading in it, and every actuator's mean. */
export function labelDataset(name: string, examples: Example[], readValues: ReadValues): Dataset {
  const positiveCount = examples.filter((example) => example.positive).length
  const shortage = shortageOfExamples(name, positiveCount, examples.length - positiveCount)
  if (shortage) throw shortage
  refuseConflicts(name, examples)
  const { inputs, notes } = sharedInputs(name, examples)
  const points = examples.map((example) =>
    inputs.map(({ channel, summary }) => summarize(readValues(example, channel), summary)),
  )
  const empty = examples.find((_, index) => !points[index].some(Number.isFinite))
  if (empty) {
    throw new OaklingError(
      'empty-label',
      `The label of "${name}" at ${placeOf(empty)} holds no reading.`,
      'Move it or delete it.',
    )
  }
  return {
    name,
    recipe: { from: 'intervals', inputs },
    columns: inputs.map((_, side) => Float64Array.from(points, (point) => point[side])),
    classNames: [POSITIVE, NEGATIVE],
    classOf: Int32Array.from(examples, (example) => (example.positive ? 0 : 1)),
    otherwise: NEGATIVE,
    notes,
  }
}
