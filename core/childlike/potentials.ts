import type { StateId } from './experience'
import { isForbidden, pinnedPotential, stateOf, weights, type Graph, type State } from './graph'
import { effortFactor, metShare, onwardShare, type Model } from './planner'

const TOLERANCE = 1e-11
/** Bounds the work on a huge, tangled memory. Values rise from zero, so stopping early only understates them. */
const MAX_TERMS_SUMMED = 50_000_000

/**
 * Each Q(s,a) as `gain + Σ factor · V(target)`, with the action's self-loop already solved. The lists are flat, since a
 * large memory sweeps them many times: a state's equations, and an equation's terms, begin where the last ones ended.
 */
interface Equations {
  equationEnds: number[]
  gains: number[]
  termEnds: number[]
  targets: number[]
  factors: number[]
}

/** The states from which the need can be met, nearest to it first, so that one sweep carries a value far. */
function statesThatLeadTo(graph: Graph, need: string): State[] {
  const found = new Set<StateId>()
  for (const state of graph.states.values()) {
    if (pinnedPotential(state, need) !== undefined) found.add(state.id)
    if (state.meets.includes(need)) for (const id of state.predecessors) found.add(id)
  }
  for (const id of found) for (const predecessor of stateOf(graph, id).predecessors) found.add(predecessor)
  return [...found].map((id) => stateOf(graph, id))
}

function addEquations(all: Equations, model: Model, state: State, need: string, indexOf: Map<StateId, number>): void {
  const { gains, termEnds, targets, factors } = all
  const pinned = pinnedPotential(state, need)
  if (pinned !== undefined) {
    gains.push(pinned)
    termEnds.push(targets.length)
    return
  }
  for (const choice of state.choices) {
    if (choice.outcomes.length === 0 || isForbidden(model.graph, choice)) continue
    const effort = effortFactor(model, choice)
    const firstTerm = targets.length
    let gain = 0
    let leaves = 1
    weights(choice).forEach((weight, index) => {
      const outcome = choice.outcomes[index]
      const met = metShare(outcome, stateOf(model.graph, outcome.to), need)
      const factor = effort * weight * onwardShare(outcome, met) * model.settings.discount
      const target = indexOf.get(outcome.to)
      gain += effort * weight * met
      if (outcome.to === state.id) leaves -= factor
      else if (target !== undefined) {
        targets.push(target)
        factors.push(factor)
      }
    })
    for (let term = firstTerm; term < factors.length; term++) factors[term] /= leaves
    gains.push(gain / leaves)
    termEnds.push(targets.length)
  }
}

/** Backs every state up once, and answers whether any value still moved. */
function sweep({ equationEnds, gains, termEnds, targets, factors }: Equations, values: Float64Array): boolean {
  let moving = false
  for (let index = 0, equation = 0, term = 0; index < values.length; index++) {
    let best = 0
    for (; equation < equationEnds[index]; equation++) {
      let value = gains[equation]
      for (; term < termEnds[equation]; term++) value += factors[term] * values[targets[term]]
      if (value > best) best = value
    }
    if (best - values[index] > TOLERANCE * best) moving = true
    values[index] = best
  }
  return moving
}

/** V(s) without curiosity, by value iteration. It depends on the graph alone, so asking never changes a run. */
export function solvePotentials(model: Model, need: string): (state: State) => number {
  const states = statesThatLeadTo(model.graph, need)
  const indexOf = new Map(states.map((state, index) => [state.id, index]))
  const all: Equations = { equationEnds: [], gains: [], termEnds: [], targets: [], factors: [] }
  for (const state of states) {
    addEquations(all, model, state, need, indexOf)
    all.equationEnds.push(all.gains.length)
  }
  const values = new Float64Array(states.length)
  let summed = 0
  while (summed < MAX_TERMS_SUMMED && sweep(all, values)) summed += all.gains.length + all.targets.length
  return (state) => {
    const index = indexOf.get(state.id)
    return index === undefined ? 0 : values[index]
  }
}
