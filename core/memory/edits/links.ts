import { actionIn, quoted, refuse, requireLink, requireState, type Link } from '../graph/checks'
import { redirect, reinstate } from '../graph/corrections'
import type { LinkRef } from '../graph/edit'
import type { StateId } from '../graph/experience'
import {
  countMet,
  ensureChoice,
  ensureOutcome,
  findChoice,
  meanCost,
  removeOutcome,
  weights,
  type Choice,
  type Graph,
  type Outcome,
  type State,
} from '../graph/graph'

const ROUNDING = 1e-9
/** A believed link counts as this many tries at first, and is gone after as many real ones that lead elsewhere. */
const BELIEVED_TRIES = 5

/** Adds one link's counts, experiences and pin to another's. */
export function pool(into: Outcome, outcome: Outcome): void {
  into.count += outcome.count
  into.ended += outcome.ended
  for (const { need, count } of outcome.met) countMet(into, need, count)
  into.positions = into.positions.concat(outcome.positions).sort((a, b) => a - b)
  if (outcome.pinnedWeight !== null) into.pinnedWeight = Math.min(1, (into.pinnedWeight ?? 0) + outcome.pinnedWeight)
  if (outcome.belief) into.belief = Math.max(into.belief ?? 0, outcome.belief)
  into.edited ||= outcome.edited
}

function unpinnedShare(choice: Choice, except?: Outcome): number {
  return choice.outcomes.reduce((rest, outcome) => rest - (outcome === except ? 0 : (outcome.pinnedWeight ?? 0)), 1)
}

function weightOf(choice: Choice, outcome: Outcome): number {
  return weights(choice)[choice.outcomes.indexOf(outcome)]
}

function drawLink(graph: Graph, from: State, action: string, to: State): Outcome {
  const outcome = ensureOutcome(from, action, to)
  reinstate(graph, ensureChoice(from, action), to)
  outcome.edited = true
  return outcome
}

/** Having no counts, the link is believed, or else pinned to an equal share with the action's other outcomes. */
export function addLink(graph: Graph, link: LinkRef, believed = false): void {
  const [from, to] = [requireState(graph, link.from), requireState(graph, link.to)]
  const action = actionIn(from, link.action)
  if (findChoice(from, action)?.outcomes.some((outcome) => outcome.to === to.id)) {
    refuse(`${quoted(action)} already leads from S${from.number} to S${to.number}.`, 'Pin its probability instead.')
  }
  const outcome = drawLink(graph, from, action, to)
  if (believed) return void (outcome.belief = BELIEVED_TRIES)
  const { outcomes } = ensureChoice(from, action)
  const share = 1 / outcomes.length
  for (const other of outcomes) if (other.pinnedWeight !== null) other.pinnedWeight *= 1 - share
  outcome.pinnedWeight = share
}

export function deleteLink(graph: Graph, { from, choice, to }: Link): void {
  removeOutcome(from, choice.action, to)
  redirect(graph, choice, to, null)
}

function moveLink(graph: Graph, { from, choice, outcome, to }: Link, action: string, target: State): void {
  const cost = meanCost(choice) * outcome.count
  const same = action === choice.action
  const joined = same ? choice.outcomes.filter((other) => other === outcome || other.to === target.id) : []
  const weight = joined.reduce((sum, other) => sum + weightOf(choice, other), 0)
  removeOutcome(from, choice.action, to)
  const moved = drawLink(graph, from, action, target)
  pool(moved, outcome)
  if (same && moved.pinnedWeight !== null) moved.pinnedWeight = weight
  ensureChoice(from, action).cost += cost
  redirect(graph, choice, to, same ? target.id : null)
}

export function changeLink(graph: Graph, ref: LinkRef, change: { action?: string; to?: StateId }): void {
  const link = requireLink(graph, ref)
  const action = actionIn(link.from, change.action ?? ref.action)
  const target = requireState(graph, change.to ?? ref.to)
  if (action === ref.action && target === link.to) refuse('The link already has this action and this outcome.')
  moveLink(graph, link, action, target)
}

export function mergeLinks(graph: Graph, refs: LinkRef[]): void {
  const links = refs.map((ref) => requireLink(graph, ref))
  const [first, ...rest] = new Map(links.map((link) => [link.outcome, link])).values()
  if (rest.length === 0) refuse('Merging takes at least two links.')
  if (rest.some(({ choice }) => choice !== first.choice)) {
    refuse('Only outcomes of one action in one state can be merged.', 'Merge the states, or change an action, first.')
  }
  for (const link of rest) moveLink(graph, link, first.choice.action, first.to)
}

/** The counts stay as they were observed; both parts are pinned. */
export function splitLink(graph: Graph, ref: LinkRef, to: StateId, share: number): void {
  const { from, choice, outcome } = requireLink(graph, ref)
  const target = requireState(graph, to)
  if (to === ref.to) refuse(`The link already leads to S${target.number}.`, 'Choose another state.')
  if (share <= 0 || share >= 1) refuse('The share to split off must lie between 0 and 1.')
  const weight = weightOf(choice, outcome)
  const known = choice.outcomes.find((other) => other.to === to)
  const pinned = (known ? weightOf(choice, known) : 0) + weight * share
  drawLink(graph, from, choice.action, target).pinnedWeight = pinned
  outcome.pinnedWeight = weight * (1 - share)
  outcome.edited = true
}

export function pinWeight({ choice, outcome }: Link, weight: number | null): void {
  if (weight === null && outcome.pinnedWeight === null) refuse('That probability is not pinned.')
  const free = unpinnedShare(choice, outcome)
  if (weight !== null && weight > free + ROUNDING) {
    refuse(
      `The pinned probabilities of ${quoted(choice.action)} would add up to more than 1.`,
      `Pin at most ${Math.max(0, free).toFixed(2)}, or unpin another outcome.`,
    )
  }
  outcome.pinnedWeight = weight
}
