import { addState, countMet, emptyGraph, ensureChoice, ensureOutcome, stateOf } from '../graph/graph'
import type { Choice, State } from '../graph/graph'
import { expectedValue, type Model } from '../planning/planner'
import { solvePotentials } from '../planning/potentials'
import type { ActionRules, EffectRule } from './action-rules'
import type { Condition, Facts } from './conditions'
import type { Foresight, Place, PlannedStep } from './foresight'

const MAX_PLACES = 1500
const MAX_STEPS_TOLD = 100

export interface Way {
  /** The likeliest steps. */
  steps: PlannedStep[]
  /** Whether any of them was never tried where it would be done. */
  hasGuess: boolean
  /** On the planner's scale. */
  value: number
}

/** The actions that can bring the need nearer from here: those that meet it, and those that bring about what they need. */
export function usefulActions(rules: ActionRules, need: string, start: Facts): string[] {
  const left = new Map<EffectRule, string>()
  for (const action of rules.actions) for (const rule of rules.effectsOf(action).rules) left.set(rule, action)
  const [wanted, unwanted, mayHold, actions] = [new Set<string>(), new Set<string>(), new Set(start), new Set<string>()]
  const ask = ({ fact, holds }: Condition): unknown => (holds ? wanted : unwanted).add(fact)
  for (let count = Infinity; left.size < count;) {
    count = left.size
    for (const [rule, action] of left) {
      const helps =
        rule.meets.includes(need) ||
        rule.add.some((fact) => wanted.has(fact)) ||
        rule.remove.some((fact) => unwanted.has(fact) && mayHold.has(fact))
      if (!helps) continue
      left.delete(rule)
      // That a fact is absent before it is added is no reason to remove it.
      rule.when.filter(({ fact }) => !rule.add.includes(fact)).forEach(ask)
      if (!actions.has(action)) rules.offerOf(action).flat().forEach(ask)
      actions.add(action)
      for (const fact of rule.add) mayHold.add(fact)
    }
  }
  return [...actions]
}

/** The places that the useful actions lead to from one, as a graph that the planner solves like the memory's own. */
export class ImaginedGraph {
  private readonly model: Model
  private readonly states = new Map<string, State>()
  private readonly keys = new Map<State, string>()
  private readonly guesses = new Set<Choice>()
  private readonly potentialOf: (state: State) => number

  constructor(
    memory: Model,
    foresight: Foresight,
    start: Place,
    private readonly need: string,
  ) {
    const { totalCost, stepCount } = memory.graph
    const graph = { ...emptyGraph(), totalCost, stepCount }
    this.model = { graph, settings: memory.settings }
    const newState = (): State => addState(graph, graph.states.size, [])
    const ends = { met: Object.assign(newState(), { meets: [need] }), 'dead end': newState() }
    const places: Place[] = []
    const stateFor = (place: Place): State => {
      if (!this.states.has(place.key)) {
        const state = Object.assign(newState(), { pinnedPotentials: place.state?.pinnedPotentials ?? [] })
        this.states.set(place.key, state)
        this.keys.set(state, place.key)
        places.push(place)
      }
      return this.states.get(place.key)!
    }
    const actions = usefulActions(foresight.rules, need, start.facts)
    stateFor(start)
    for (let at = 0; at < places.length && at < MAX_PLACES; at++) {
      const from = stateFor(places[at])
      for (const action of actions) {
        const forecast = foresight.isOpen(action, places[at]) && foresight.forecast(action, places[at], need)
        if (!forecast) continue
        const choice = Object.assign(ensureChoice(from, action), { cost: forecast.cost })
        if (forecast.isGuess) this.guesses.add(choice)
        for (const { chance, next } of forecast.results) {
          const outcome = ensureOutcome(from, action, typeof next === 'string' ? ends[next] : stateFor(next))
          outcome.count += chance
          if (next === 'met') countMet(outcome, need, chance)
        }
      }
    }
    this.potentialOf = solvePotentials(this.model, need)
  }

  get placeCount(): number {
    return this.states.size
  }

  /** Whether it reaches as far as a place, and was made knowing what is offered there. */
  covers({ key, actions }: Place): boolean {
    const choices = this.states.get(key)?.choices ?? []
    return choices.length > 0 && choices.every(({ action }) => actions?.includes(action))
  }

  wayFrom({ key }: Place): Way | null {
    const way: Way = { steps: [], hasGuess: false, value: 0 }
    const passed = new Set<State>()
    for (let state = this.states.get(key); state && !passed.has(state) && passed.size < MAX_STEPS_TOLD;) {
      passed.add(state)
      const values = state.choices.map((choice) => expectedValue(this.model, choice, this.need, this.potentialOf))
      const value = Math.max(0, ...values)
      if (value === 0) break
      const best: Choice = state.choices[values.indexOf(value)]
      way.value ||= value
      way.steps.push({ key: this.keys.get(state)!, action: best.action })
      way.hasGuess ||= this.guesses.has(best)
      const onward = best.outcomes.filter(({ to }) => !passed.has(stateOf(this.model.graph, to)))
      const [likeliest] = onward.toSorted((one, other) => other.count - one.count)
      state = likeliest && stateOf(this.model.graph, likeliest.to)
    }
    return way.steps.length > 0 ? way : null
  }
}
