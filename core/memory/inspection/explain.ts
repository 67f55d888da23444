import type { NeedLevels } from '../../worlds/world'
import { attempted, situationOf, type Agent } from '../acting/agent'
import type { CourseStep } from '../acting/course'
import { decide, situationIn, type Situation, type Verdict } from '../acting/decide'
import { planCourse, unseenStep } from '../acting/looking'
import { copyOf, freshMind, type Mind } from '../acting/mind'
import { performedChoices, pressingNeeds, scoreChoices } from '../acting/scoring'
import { banOn } from '../graph/bans'
import type { LinkRef } from '../graph/edit'
import type { StateId } from '../graph/experience'
import { findChoice, stateOf, tries, weights, type Choice, type State } from '../graph/graph'
import type { ExplainedCandidate, Explanation, Manner } from '../graph/views'
import type { Memory, Scene } from '../memory'
import { changesNothing, isIrreversible } from '../planning/consequences'
import { randomActionChance } from '../planning/paper-rule'
import { metShare, onwardShare } from '../planning/planner'
import { prospectsFor } from './prospects'

const MAX_PATH_LENGTH = 200

const FORMULAS = {
  default: 'score = sum over outcomes of probability × (1 if the need is met, else discount × potential)',
  paper: 'score = sum over needs of probability × need level × potential, minus η × cost, for the action’s best link',
}

/**
 * Follows each action's most valuable outcome that is new to the path, where all go back one that closes the loop.
 * Unless `choiceIn` says otherwise, the actions are those that the states themselves know to be best.
 */
export function likeliestPath(
  memory: Memory,
  start: State,
  need: string,
  choiceIn = (state: State): Choice | undefined => performedChoices(memory, state, need).at(0),
): LinkRef[] {
  const path: LinkRef[] = []
  const passed = new Set<StateId>()
  for (let state = start; !passed.has(state.id) && path.length < MAX_PATH_LENGTH;) {
    passed.add(state.id)
    const choice = choiceIn(state)
    if (!choice) break
    const ways = weights(choice).flatMap((weight, index) => {
      const outcome = choice.outcomes[index]
      const to = stateOf(memory.graph, outcome.to)
      const met = metShare(outcome, to, need)
      const value = weight * (met + onwardShare(outcome, met) * memory.potential(to, need))
      return weight > 0 ? [{ to, met, value, weight }] : []
    })
    ways.sort((a, b) => b.value - a.value || b.weight - a.weight)
    const way = ways.find(({ to, value }) => value > 0 && !passed.has(to.id)) ?? ways.at(0)
    if (!way) break
    path.push({ from: state.id, action: choice.action, to: way.to.id })
    if (way.met > 0) break
    state = way.to
  }
  return path
}

/** Figure 3 weighs all needs at once, so this is the one that the chosen action does most for. */
function needServed(memory: Memory, { need, chosen }: Verdict, levels: NeedLevels): string | null {
  if (need !== null) return need
  const to = chosen?.terms.at(0)?.to ?? null
  const levelOf = new Map(Object.entries(levels))
  const gain = (each: string): number =>
    to === null ? 0 : levelOf.get(each)! * memory.potential(stateOf(memory.graph, to), each)
  return pressingNeeds(levels).sort((a, b) => gain(b) - gain(a))[0] ?? null
}

function passedOver({ need, basis }: Verdict, { serving }: Mind, levels: NeedLevels): Explanation['passedOver'] {
  const [pressing] = pressingNeeds(levels)
  if (need === null || basis === 'instruction' || !(levels[pressing] > levels[need])) return null
  return { need: pressing, because: need === serving || basis === 'unfinished' ? 'staying' : 'no-way' }
}

/** The way that Perform would go after a verdict. It leaves the links where transfer promises a better one. */
function wayOn(
  memory: Memory,
  mind: Mind,
  { levels, curious }: Situation,
  verdict: Verdict,
  start: State,
  need: string,
): Pick<Explanation, 'path' | 'steps'> {
  const imagined = copyOf(mind)
  let steps = verdict.steps
  const choiceOf = ({ choices, candidates, chosen }: Verdict): Choice | undefined =>
    choices[candidates.indexOf(chosen!)]
  const path = likeliestPath(memory, start, need, (state) => {
    if (state === start) return choiceOf(verdict)
    // Explore promises only its next step.
    if (curious || steps) return undefined
    if (verdict.need === null) return performedChoices(memory, state, need).at(0)
    const next = decide(memory, imagined, situationIn(state, levels, false))
    if (next.need !== need) return undefined
    steps = next.steps
    return next.basis === 'own' || next.basis === 'instruction' ? choiceOf(next) : undefined
  })
  return { path, steps: steps ?? [] }
}

/** `offered` are the world's names for the scene's actions, and `after` is the mind as the verdict left it. */
function explained(
  memory: Memory,
  mind: Mind,
  situation: Situation,
  offered: string[],
  verdict: Verdict,
  after = mind,
): Omit<Explanation, 'unseenSteps' | 'expected'> {
  const { graph, settings } = memory
  const { state, levels, curious } = situation
  const { chosen, basis, near, choices } = verdict
  const need = needServed(memory, verdict, levels)
  const ownerOf = (choice: Choice): State | undefined => (near?.choices.includes(choice) ? near : state)
  const candidates = verdict.candidates.map((candidate, index): ExplainedCandidate => {
    const choice = choices[index]
    return {
      ...candidate,
      offeredAs: offered[index],
      prospect: need === null ? null : prospectsFor(memory, need).after(choice),
      tries: tries(choice),
      isKnown: choice.outcomes.length > 0,
      changesNothing: changesNothing(graph, ownerOf(choice), choice),
      isIrreversible: isIrreversible(graph, ownerOf(choice), choice),
      instructed: (state && findChoice(state, choice.action)?.instructed) ?? false,
      ban: banOn(graph, choice.action) ?? null,
    }
  })
  const at = chosen ? verdict.candidates.indexOf(chosen) : -1
  const others = candidates.filter((_, index) => index !== at)
  others.sort((a, b) => Number(a.forbidden) - Number(b.forbidden) || b.score - a.score)

  const performed = curious ? decide(memory, copyOf(mind), { ...situation, curious: false }) : verdict
  const isAsPerformed = performed.basis === 'guess' || performed.options.some(({ action }) => action === chosen?.action)
  const owner = chosen && ownerOf(choices[at])
  const isRandom = curious && settings.mode === 'paper' && basis !== 'instruction'
  return {
    manner: curious ? 'explore' : 'perform',
    action: chosen && offered[at],
    basis,
    alternatives: offered.filter((_, index) => index !== at && verdict.options.includes(verdict.candidates[index])),
    instead: isAsPerformed || !performed.chosen ? null : offered[performed.candidates.indexOf(performed.chosen)],
    randomChance: isRandom ? randomActionChance(settings, levels) : 0,
    nearNumber: near?.number ?? null,
    need,
    passedOver: passedOver(verdict, mind, levels),
    formula: FORMULAS[settings.mode],
    candidates: chosen ? [candidates[at], ...others] : others,
    ...(owner && need !== null
      ? wayOn(memory, after, situation, verdict, owner, need)
      : { path: [], steps: verdict.steps ?? [] }),
  }
}

function explainedOnLooking(memory: Memory, mind: Mind, situation: Situation, offered: string[]): Explanation {
  const copy = copyOf(mind)
  const verdict = decide(memory, copy, situation)
  const unseenSteps = (planCourse(memory, copy, situation, verdict)?.steps.length ?? 1) - 1
  return { ...explained(memory, mind, situation, offered, verdict, copy), unseenSteps, expected: null }
}

/** The scene serves only to tell a person whether the agent is right. */
function explainedUnseen(memory: Memory, mind: Mind, step: CourseStep, scene: Scene): Explanation {
  const { steps, takenCount, need, levels } = mind.course!
  const state = stateOf(memory.graph, step.state)
  const situation = situationIn(state, levels, false)
  const { choices } = state
  const scored = scoreChoices(memory, choices, [need], situation)
  const chosen = scored.candidates.find(({ action }) => action === step.action)!
  const { action, unseen } = attempted(memory, scene, step.action)
  const offered = situation.scene.actions.map((each) => (each === step.action ? action : each))
  const isRight = memory.match(scene) === state.id
  return {
    ...explained(memory, mind, situation, offered, { ...scored, basis: 'unseen', choices, chosen, options: [chosen] }),
    unseenSteps: steps.length - takenCount - 1,
    expected: { state: state.id, number: state.number, chance: step.chance, isRight, willMiss: unseen === 'missed' },
  }
}

/** What this agent will do next in the scene, down to the draws that it has yet to make. Asking changes nothing. */
export function explainNext(
  { memory, mind }: Pick<Agent, 'memory' | 'mind'>,
  scene: Scene,
  manner: Manner,
): Explanation {
  const curious = manner === 'explore'
  const step = unseenStep(memory, mind, curious)
  if (step) return explainedUnseen(memory, mind, step, scene)
  return explainedOnLooking(memory, mind, situationOf(memory, scene, curious), scene.actions)
}

/** What an agent would do if a trial began in this state, at these need levels. */
export function explain(memory: Memory, stateId: StateId, levels: NeedLevels, manner: Manner = 'perform'): Explanation {
  const situation = situationIn(stateOf(memory.graph, stateId), levels, manner === 'explore')
  return explainedOnLooking(memory, freshMind(null), situation, situation.scene.actions)
}
