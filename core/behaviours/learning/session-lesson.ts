import type { LabelledSession } from '../../concepts/instances/examples'
import { OaklingError } from '../../errors'
import { guessWheel } from '../../robot/guess-chassis'
import type { Channel } from '../../signals/channel'
import { rowsBetween } from '../../signals/signals'
import { unitConverter } from '../../signals/units'
import { listed } from '../../wording'
import type { Demonstration, Lesson } from './lesson'

export const MAX_DEMONSTRATED_S = 4 * 3600
const MAX_INPUTS = 200

/** A session, or a labelled part of one. */
export interface Stretch {
  session: LabelledSession
  startS?: number
  endS?: number
  isCorrection?: boolean
}

export interface LessonChoices {
  name: string
  outputs: string[]
  /** Left out, they are the sensors that every session has. */
  inputs?: string[] | undefined
  /** The outputs that are the wheels, where a profile says so. Otherwise their names may, which only changes the wording. */
  wheels?: { left: string; right: string } | undefined
}

const numbered = ({ signals }: LabelledSession, name: string): Channel | undefined =>
  signals.channels.find((each) => each.name === name && each.kind === 'number')

export function hasChannels(session: LabelledSession, names: string[]): boolean {
  return names.every((name) => numbered(session, name))
}

/** With the unit of the first session that states one. */
function channelIn(sessions: LabelledSession[], name: string): Lesson['inputs'][number] {
  const lacking = sessions.find((session) => !numbered(session, name))
  if (lacking) {
    const remedy = `It has ${listed(lacking.signals.channels.map((each) => each.name))}.`
    throw new OaklingError(
      'missing-channel',
      `The session "${lacking.name}" has no numeric channel called "${name}".`,
      remedy,
    )
  }
  const units = sessions.map((session) => numbered(session, name)!.unit)
  const unit = units.find(Boolean) ?? ''
  const odd = units.findIndex((each) => !unitConverter(each, unit))
  if (odd < 0) return { name, unit }
  const message = `"${name}" is in ${units[odd]} in "${sessions[odd].name}", but in ${unit} in another session.`
  throw new OaklingError('mixed-units', message, 'Learn from sessions that use the same unit.')
}

export function wheelsAmong(outputs: Lesson['outputs'], declared: LessonChoices['wheels']): Lesson['wheels'] {
  const [left, right] = (['left', 'right'] as const).map((side) =>
    outputs.flatMap(({ name }, place) =>
      (declared ? declared[side] === name : guessWheel({ name, role: 'actuator', unit: 'cm/s' }) === side) ? place : [],
    ),
  )
  return left.length === 1 && right.length === 1 && outputs[left[0]].unit === outputs[right[0]].unit
    ? { left: left[0], right: right[0] }
    : undefined
}

/** A stretch is cut at each gap. A command that was given before it still holds at its start. */
function demonstrationsOf(
  { session, startS = -Infinity, endS = Infinity, isCorrection = false }: Stretch,
  { inputs, outputs }: Pick<Lesson, 'inputs' | 'outputs'>,
): Demonstration[] {
  const { signals, breakRows } = session
  const [firstRow, endRow] = rowsBetween(signals, startS, endS)
  const edges = [firstRow, ...breakRows.filter((row) => row > firstRow && row < endRow), endRow]
  return edges.slice(1).flatMap((toRow, at) => {
    const fromRow = edges[at]
    const columnOf = ({ name, unit }: Lesson['inputs'][number], isCommand: boolean): Float64Array => {
      const series = signals.series(name)
      const values = series.slice(fromRow, toRow)
      if (isCommand && at === 0 && Number.isNaN(values[0])) values[0] = series.summarise(signals.firstRow, fromRow).last
      const convert = unitConverter(numbered(session, name)!.unit, unit)!
      return values.map((value) => (Number.isFinite(value) ? convert(value) : value))
    }
    if (toRow - fromRow < 2) return []
    const [readings, commands] = [
      inputs.map((each) => columnOf(each, false)),
      outputs.map((each) => columnOf(each, true)),
    ]
    return { timesS: signals.time.slice(fromRow, toRow), readings, commands, isCorrection }
  })
}

export function lessonFrom(stretches: Stretch[], choices: LessonChoices): Lesson {
  const shownS = stretches.reduce((sum, { session: { signals }, startS = -Infinity, endS = Infinity }) => {
    const [fromRow, toRow] = rowsBetween(signals, startS, endS)
    return toRow > fromRow ? sum + signals.time.at(toRow - 1) - signals.time.at(fromRow) : sum
  }, 0)
  if (shownS > MAX_DEMONSTRATED_S) {
    throw new OaklingError(
      'too-long',
      'These demonstrations last over four hours.',
      'Choose fewer sessions, or label the intervals that matter.',
    )
  }
  const sessions = [...new Set(stretches.map(({ session }) => session))]
  const outputs = [...new Set(choices.outputs)].map((name) => channelIn(sessions, name))
  const isSensor = (name: string): boolean => sessions.every((session) => numbered(session, name)?.role === 'sensor')
  const names = (choices.inputs ?? sessions[0].signals.channels.map(({ name }) => name).filter(isSensor)).filter(
    (name) => !choices.outputs.includes(name),
  )
  if (names.length > MAX_INPUTS) {
    throw new OaklingError(
      'too-many-channels',
      `A behaviour is learned from at most ${MAX_INPUTS} sensors.`,
      'Choose the ones that matter.',
    )
  }
  const channels = { inputs: names.map((name) => channelIn(sessions, name)), outputs }
  const wheels = wheelsAmong(outputs, choices.wheels)
  return {
    name: choices.name,
    ...channels,
    ...(wheels && { wheels }),
    demonstrations: stretches.flatMap((each) => demonstrationsOf(each, channels)),
  }
}
