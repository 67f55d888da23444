import { quoted, refuse, requireState } from '../graph/checks'
import { retarget } from '../graph/corrections'
import type { StateId } from '../graph/experience'
import { ensureChoice, ensureOutcome, pinnedPotential, stateOf, type Graph, type State } from '../graph/graph'
import { addEditedState, claimScenes, keysOf, retireState } from '../graph/scenes'
import { pool } from './links'

/** Moves all that `state` holds, and every link into it, to `into`. `rename` gives its actions their names there. */
export function absorb(graph: Graph, into: State, state: State, rename = (action: string): string => action): void {
  claimScenes(graph, into, [...keysOf(graph, into), ...keysOf(graph, state)])
  for (const choice of state.choices) {
    const merged = ensureChoice(into, rename(choice.action))
    merged.cost += choice.cost
    merged.forbidden ||= choice.forbidden
    if (choice.instructed) merged.instructed = true
    if (choice.corrections) merged.corrections = [...(merged.corrections ?? []), ...choice.corrections]
    for (const outcome of choice.outcomes) {
      const link = ensureOutcome(into, merged.action, stateOf(graph, outcome.to))
      // Two states' pins on one link are two opinions of one weight, not parts of it.
      pool(link, link.pinnedWeight === null ? outcome : { ...outcome, pinnedWeight: null })
    }
  }
  for (const from of state.predecessors.filter((id) => id !== state.id).map((id) => stateOf(graph, id))) {
    for (const choice of from.choices) {
      const outcome = choice.outcomes.find(({ to }) => to === state.id)
      if (!outcome) continue
      choice.outcomes = choice.outcomes.filter((other) => other !== outcome)
      pool(ensureOutcome(from, choice.action, into), outcome)
      retarget(choice, state.id, into.id)
    }
  }
  into.visits += state.visits
  into.meets = [...new Set([...into.meets, ...state.meets])]
  into.meetsEdited ||= state.meetsEdited
  into.pinnedPotentials.push(...state.pinnedPotentials.filter(({ need }) => pinnedPotential(into, need) === undefined))
  const starts = graph.starts.get(state.id)
  if (starts) graph.starts.set(into.id, (graph.starts.get(into.id) ?? 0) + starts)
  retireState(graph, state)
}

export function meanEstimates(graph: Graph, states: State[]): number[] {
  return graph.needs.map(
    (_, need) => states.reduce((sum, state) => sum + (state.estimates[need] ?? 0), 0) / states.length,
  )
}

/** The new state shows the facts that all share, or where they share none, those of the first. */
export function mergeStates(graph: Graph, ids: StateId[], newId: StateId): State {
  const states = [...new Set(ids)].map((id) => requireState(graph, id))
  if (states.length < 2) refuse('Merging takes at least two states.')
  for (const need of graph.needs) {
    if (new Set(states.flatMap((state) => pinnedPotential(state, need) ?? [])).size < 2) continue
    refuse(`These states have different pinned potentials for ${quoted(need)}.`, 'Unpin all of them but one.')
  }
  const instructions = states.flatMap(({ choices }) => choices.filter(({ instructed }) => instructed))
  if (new Set(instructions.map(({ action }) => action)).size > 1)
    refuse('These states have different instructions.', 'Remove all of them but one.')
  const shared = states[0].facts.filter((fact) => states.every(({ facts }) => facts.includes(fact)))
  const merged = addEditedState(graph, newId, shared.length > 0 ? shared : states[0].facts, [])
  merged.estimates = meanEstimates(graph, states)
  for (const state of states) absorb(graph, merged, state)
  merged.extraneous = states.every(({ extraneous }) => extraneous)
  return merged
}
