import type { Concept } from '../concepts/concept'
import { amountPerS, type Demonstrated, demonstratedOn, wheelByName, type WheelOf } from '../concepts/demonstrations'
import { predict } from '../concepts/predict'
import type { Problem } from '../errors'
import { evaluateFormula } from '../signals/formula'
import type { WheelSpeeds } from '../wire/wheel-speeds'
import { listed } from '../wording'

export const MAX_COMMAND_S = 180
/** The problem that learning the concept again as a command mends. */
export const NOT_A_COMMAND = 'not-a-command'

/** What straying from the demonstrated speeds costs, against missing an aim. It only settles what the aims leave open. */
const STRAYING_WEIGHT = 1e-4
/** The most that straying in one way can count over straying in the other. */
const MAX_STIFFNESS = 100
const ZOOM_STEPS = 20

export interface DriveCommand {
  speeds: WheelSpeeds
  durationS: number
}

export interface CommandLimits {
  maxSpeedCmPerS: number
  wheelOf?: WheelOf
}

/** By channel name. What is absent or not finite is no reading. */
export type Readings = ReadonlyMap<string, number>
export type Solution = { command: DriveCommand; problem?: undefined } | { command?: undefined; problem: Problem }

/** Why a concept cannot be performed whatever the readings are, or null where it can. */
export function whyNotPerformable(
  { name, recipe, sensors, demonstrated }: Concept,
  wheelOf = wheelByName,
): Problem | null {
  const actuators = recipe.inputs.filter(({ role }) => role === 'actuator')
  const relearn = 'Learn it again as a command, so that the wheel speeds can be calculated from the sensor readings.'
  if (actuators.length === 0)
    return { code: NOT_A_COMMAND, message: `"${name}" does not use any motor channel.`, remedy: relearn }
  if (sensors.every(({ aim }) => aim === undefined)) {
    return { code: NOT_A_COMMAND, message: `"${name}" was not learned as a command.`, remedy: relearn }
  }
  const text = recipe.inputs.find(({ word }) => word !== undefined)
  if (text) {
    const message = `"${name}" reads the text channel "${text.channel}", and a command needs numeric channels.`
    return { code: 'reads-text', message, remedy: 'Learn it again without that channel.' }
  }
  const others = actuators.filter((input) => !wheelOf(input)).map(({ channel }) => channel)
  if (others.length === 0 && demonstratedOn(demonstrated, recipe.inputs, wheelOf)) return null
  return {
    code: 'no-wheels',
    message:
      others.length > 0
        ? `"${name}" sets ${listed(others)}, and Oakling can only set wheel speeds.`
        : `"${name}" was not learned from the speeds of both wheels.`,
    remedy:
      others.length > 0
        ? 'Learn it again without that, or, if it is a wheel’s speed in cm/s, say so in the robot’s profile.'
        : 'Learn it from two actuators in cm/s, one for each wheel.',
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

/** What the demonstrations held steady costs more to change: a formula need not mention it, and yet relies on it. */
function strayingCost(demonstrated: Demonstrated): (forward: number, lead: number) => number {
  const { leftCmPerS, rightCmPerS, forwardSpreadCmPerS, leadSpreadCmPerS } = demonstrated
  const weight = STRAYING_WEIGHT / (leftCmPerS ** 2 + rightCmPerS ** 2 || 1)
  const widest = Math.max(forwardSpreadCmPerS, leadSpreadCmPerS)
  const squared = (offset: number, spread: number): number =>
    (offset * Math.min(widest / spread || 1, MAX_STIFFNESS)) ** 2
  return (forward, lead) =>
    weight *
    (squared(forward - (rightCmPerS + leftCmPerS) / 2, forwardSpreadCmPerS) +
      squared(lead - (rightCmPerS - leftCmPerS) / 2, leadSpreadCmPerS))
}

/**
 * The wheel speeds that put each abstract sensor nearest to its aim, and among those the nearest to the demonstrated
 * ones. They are a command only if the concept itself then holds.
 */
export function solveCommand(concept: Concept, readings: Readings, limits: CommandLimits): Solution {
  const { maxSpeedCmPerS, wheelOf = wheelByName } = limits
  const { name, recipe, sensors } = concept
  const demonstrated = demonstratedOn(concept.demonstrated, recipe.inputs, wheelOf)
  const problem = whyNotPerformable(concept, wheelOf)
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
      return leads.map((lead) => (wheel === 'left' ? forward - lead : forward + lead))
    }
  const straying = strayingCost(demonstrated)
  const reach = 2 * Math.max(maxSpeedCmPerS, Math.abs(demonstrated.leftCmPerS), Math.abs(demonstrated.rightCmPerS))
  const bestLead = (forward: number): { place: number; cost: number } => {
    const costsAt = (leads: Float64Array): Float64Array => {
      const costs = leads.map((lead) => straying(forward, lead))
      for (const { formula, aim, scale } of sensors) {
        if (aim === undefined) continue
        const values = evaluateFormula(formula, columnsAt(forward, leads))
        values.forEach((value, index) => (costs[index] += ((value - aim) / (scale || 1)) ** 2))
      }
      return costs
    }
    return cheapest(costsAt, reach - Math.abs(forward), { scanSteps: 200, zooms: 5 })
  }
  const scan = { scanSteps: 40, zooms: 3 }
  const idealForward = cheapest((forwards) => forwards.map((each) => bestLead(each).cost), reach, scan).place
  const idealLead = bestLead(idealForward).place
  // Slowing both wheels alike keeps the path, where capping the faster one would straighten it.
  const slowing = Math.min(1, maxSpeedCmPerS / (Math.abs(idealForward) + Math.abs(idealLead)))
  const [forward, lead] = [idealForward * slowing, idealLead * slowing]
  const limited = (cmPerS: number): number => Math.min(Math.max(cmPerS, -maxSpeedCmPerS), maxSpeedCmPerS)
  const speeds = { leftCmPerS: limited(forward - lead), rightCmPerS: limited(forward + lead) }
  const durationS = demonstrated.amount / amountPerS(demonstrated.measure, speeds)

  const { classes, guessedRows } = predict(concept, columnsAt(forward, Float64Array.of(lead)))
  const holds = classes[0] !== concept.otherwise && guessedRows.length === 0
  if (holds && durationS <= MAX_COMMAND_S) return { command: { speeds, durationS } }
  const reason = holds
    ? `it would take over ${MAX_COMMAND_S} s`
    : `no wheel speeds within ±${maxSpeedCmPerS} cm/s satisfy the rule`
  const remedy = 'Put the robot where the demonstrations began, allow more speed, or demonstrate from here.'
  return { problem: { code: 'no-command-fits', message: `No command fits "${name}" here: ${reason}.`, remedy } }
}
