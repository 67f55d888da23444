import { formulaValue } from '../signals/formula'
import { clamp, significant } from '../statistics'
import {
  asInLaws,
  type Behaviour,
  type BehaviourInput,
  type BehaviourOutput,
  type Condition,
  type State,
} from './behaviour'

/** A reading that lies this many times the range that was shown outside that range is not believed. */
export const STRANGE_SPANS = 4
/** Even a sensor that is often silent counts as dead after this long. */
export const LONGEST_SILENCE_S = 20
/** An output that is set by its rate moves for no longer than this between two rows. */
export const LONGEST_MOVE_S = 1
/** Times are sums of decimals. */
export const TIME_SLACK_S = 1e-6

export interface Step {
  /** One for each output. Null for a position that has not been set yet. */
  values: (number | null)[]
  /** The place of the present state, or null where it has stopped. */
  state: number | null
  /** Why it has stopped, as a sentence. */
  stopReason: string | null
}

/** The readings that an input takes at face value. One that was never shown below 0 prints that for no reading. */
export function believedRange({ low, high }: BehaviourInput): [least: number, greatest: number] {
  const margin = STRANGE_SPANS * (high - low)
  return [low > 0 ? Math.max(low - margin, -(high - low) / 1000) : low - margin, high + margin]
}

interface Heard {
  value: number
  atS: number
  /** The last reading that was not believed, since the last that was. */
  strange?: number
}

/** Runs a behaviour row by row. It goes on when what stopped it has passed, so whoever drives must end the run. */
export class BehaviourRunner {
  private readonly heard: Heard[]
  private readonly ranges: [number, number][]
  private readonly readings = new Map<string, number>()
  private readonly lawOutputs: BehaviourOutput[]
  /** Where each output that is set by its rate has got to. */
  private readonly reached: number[]
  private lastS = Infinity
  private state: number | null = null
  private sinceS = 0
  private startS: number | undefined
  private values: Step['values']

  constructor(readonly behaviour: Behaviour) {
    this.heard = behaviour.inputs.map(() => ({ value: NaN, atS: -Infinity }))
    this.ranges = behaviour.inputs.map(believedRange)
    this.lawOutputs = behaviour.outputs.map(asInLaws)
    this.reached = behaviour.outputs.map(({ rate }) => rate?.start ?? NaN)
    this.values = behaviour.outputs.map(({ rest }) => rest)
  }

  /** `row` has a reading for each input in its own unit, or one that is not finite. Times never decrease. */
  step(timeS: number, row: ArrayLike<number>): Step {
    const { inputs, outputs, states } = this.behaviour
    this.startS ??= timeS
    inputs.forEach((input, place) => this.hear(input, place, timeS, row[place]))
    const reasons = inputs.map((input, place) => this.read(input, place, timeS))
    const stopReason = reasons.find((reason) => reason !== null) ?? null
    if (stopReason) {
      this.state = null
      this.values = outputs.map(({ rest }, place) => rest ?? this.values[place])
    } else {
      if (!this.persists(timeS)) this.begin(timeS)
      this.values = this.lawOf(states[this.state!]).map((value, place) => {
        const { rate, low, high } = outputs[place]
        if (!rate) return value
        const movedS = clamp(timeS - this.lastS, 0, LONGEST_MOVE_S)
        return (this.reached[place] = clamp(this.reached[place] + value * movedS, low, high))
      })
    }
    this.lastS = timeS
    return { values: this.values, state: this.state, stopReason }
  }

  private hear({ low }: BehaviourInput, place: number, timeS: number, reading: number): void {
    const [least, greatest] = this.ranges[place]
    if (reading >= least && reading <= greatest) this.heard[place] = { value: reading, atS: timeS }
    else if (Number.isFinite(reading) && !(reading < 0 && low > 0)) this.heard[place].strange = reading
  }

  /** Answers why the input cannot be used, if it cannot. */
  private read(
    { name, unit, holdS, whenSilent, low, high }: BehaviourInput,
    place: number,
    timeS: number,
  ): string | null {
    const { value, atS, strange } = this.heard[place]
    const isFresh = timeS - atS <= holdS + TIME_SLACK_S
    this.readings.set(name, isFresh ? value : (whenSilent ?? NaN))
    const silentS = timeS - Math.max(atS, this.startS!)
    if (isFresh || (whenSilent !== undefined && strange === undefined && silentS <= LONGEST_SILENCE_S)) return null
    if (strange === undefined) return `No reading is coming from ${name}.`
    const [read, from, to] = [strange, low, high].map((each) => significant(each, 3))
    return `${name} reads ${read}${unit && ` ${unit}`}, far outside the demonstrated range of ${from} to ${to}.`
  }

  private persists(timeS: number): boolean {
    if (this.state === null) return false
    const { lastsS = 0, until } = this.behaviour.states[this.state]
    return timeS - this.sinceS < lastsS - TIME_SLACK_S || (until !== undefined && !this.holds(until))
  }

  private begin(timeS: number): void {
    const before = this.state
    this.state = this.behaviour.states.findIndex(
      ({ after = before, when }) => after === before && when.every((condition) => this.holds(condition)),
    )
    this.sinceS = timeS
  }

  /** A formula with no value, as for 0/0, meets no condition and adds nothing to a law. */
  private holds({ formula, is, value }: Condition): boolean {
    const reading = formulaValue(formula, this.readings)
    return is === 'above' ? reading > value : reading <= value
  }

  private lawOf({ base, terms }: State): number[] {
    const offsets = terms.map(
      ({ formula, centre, low, high }) => clamp(formulaValue(formula, this.readings), low, high) - centre || 0,
    )
    return this.lawOutputs.map(({ low, high }, place) =>
      clamp(
        terms.reduce((sum, { gains }, at) => sum + gains[place] * offsets[at], base[place]),
        low,
        high,
      ),
    )
  }
}
