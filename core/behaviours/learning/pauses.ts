import { input } from '../../signals/formula'
import { least, median } from '../../statistics'
import type { Condition } from '../behaviour'
import { durationS, keptSteps, type Take, type Takes } from './resample'
import { plainNumberBetween } from './thresholds'

/** A shorter standstill is a moment between two motions. */
const LEAST_PAUSE_S = 0.3
/** A reading drifts if it moves on by this share of its range in each quarter of a standstill. */
const [STILL_SHARE, USUAL_SHARE] = [0.02, 0.75]
const [FREQUENT_S, FREQUENT_SHARE] = [6, 0.25]
/** Someone who means to stop at a condition drives on under it for no longer than this. */
const REACTION_S = 0.7

/** The standstills under a condition, times how far they lie beyond the driving as a share of the range. */
const LEAST_STOP_SCORE = 0.06
/** A reading that creeps, as a battery's does, moves this many of its smallest changes by rounding alone. */
const ROUNDING_CHANGES = 2.5

interface Standstill {
  take: Take
  from: number
  to: number
}

function standstillsOf(take: Take, rests: number[], leastSteps: number): Standstill[] {
  const found: Standstill[] = []
  const count = take.commands[0].length
  for (let [from, step] = [0, 0]; step <= count; step++) {
    if (step < count && take.commands.every((column, place) => column[step] === rests[place])) continue
    if (step - from >= leastSteps || (from === 0 && step > 0)) found.push({ take, from, to: step })
    from = step + 1
  }
  return found
}

function drifts({ take, from, to }: Standstill, place: number, range: number): boolean {
  const quarters = [0, 1, 2, 3].map((at) =>
    median(
      take.readings[place].subarray(
        Math.floor(from + (at * (to - from)) / 4),
        Math.ceil(from + ((at + 1) * (to - from)) / 4),
      ),
    ),
  )
  const steps = quarters.slice(1).map((value, at) => (value - quarters[at]) / range)
  return steps.every((step) => step > STILL_SHARE) || steps.every((step) => step < -STILL_SHARE)
}

/** Whether a reading drifts all through every take, as a battery drains whatever the driver does. */
function isSteady(takes: Take[], place: number, range: number): boolean {
  return takes.every((take) => drifts({ take, from: 0, to: take.readings[place].length }, place, range))
}

function smallestChange(takes: Take[], place: number): number {
  const changesIn = (values: Float64Array): number[] =>
    Array.from(values.subarray(1), (value, step) => Math.abs(value - values[step]))
  return least(takes.flatMap(({ readings }) => changesIn(readings[place])).filter((change) => change > 0))
}

/**
 * While a robot pauses its readings stand still too. While a heater is off, some reading drifts nearly every time.
 * A driver who lets go every few seconds while the readings run on, as in balancing, is not pausing either.
 */
function pausesAmong(standstills: Standstill[], all: Takes): Standstill[] {
  const later = standstills.filter(({ from }) => from > 0)
  const share = later.length * FREQUENT_S > durationS(all) ? FREQUENT_SHARE : USUAL_SHARE
  const isDrifting = all.inputs.some(
    ({ low, high }, place) =>
      !isSteady(all.takes, place, high - low) &&
      later.filter((each) => drifts(each, place, high - low)).length > share * later.length,
  )
  return isDrifting ? standstills.filter(({ from }) => from === 0) : standstills
}

/** How high a reading was in a standstill. One that only went on rising, as time does, gets no credit for that. */
function stoodAt(values: Float64Array): number {
  const half = Math.ceil(values.length / 2)
  return median(values) - 2 * Math.max(0, median(values.subarray(-half)) - median(values.subarray(0, half)))
}

/** The threshold under which the driver stood still most often, and never drove on for long. */
function stopCondition(all: Takes, standstills: Standstill[], moving: Take[]): Condition | undefined {
  let best: { condition: Condition; score: number } | undefined
  const allowedSteps = REACTION_S / all.stepS
  all.inputs.forEach(({ name, low, high }, place) => {
    const rounding = isSteady(moving, place, high - low) ? ROUNDING_CHANGES * smallestChange(moving, place) : 0
    for (const sign of [1, -1]) {
      const driven = Float64Array.from(
        moving.flatMap(({ readings }) => [...readings[place]]),
        (value) => sign * value,
      )
        .sort()
        .reverse()
      const stood = standstills
        .map(({ take, from, to }) => stoodAt(take.readings[place].subarray(from, to).map((value) => sign * value)))
        .sort((one, other) => other - one)
      // Standstills from the most extreme on, while the driving that goes beyond them stays within their reactions.
      for (let count = Math.min(2, moving.length); count <= stood.length; count++) {
        const beyond = driven[Math.min(driven.length - 1, Math.ceil(count * allowedSteps))]
        if (stood[count - 1] - beyond <= rounding) continue
        const lead = (stood[count - 1] - beyond) / (high - low)
        const score = count * lead
        if (count < moving.length / 2 || !(score > (best?.score ?? LEAST_STOP_SCORE))) continue
        const value = sign * plainNumberBetween(beyond, stood[count - 1])
        best = { score, condition: { formula: input(name), is: sign > 0 ? 'above' : 'at most', value } }
      }
    }
  })
  return best?.condition
}

/**
 * Cuts out the times at which the driver only paused. Where standing still was the answer to some reading, as on a
 * charger, it also gives that condition, and cuts out all that meets it.
 */
export function withoutPauses(
  all: Takes,
  rests: (number | null)[],
): { takes: Take[]; stop: Condition | undefined; pausedS: number } {
  if (rests.some((rest) => rest === null)) return { takes: all.takes, stop: undefined, pausedS: 0 }
  const pauses = pausesAmong(
    all.takes.flatMap((take) => standstillsOf(take, rests as number[], LEAST_PAUSE_S / all.stepS)),
    all,
  )
  const moving = all.takes.map((take) => {
    const isPaused = new Uint8Array(take.commands[0].length)
    for (const { from, to } of pauses.filter((each) => each.take === take)) isPaused.fill(1, from, to)
    return keptSteps(take, (step) => !isPaused[step])
  })
  const stop = stopCondition(
    all,
    pauses.filter(({ from }) => from > 0),
    moving.filter(({ isCorrection }) => !isCorrection),
  )
  const place = all.inputs.findIndex(({ name }) => stop?.formula.kind === 'input' && name === stop.formula.name)
  const meets = (value: number): boolean => stop !== undefined && value > stop.value === (stop.is === 'above')
  const unmeant = pauses.filter(
    ({ take, from, to }) => !stop || !meets(median(take.readings[place].subarray(from, to))),
  )
  return {
    takes: stop ? moving.map((take) => keptSteps(take, (step) => !meets(take.readings[place][step]))) : moving,
    stop,
    pausedS: unmeant.reduce((sum, { from, to }) => sum + (to - from) * all.stepS, 0),
  }
}
