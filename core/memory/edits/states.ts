import { parseTerm, plainWords, printTerm } from '../../words/terms'
import { banOn, covers, isForbidden } from '../graph/bans'
import { actionIn, quoted, refuse, requireLink, requireNeeds, requireState } from '../graph/checks'
import type { StateId } from '../graph/experience'
import {
  ensureChoice,
  ensureNeed,
  factsKey,
  findChoice,
  pinnedPotential,
  sortedFacts,
  stateOf,
  type Graph,
  type State,
} from '../graph/graph'
import { addEditedState, claimScenes, keysOf, retireState } from '../graph/scenes'
import { deleteLink } from './links'

/** Spaces in a typed term mean nothing, and a fact that the state holds may be given in plain words. */
function checkedFacts(graph: Graph, typed: string[], own?: State): string[] {
  const facts = typed.map(
    (text) => own?.facts.find((fact) => plainWords(fact) === plainWords(text)) ?? printTerm(parseTerm(text)),
  )
  const owner = graph.aliases.get(factsKey(facts))
  if (owner !== undefined && owner !== own?.id) {
    refuse(`S${stateOf(graph, owner).number} already has these facts.`, 'Change a fact, or merge the states.')
  }
  return sortedFacts(facts)
}

function setMeets(graph: Graph, state: State, meets: string[]): void {
  for (const need of meets) ensureNeed(graph, need)
  if (factsKey(meets) !== factsKey(state.meets)) Object.assign(state, { meets: [...new Set(meets)], meetsEdited: true })
}

export function addStateByHand(graph: Graph, id: StateId, typed: string[], meets: string[]): State {
  const facts = checkedFacts(graph, typed)
  const state = addEditedState(graph, id, facts, [factsKey(facts)])
  setMeets(graph, state, meets)
  return state
}

/** Scenes with the old facts still match it, or the next step would bring the old state back. */
export function changeState(graph: Graph, state: State, change: { facts?: string[]; meets?: string[] }): void {
  if (!change.facts && !change.meets) refuse('The edit changes neither facts nor needs.')
  const facts = change.facts && checkedFacts(graph, change.facts, state)
  if (facts) {
    claimScenes(graph, state, [...keysOf(graph, state), factsKey(facts)])
    state.facts = facts
  }
  if (change.meets) setMeets(graph, state, change.meets)
  state.edited = true
}

export function deleteState(graph: Graph, state: State): void {
  for (const from of [...state.predecessors]) {
    for (const { action, outcomes } of stateOf(graph, from).choices) {
      if (outcomes.some(({ to }) => to === state.id))
        deleteLink(graph, requireLink(graph, { from, action, to: state.id }))
    }
  }
  for (const key of keysOf(graph, state)) {
    graph.aliases.delete(key)
    graph.deletedScenes.set(key, true)
  }
  retireState(graph, state)
}

export function pinPotential(graph: Graph, state: State, need: string, potential: number | null): void {
  requireNeeds(graph, [need])
  if (potential === null && pinnedPotential(state, need) === undefined) refuse('That potential is not pinned.')
  state.pinnedPotentials = state.pinnedPotentials.filter((pin) => pin.need !== need)
  if (potential !== null) state.pinnedPotentials.push({ need, potential })
}

export function forbidIn(graph: Graph, id: StateId, typed: string, forbidden: boolean): void {
  const state = requireState(graph, id)
  const choice =
    findChoice(state, actionIn(state, typed)) ?? refuse(`S${state.number} does not offer ${quoted(typed)}.`)
  const ban = banOn(graph, choice.action)
  if (!forbidden && !choice.forbidden && ban !== undefined) {
    refuse(`${quoted(ban)} is forbidden in every state.`, 'Allow it everywhere instead.')
  }
  if (choice.forbidden === forbidden) refuse(`${quoted(typed)} is ${forbidden ? 'already' : 'not'} forbidden there.`)
  choice.forbidden = forbidden
}

/** Answers with the states that offer an action which the ban covers. */
export function forbidEverywhere(graph: Graph, typed: string, forbidden: boolean): StateId[] {
  const banned = graph.forbidden.find((action) => plainWords(action) === plainWords(typed))
  if ((banned !== undefined) === forbidden) {
    refuse(`${quoted(typed)} is ${forbidden ? 'already' : 'not'} forbidden everywhere.`)
  }
  const states = [...graph.states.values()]
  const owner = states.find((state) => findChoice(state, actionIn(state, typed)))
  // A ban may come before the agent has ever met the action.
  const ban = banned ?? (owner ? actionIn(owner, typed) : printTerm(parseTerm(typed)))
  graph.forbidden = forbidden ? [...graph.forbidden, ban] : graph.forbidden.filter((action) => action !== ban)
  return states.filter(({ choices }) => choices.some(({ action }) => covers(graph, ban, action))).map(({ id }) => id)
}

export function instruct(graph: Graph, state: State, typed: string | null): void {
  const former = state.choices.find(({ instructed }) => instructed)
  const action = typed === null ? undefined : actionIn(state, typed)
  if (action === former?.action)
    refuse(`S${state.number} has ${former ? 'that instruction already' : 'no instruction'}.`)
  if (action !== undefined) {
    if (isForbidden(graph, findChoice(state, action) ?? { action, forbidden: false }))
      refuse(`${quoted(action)} is forbidden in S${state.number}.`, 'Allow it first.')
    ensureChoice(state, action).instructed = true
  }
  if (former) delete former.instructed
}
