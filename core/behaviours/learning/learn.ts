import { OaklingError } from '../../errors'
import { type Progress, progressBetween } from '../../progress'
import { significant } from '../../statistics'
import { counted, listed } from '../../wording'
import {
  asInLaws,
  type Behaviour,
  BEHAVIOUR_FORMAT,
  BEHAVIOUR_FORMAT_VERSION,
  type BehaviourOutput,
} from '../behaviour'
import { withInputsRead } from '../edit-inputs'
import { outputShown } from '../output-shown'
import { withStateNames } from '../state-names'
import { comparisonsIn } from './comparisons'
import { likelyDelays, USUAL_DELAY_S } from './delay'
import { echoesIn } from './echoes'
import type { Lesson } from './lesson'
import { withoutPauses } from './pauses'
import { withRates } from './rates'
import { durationS, resample, type Takes } from './resample'
import { bestStates } from './states'
import { isPairIn, type Steps, stepsOf } from './steps'

const LEAST_DRIVEN_S = 2

function outputsOf({ outputs }: Lesson, { takes }: Takes): BehaviourOutput[] {
  return outputs.map((channel, place) =>
    outputShown(
      channel,
      takes.flatMap(({ commands }) => [...commands[place]]),
    ),
  )
}

function withoutInputs(all: Takes, places: number[]): Takes {
  const kept = <Item>(items: Item[]): Item[] => items.filter((_, place) => !places.includes(place))
  return {
    ...all,
    inputs: kept(all.inputs),
    takes: all.takes.map((take) => ({ ...take, readings: kept(take.readings) })),
  }
}

function refuse(message: string, remedy: string): never {
  throw new OaklingError('no-demonstration', message, remedy)
}

/** A few states that answer the readings as the demonstrations did. */
export function learnBehaviour(lesson: Lesson, onProgress: Progress = () => {}): Behaviour {
  const outputNames = listed(lesson.outputs.map(({ name }) => name))
  const demonstrations = lesson.demonstrations.filter(({ timesS }) => timesS.at(-1)! > timesS[0])
  const shownS = demonstrations.reduce((sum, { timesS }) => sum + timesS.at(-1)! - timesS[0], 0)
  const tooShort = (): never =>
    refuse(
      `These demonstrations set ${outputNames} for less than ${LEAST_DRIVEN_S} s.`,
      'Record the robot while you drive it.',
    )
  if (shownS < LEAST_DRIVEN_S) tooShort()
  const recorded = resample({ ...lesson, demonstrations })
  if (durationS(recorded) < LEAST_DRIVEN_S) tooShort()
  const echoes = echoesIn(recorded)
  const heard = withoutInputs(recorded, echoes)
  if (heard.inputs.length === 0)
    refuse(
      'No sensor varies in these demonstrations, except those that repeat the motor commands.',
      'Also record a sensor that the robot should react to.',
    )
  const { takes: rated, outputs } = withRates(heard, outputsOf(lesson, recorded), Object.values(lesson.wheels ?? {}))
  const { takes, stop, pausedS } = withoutPauses(
    rated,
    outputs.map(({ rest, rate }) => (rate ? null : rest)),
  )
  const driven = { ...heard, takes: takes.filter(({ commands }) => commands[0].length > 0) }
  if (durationS(driven) < LEAST_DRIVEN_S) tooShort()

  const isPair = outputs.every(({ rest, rate }) => rest !== null && !rate) && isPairIn(driven, lesson)
  const comparisons = comparisonsIn(stepsOf(driven, lesson, Math.round(USUAL_DELAY_S / driven.stepS), isPair))
  const typed = [...(lesson.typed ?? []), ...comparisons]
  const stepsAt = (delay: number): Steps => stepsOf(driven, { ...lesson, typed }, delay, isPair)
  const delays = likelyDelays(driven.stepS, stepsAt)
  onProgress(0.2)
  const frame: Behaviour = {
    format: BEHAVIOUR_FORMAT,
    formatVersion: BEHAVIOUR_FORMAT_VERSION,
    name: lesson.name,
    inputs: heard.inputs,
    outputs,
    ...(lesson.wheels && { wheels: lesson.wheels }),
    states: stop ? [{ name: '', when: [stop], base: outputs.map(({ rest }) => rest!), terms: [] }] : [],
    starts: driven.takes
      .filter(({ isCorrection }) => !isCorrection)
      .map(({ readings }) => readings.map(([first]) => first)),
    notes: [],
  }
  const { states, steps } = bestStates(
    { ...frame, outputs: outputs.map(asInLaws) },
    delays.map(stepsAt),
    progressBetween(onProgress, 0.2, 0.9),
  )
  const notes = [
    `Learned from ${Math.round(durationS(driven))} s of driving in ${counted(driven.takes.length, 'demonstration')}.`,
    ...(pausedS >= 1 ? [`Left out ${Math.round(pausedS)} s of pauses.`] : []),
    ...(steps.delay > 0
      ? [
          `The driver's reaction time was about ${significant(steps.delay * driven.stepS, 1)} s. The behaviour does not copy this delay.`,
        ]
      : []),
    ...(echoes.length > 0
      ? [
          `Left out ${listed(echoes.map((place) => recorded.inputs[place].name))}, which only repeated the motor commands.`,
        ]
      : []),
  ]
  return withStateNames(withInputsRead({ ...frame, states, notes }))
}
