import { quoted, refuse, requireState } from '../graph/checks'
import { retarget } from '../graph/corrections'
import type { Experience, StateId } from '../graph/experience'
import {
  countMet,
  ensureChoice,
  ensureOutcome,
  factsKey,
  meanCost,
  stateIdAt,
  stateOf,
  type Choice,
  type Graph,
  type Outcome,
  type State,
} from '../graph/graph'
import { addEditedState, keysOf, retireState } from '../graph/scenes'
import type { Memory, Scene } from '../memory'

/** Fetches the experience at a position in the log. */
export type ExperienceAt = (position: number) => Experience

interface Step {
  from: State
  choice: Choice
  outcome: Outcome
  experiences: Experience[]
}

function sceneAfter({ nextFacts, nextActions, nextNeeds }: Experience): Scene {
  return { facts: nextFacts, actions: nextActions, needs: nextNeeds }
}

/** The links out of a state and into it, each once. */
function linksAt(graph: Graph, state: State, experienceAt: ExperienceAt): Step[] {
  return [...new Set([state.id, ...state.predecessors])].flatMap((id) => {
    const from = stateOf(graph, id)
    return from.choices.flatMap((choice) =>
      choice.outcomes
        .filter(({ to }) => from === state || to === state.id)
        .map((outcome) => ({ from, choice, outcome, experiences: outcome.positions.map((at) => experienceAt(at)) })),
    )
  })
}

function scenesAt(state: State, links: Step[]): Scene[] {
  return links.flatMap(({ from, outcome, experiences }) => [
    ...(from === state ? experiences : []),
    ...(outcome.to === state.id ? experiences.map(sceneAfter) : []),
  ])
}

/** The facts that held in some of a state's experiences and not in others, the most evenly dividing first. */
export function splitFacts({ graph }: Memory, id: StateId, experienceAt: ExperienceAt): string[] {
  const state = requireState(graph, id)
  const scenes = scenesAt(state, linksAt(graph, state, experienceAt))
  const counts = new Map<string, number>()
  for (const { facts } of scenes) for (const fact of new Set(facts)) counts.set(fact, (counts.get(fact) ?? 0) + 1)
  return [...counts]
    .filter(([, count]) => count < scenes.length)
    .sort((a, b) => Math.abs(2 * a[1] - scenes.length) - Math.abs(2 * b[1] - scenes.length))
    .map(([fact]) => fact)
}

/** The keys of the scenes with the fact and without. A fact that perception drops is from now on put back. */
function divideKeys(graph: Graph, keys: string[], fact: string, dropped: boolean): string[][] {
  const sides: string[][] = [[], []]
  for (const key of keys) {
    const facts = JSON.parse(key) as string[]
    sides[Number(!facts.includes(fact))].push(key)
    if (facts.includes(fact) || !dropped) continue
    graph.distinctions.set(key, [...(graph.distinctions.get(key) ?? []), fact])
    const distinct = factsKey([...facts, fact])
    if (!graph.aliases.has(distinct)) sides[0].push(distinct)
  }
  return sides
}

/** Counts a link's experiences again, each between the states that it now belongs to. */
function recount(graph: Graph, link: Step, state: State, parts: State[], partOf: (facts: string[]) => State): void {
  const { from, choice, outcome, experiences } = link
  const cost = meanCost(choice)
  const to = stateOf(graph, outcome.to)
  const made = new Map<Outcome, State>()
  experiences.forEach((experience, index) => {
    const source = from === state ? partOf(experience.facts) : from
    const target = to === state ? partOf(experience.nextFacts) : to
    const counted = ensureOutcome(source, choice.action, target)
    made.set(counted, source)
    counted.count++
    counted.positions.push(outcome.positions[index])
    if (experience.done && experience.nextActions.length === 0) counted.ended++
    for (const need of new Set(experience.satisfied)) countMet(counted, need, 1)
    if (to === state) {
      target.visits++
      if (!state.meetsEdited) target.meets = [...new Set([...target.meets, ...experience.satisfied])]
    }
    if (from !== state) return
    ensureChoice(source, choice.action).cost += cost
    if (experience.step > 0) return
    source.visits++
    graph.starts.set(source.id, (graph.starts.get(source.id) ?? 0) + 1)
  })
  for (const source of experiences.length > 0 ? [] : from === state ? parts : [from]) {
    const targets = to !== state ? [to] : from === state ? [source] : parts
    for (const target of targets) made.set(ensureOutcome(source, choice.action, target), source)
  }
  for (const [counted, source] of made) {
    const siblings = [...made].filter((entry) => entry[1] === source).map((entry) => entry[0].count || 1)
    const share = (counted.count || 1) / siblings.reduce((sum, count) => sum + count)
    counted.edited = outcome.edited
    if (outcome.belief) counted.belief = outcome.belief
    counted.pinnedWeight = outcome.pinnedWeight === null ? null : outcome.pinnedWeight * share
  }
  if (to !== state) return
  for (const [counted, source] of made) retarget(ensureChoice(source, choice.action), state.id, counted.to)
}

/** Answers with the state in which the fact holds, then the other. Both keep the pins, bans and instruction. */
export function splitState(memory: Memory, id: StateId, fact: string, position: number, at: ExperienceAt): State[] {
  const { graph } = memory
  const state = requireState(graph, id)
  const links = linksAt(graph, state, at)
  const scenes = scenesAt(state, links)
  const sides = [true, false].map((held) => scenes.filter(({ facts }) => facts.includes(fact) === held))
  if (sides.some((side) => side.length === 0)) {
    const share = sides[0].length === 0 ? 'none' : 'all'
    refuse(
      `${quoted(fact)} was true in ${share} of the visits to S${state.number}.`,
      'Choose a fact that tells them apart.',
    )
  }
  const perceived = sides.map((side) => side.map((scene) => memory.perceive(scene)))
  const dropped = perceived[0].some(({ facts }) => !facts.includes(fact))
  const keys = divideKeys(graph, keysOf(graph, state), fact, dropped)
  const parts = perceived.map((side, nth) => {
    const shared = side[0].facts.filter((held) => side.every(({ facts }) => facts.includes(held)))
    const part = addEditedState(graph, stateIdAt(position, nth), nth === 0 ? [...shared, fact] : shared, keys[nth])
    part.estimates = [...state.estimates]
    part.pinnedPotentials = state.pinnedPotentials.map((pin) => ({ ...pin }))
    if (state.meetsEdited) Object.assign(part, { meets: [...state.meets], meetsEdited: true })
    const available = new Set(side.flatMap(({ actions }) => actions))
    for (const { action, forbidden, instructed, corrections } of state.choices) {
      if (!available.has(action) && !forbidden) continue
      const choice = Object.assign(ensureChoice(part, action), { forbidden })
      if (instructed && available.has(action)) choice.instructed = true
      if (corrections) choice.corrections = corrections.map((correction) => ({ ...correction }))
    }
    return part
  })
  for (const link of links) {
    recount(graph, link, state, parts, (facts) => parts[Number(!facts.includes(fact))])
    if (link.from !== state) link.choice.outcomes = link.choice.outcomes.filter((other) => other !== link.outcome)
  }
  retireState(graph, state)
  return parts
}
