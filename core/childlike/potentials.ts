import type { StateId } from './experience'
import { isForbidden, pinnedPotential, stateOf, weights, type Graph, type State } from './graph'
import { effortFactor, metShare, onwardShare, type Model } from './planner'

const TOLERANCE = 1e-11
/** Bounds the work on a huge, tangled memory. Values rise from zero, so stopping early only understates them. */
const MAX_TERMS_SUMMED = 50_000_000

/** Q(s,a) as `gain + Σ factors[i] · V(targets[i])`, with the action's self-loop already solved. */
interface Equation {
  gain: number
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

function equationsOf(model: Model, state: State, need: string, indexOf: Map<StateId, number>): Equation[] {
  const pinned = pinnedPotential(state, need)
  if (pinned !== undefined) return [{ gain: pinned, targets: [], factors: [] }]
  const usable = state.choices.filter((choice) => choice.outcomes.length > 0 && !isForbidden(model.graph, choice))
  return usable.map((choice) => {
    const effort = effortFactor(model, choice)
    const targets: number[] = []
    const factors: number[] = []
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
    return { gain: gain / leaves, targets, factors: factors.map((factor) => factor / leaves) }
  })
}

/** V(s) without curiosity, by value iteration. It depends on the graph alone, so asking never changes a run. */
export function solvePotentials(model: Model, need: string): (state: State) => number {
  const states = statesThatLeadTo(model.graph, need)
  const indexOf = new Map(states.map((state, index) => [state.id, index]))
  const equations = states.map((state) => equationsOf(model, state, need, indexOf))
  const values = new Float64Array(states.length)
  for (let summed = 0, moving = true; moving && summed < MAX_TERMS_SUMMED;) {
    moving = false
    for (let index = 0; index < values.length; index++) {
      let best = 0
      for (const { gain, targets, factors } of equations[index]) {
        let value = gain
        for (let term = 0; term < targets.length; term++) value += factors[term] * values[targets[term]]
        summed += targets.length + 1
        if (value > best) best = value
      }
      if (best - values[index] > TOLERANCE * best) moving = true
      values[index] = best
    }
  }
  return (state) => {
    const index = indexOf.get(state.id)
    return index === undefined ? 0 : values[index]
  }
}
