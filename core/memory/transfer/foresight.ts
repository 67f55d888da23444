import { instructedChoice, isForbidden } from '../graph/bans'
import {
  type Choice,
  factsKey,
  findChoice,
  type Graph,
  meanCost,
  type State,
  stateOf,
  tries,
  weights,
} from '../graph/graph'
import { metShare, onwardShare } from '../planning/planner'
import type { ActionRules, EffectRule } from './action-rules'
import { allHold, type Facts } from './conditions'

/** A set of facts that the agent thinks about, and its state if memory has one. */
export interface Place {
  key: string
  facts: Facts
  state: State | undefined
  /** What is offered. Where that was never seen, the rules say. */
  actions: readonly string[] | undefined
}

/** A step of a plan, and the key of the place where it is taken. */
export interface PlannedStep {
  key: string
  action: string
}

interface Result {
  chance: number
  next: Place | 'met' | 'dead end'
}

/** What an action is expected to do in a place. */
export interface Forecast {
  results: Result[]
  cost: number
  /** It was never tried there. */
  isGuess: boolean
}

/** Unless it is curious, a guess is given this many failures more than were seen, so that a way that is known wins among equals. */
const DOUBT = 0.2
/** The rules say nothing where more than this share of an action's results elsewhere cannot happen here. */
const MAX_UNEXPLAINED = 0.05
/** Beside a state's own tries, those elsewhere count as this many at most. One stroke of bad luck then starts no detour. */
const MAX_BORROWED_TRIES = 10
/** A frozen memory never learns that a step is in vain, so it is suggested only this often in one scene. */
const MAX_SUGGESTIONS = 6

const sum = (values: number[]): number => values.reduce((total, each) => total + each, 0)

export function ownChoice(action: string, { state }: Place): Choice {
  return (state && findChoice(state, action)) ?? { action, cost: 0, outcomes: [], forbidden: false }
}

/** What the scenes of this trial have shown, which a frozen memory does not learn. */
export type Visits = Map<string, { actions: readonly string[]; suggested: readonly string[] }>

export function isWornOut(visits: Visits, key: string, action: string): boolean {
  return (visits.get(key)?.suggested.filter((each) => each === action).length ?? 0) >= MAX_SUGGESTIONS
}

const seenIn = (state?: State): string[] | undefined =>
  state?.visits ? state.choices.map(({ action }) => action) : undefined

/** Tells what actions do, from a state's own links and from the rules. */
export class Foresight {
  private readonly places = new Map<string | State, Place>()

  constructor(
    readonly graph: Graph,
    readonly rules: ActionRules,
    private readonly visits: Visits,
    private readonly isCurious: boolean,
  ) {}

  placeOf(facts: readonly string[]): Place {
    const key = factsKey(facts)
    const known = this.places.get(key)
    if (known) return known
    const id = this.graph.aliases.get(key)
    const state = id === undefined ? undefined : stateOf(this.graph, id)
    const place = { key, facts: new Set(facts), state, actions: this.visits.get(key)?.actions ?? seenIn(state) }
    this.places.set(key, place)
    return place
  }

  /** Where this trial's visits change what `isOpen` says of these actions. With the same surprises, it foresees the same. */
  surprises(actions: string[]): string[] {
    return [...this.visits]
      .flatMap(([key, visit]) => {
        const { facts, state } = this.placeOf(JSON.parse(key) as string[])
        const seen = seenIn(state)
        const isSurprise = (action: string): boolean =>
          visit.actions.includes(action) !== (seen?.includes(action) ?? this.rules.isOffered(action, facts))
        const wornOut = actions.filter((action) => isWornOut(this.visits, key, action))
        const unexpected = actions.filter(isSurprise)
        return wornOut.length + unexpected.length > 0 ? JSON.stringify([key, unexpected, wornOut]) : []
      })
      .sort()
  }

  /** Offered there, as far as is known, and against no ban or instruction. */
  isOpen(action: string, place: Place): boolean {
    if (!(place.actions?.includes(action) ?? this.rules.isOffered(action, place.facts))) return false
    const instructed = place.state && instructedChoice(this.graph, place.state)
    if (instructed) return instructed.action === action
    return !isForbidden(this.graph, ownChoice(action, place)) && !isWornOut(this.visits, place.key, action)
  }

  /** Null where it cannot tell. What a person has said of a link stands as it is. */
  forecast(action: string, place: Place, need: string | null): Forecast | null {
    const own = ownChoice(action, place)
    const isEdited = own.corrections || own.outcomes.some(({ edited, pinnedWeight }) => edited || pinnedWeight !== null)
    const { rules, meanCost: usualCost } = this.rules.effectsOf(action)
    const fitting = isEdited ? [] : fittingRules(rules, place.facts)
    if (!isEdited && own.outcomes.length === 0) {
      if (fitting.length === 0) return null
      return { results: this.byRules(fitting, place, need, this.isCurious ? 0 : DOUBT), cost: usualCost, isGuess: true }
    }
    const borrowed = Math.min(MAX_BORROWED_TRIES, ...fitting.map(({ tryCount }) => tryCount - tries(own)))
    const isUnsure = fitting.some(({ count, tryCount }) => count < tryCount)
    const share = isUnsure && borrowed > 0 ? borrowed / (borrowed + tries(own)) : 0
    if (share === 0) return { results: this.byLinks(own, need), cost: meanCost(own), isGuess: false }
    const scaled = (results: Result[], by: number): Result[] =>
      results.map(({ chance, next }) => ({ chance: by * chance, next }))
    const results = [
      ...scaled(this.byLinks(own, need), 1 - share),
      ...scaled(this.byRules(fitting, place, need, 0), share),
    ]
    return { results, cost: meanCost(own), isGuess: false }
  }

  private placeOfState(state: State): Place {
    if (!this.places.has(state)) this.places.set(state, this.placeOf(state.facts))
    return this.places.get(state)!
  }

  private byLinks(choice: Choice, need: string | null): Result[] {
    const shares = weights(choice)
    // Pinned weights may leave a rest, which the planner counts as lost.
    const rest: Result = { chance: 1 - sum(shares), next: 'dead end' }
    const linked = shares.flatMap((weight, index): Result[] => {
      const outcome = choice.outcomes[index]
      const to = stateOf(this.graph, outcome.to)
      const met = need === null ? 0 : metShare(outcome, to, need)
      const onward = onwardShare(outcome, met)
      return [
        { chance: weight * met, next: 'met' },
        { chance: weight * onward, next: this.placeOfState(to) },
        { chance: weight * (1 - met - onward), next: 'dead end' },
      ]
    })
    return [...linked, rest].filter(({ chance }) => chance > 1e-9)
  }

  private byRules(fitting: EffectRule[], place: Place, need: string | null, doubt: number): Result[] {
    const total = Math.max(1, sum(fitting.map(({ count, tryCount }) => count / tryCount)))
    const results = fitting.map(({ add, remove, meets, isDeadEnd, count, tryCount }): Result => {
      const chance = count / (tryCount + doubt) / total
      if (need !== null && meets.includes(need)) return { chance, next: 'met' }
      const kept = [...place.facts].filter((fact) => !remove.includes(fact) && !this.rules.isMark(fact))
      const next = this.placeOf([...add, ...kept])
      return { chance, next: isDeadEnd || this.graph.deletedScenes.has(next.key) ? 'dead end' : next }
    })
    const idleChance = 1 - sum(results.map(({ chance }) => chance))
    return idleChance > 1e-9 ? [...results, { chance: idleChance, next: place }] : results
  }
}

/** The rules that apply, if together they account for what the action does. */
function fittingRules(rules: EffectRule[], facts: Facts): EffectRule[] {
  const fitting = rules.filter(({ when }) => allHold(when, facts))
  const idleShare = Math.max(0, ...fitting.map(({ idleCount, tryCount }) => idleCount / tryCount))
  return idleShare + sum(fitting.map(({ count, tryCount }) => count / tryCount)) < 1 - MAX_UNEXPLAINED ? [] : fitting
}
