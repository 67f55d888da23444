import type { Problem } from '../../errors'
import { evaluateFormula } from '../../signals/formula'
import type { WheelSpeeds } from '../../wire/protocol'
import { listed } from '../../wording'
import type { Concept } from '../concept'
import { predict } from '../predict'
import { amountPerS, wheelOf } from './demonstrations'

export const MAX_COMMAND_S = 180
/** The problem that learning the concept again as a command mends. */
export const NOT_A_COMMAND = 'not-a-command'

/** What straying from the demonstrated speeds costs, against missing an aim. It only settles what the aims leave open. */
const STRAYING_WEIGHT = 1e-4
const ZOOM_STEPS = 20

export interface DriveCommand {
  speeds: WheelSpeeds
  durationS: number
}

export interface CommandLimits {
  maxSpeedCmPerS: number
}

/** By channel name. What is absent or not finite is no reading. */
export type Readings = ReadonlyMap<string, number>
export type Solution = { command: DriveCommand; problem?: undefined } | { command?: undefined; problem: Problem }

/** Why a concept cannot be performed whatever the readings are, or null where it can. */
export function whyNotPerformable({ name, recipe, sensors, demonstrated }: Concept): Problem | null {
  const actuators = recipe.inputs.filter(({ role }) => role === 'actuator')
  const relearn = 'Learn it again as a command, which ties the motors to the first readings.'
  if (actuators.length === 0) return { code: NOT_A_COMMAND, message: `"${name}" has no motor in it.`, remedy: relearn }
  if (sensors.every(({ aim }) => aim === undefined)) {
    return { code: NOT_A_COMMAND, message: `"${name}" was not learned as a command.`, remedy: relearn }
  }
  const text = recipe.inputs.find(({ word }) => word !== undefined)
  if (text) {
    const message = `"${name}" reads the text channel "${text.channel}", and a command is solved from numbers.`
    return { code: 'reads-text', message, remedy: 'Learn it again without that channel.' }
  }
  const others = actuators.filter((input) => !wheelOf(input)).map(({ channel }) => channel)
  if (demonstrated && others.length === 0) return null
  return {
    code: 'no-wheels',
    message:
      others.length > 0
        ? `"${name}" sets ${listed(others)}, and Oakling can only set wheel speeds.`
        : `"${name}" was not learned from the speeds of both wheels.`,
    remedy: 'Learn it from two actuators in cm/s, one with "left" in its name and one with "right".',
  }
}

/** The channels that must be read before a concept can be solved. */
export function channelsToRead({ recipe }: Concept): string[] {
  return [...new Set(recipe.inputs.filter(({ role }) => role !== 'actuator').map(({ channel }) => channel))]
}

/** Scans ±`reach`, then zooms in on the cheapest place. A scan is not misled by a ratio's poles, as a descent is. */
function cheapest(
  costsAt: (places: Float64Array) => Float64Array,
  reach: number,
  { scanSteps, zooms }: { scanSteps: number; zooms: number },
): { place: number; cost: number } {
  let best = { place: 0, cost: Infinity }
  let [low, high, steps] = [-reach, reach, scanSteps]
  for (let zoom = 0; zoom <= zooms; zoom++) {
    const step = (high - low) / steps
    const places = new Float64Array(steps + 1).map((_, index) => low + index * step)
    costsAt(places).forEach((cost, index) => {
      if (cost < best.cost) best = { place: places[index], cost }
    })
    ;[low, high, steps] = [Math.max(-reach, best.place - step), Math.min(reach, best.place + step), ZOOM_STEPS]
  }
  return best
}

/**
 * The wheel speeds that put each abstract sensor nearest to its aim, and among those the nearest to the demonstrated
 * ones. They are a command only if the concept itself then holds.
 */
export function solveCommand(concept: Concept, readings: Readings, { maxSpeedCmPerS }: CommandLimits): Solution {
  const { name, recipe, sensors, demonstrated } = concept
  const problem = whyNotPerformable(concept)
  if (problem || !demonstrated) return { problem: problem as Problem }
  const unread = channelsToRead(concept).filter((channel) => !Number.isFinite(readings.get(channel)))
  if (unread.length > 0) {
    const remedy = 'Check the sensor, or move the robot to where a wall is within its range.'
    return { problem: { code: 'no-reading', message: `"${name}" needs a reading of ${listed(unread)}.`, remedy } }
  }

  const sources = new Map(recipe.inputs.map((input) => [input.name, { ...input, wheel: wheelOf(input) }]))
  /** A lead is what the right wheel has over the forward speed, and the left one under it. */
  const columnsAt =
    (forward: number, leads: Float64Array) =>
    (input: string): Float64Array => {
      const { wheel, channel } = sources.get(input)!
      if (!wheel) return new Float64Array(leads.length).fill(readings.get(channel)!)
      return leads.map((lead) => (wheel === 'leftCmPerS' ? forward - lead : forward + lead))
    }
  const { leftCmPerS: usualLeft, rightCmPerS: usualRight } = demonstrated
  const weight = STRAYING_WEIGHT / (usualLeft ** 2 + usualRight ** 2 || 1)
  const bestLead = (forward: number): { place: number; cost: number } => {
    const costsAt = (leads: Float64Array): Float64Array => {
      const costs = leads.map(
        (lead) => weight * ((forward - lead - usualLeft) ** 2 + (forward + lead - usualRight) ** 2),
      )
      for (const { formula, aim, scale } of sensors) {
        if (aim === undefined) continue
        const values = evaluateFormula(formula, columnsAt(forward, leads))
        values.forEach((value, index) => (costs[index] += ((value - aim) / (scale || 1)) ** 2))
      }
      return costs
    }
    return cheapest(costsAt, maxSpeedCmPerS - Math.abs(forward), { scanSteps: 200, zooms: 5 })
  }
  const scan = { scanSteps: 40, zooms: 3 }
  const forward = cheapest((forwards) => forwards.map((each) => bestLead(each).cost), maxSpeedCmPerS, scan).place
  const lead = bestLead(forward).place
  const limited = (cmPerS: number): number => Math.min(Math.max(cmPerS, -maxSpeedCmPerS), maxSpeedCmPerS)
  const speeds = { leftCmPerS: limited(forward - lead), rightCmPerS: limited(forward + lead) }
  const durationS = demonstrated.amount / amountPerS(demonstrated.measure, speeds)

  const { classes, guessedRows } = predict(concept, columnsAt(forward, Float64Array.of(lead)))
  const holds = classes[0] !== concept.otherwise && guessedRows.length === 0
  if (holds && durationS <= MAX_COMMAND_S) return { command: { speeds, durationS } }
  const reason = holds
    ? `it would take over ${MAX_COMMAND_S} s`
    : `the rule does not hold at the best wheel speeds within ±${maxSpeedCmPerS} cm/s`
  const remedy = 'Put the robot where the demonstrations began, or add demonstrations from a place like this.'
  return { problem: { code: 'no-command-fits', message: `No command fits "${name}" here: ${reason}.`, remedy } }
}
