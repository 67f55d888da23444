import { plainWords, parseTerm } from '../../words/terms'
import type { NeedLevels } from '../../worlds/world'
import { instructedChoice, isForbidden } from '../graph/bans'
import { meanCost, stateOf, weights, type Choice, type State } from '../graph/graph'
import type { Candidate } from '../graph/views'
import type { Memory } from '../memory'
import { isHarmful } from '../planning/harm'
import {
  curiosityFor,
  effortFactor,
  expectedValue,
  optimisticValueFor,
  metShare,
  onwardShare,
} from '../planning/planner'

type ScoreTerm = Candidate['terms'][number]

/** What a choice is made for. The planner serves `need` alone; Figure 3 weighs all the levels. */
export interface Motive {
  need: string | null
  levels: NeedLevels
  curious: boolean
}

/** Scores closer than this share of the best are a tie. */
const TIE = 1e-9

function term(caption: string, to: State | null, factors: [name: string, value: number][]): ScoreTerm {
  const value = factors.reduce((product, factor) => product * factor[1], 1)
  return { caption, to: to?.id ?? null, factors: factors.map(([name, value]) => ({ name, value })), value }
}

function plannerTerms(memory: Memory, choice: Choice, need: string, curious: boolean): ScoreTerm[] {
  const valueOf = curious ? optimisticValueFor(memory, need) : (state: State): number => memory.potential(state, need)
  const { share, worth } = curiosityFor(memory, choice, expectedValue(memory, choice, need, valueOf))
  const curiosityShare = curious ? share : 0
  const effort = effortFactor(memory, choice)
  const common: [string, number][] = []
  if (effort < 1) common.push(['cost penalty', effort])
  if (curiosityShare > 0) common.push(['share from experience', 1 - curiosityShare])
  const terms =
    curiosityShare > 0
      ? [
          term('exploration bonus', null, [
            ['share from curiosity', curiosityShare],
            ['assumed value', worth],
          ]),
        ]
      : []
  weights(choice).forEach((weight, index) => {
    const outcome = choice.outcomes[index]
    const to = stateOf(memory.graph, outcome.to)
    const met = metShare(outcome, to, need)
    const onward = onwardShare(outcome, met)
    if (met > 0) terms.push(term(`meets ${need} in S${to.number}`, to, [['probability', weight * met], ...common]))
    if (met === 1) return
    const factors: [string, number][] = [
      ['probability', weight * (onward || 1 - met)],
      ['discount', memory.settings.discount],
      ['potential', onward > 0 ? valueOf(to) : 0],
    ]
    terms.push(term(`${onward > 0 ? 'leads to' : 'ends in'} S${to.number}`, to, [...factors, ...common]))
  })
  return terms
}

/** Figure 3 compares links, not actions, so an action scores what its best link does. */
function paperTerms(memory: Memory, choice: Choice, levels: NeedLevels): ScoreTerm[] {
  const links = weights(choice).map((weight, index) => {
    const to = stateOf(memory.graph, choice.outcomes[index].to)
    return Object.entries(levels).map(([need, level]) =>
      term(`${need} in S${to.number}`, to, [
        ['probability', weight],
        ['need level', level],
        ['potential', memory.potential(to, need)],
      ]),
    )
  })
  const best = links.reduce((best, link) => (sum(link) > sum(best) ? link : best), links[0] ?? [])
  const { eta } = memory.settings
  if (eta === 0) return best
  return [
    ...best,
    term('cost penalty', null, [
      ['−η', -eta],
      ['cost', meanCost(choice)],
    ]),
  ]
}

function sum(terms: ScoreTerm[]): number {
  return terms.reduce((total, { value }) => total + value, 0)
}

function avoidsAsHarmful({ graph, settings }: Memory, action: string): boolean {
  return settings.mode === 'default' && settings.harmAvoidance && isHarmful(graph, action)
}

function remarkOn(memory: Memory, choice: Choice): string {
  const remarks = choice.outcomes.length === 0 ? ['Never tried here.'] : []
  if (avoidsAsHarmful(memory, choice.action)) {
    remarks.push(
      `The agent explores this last, because “${plainWords(parseTerm(choice.action).name)}” has destroyed an object before.`,
    )
  }
  return remarks.join(' ')
}

/** The one place where an action gets its score, for choosing and for explaining alike. */
function scoreChoice(memory: Memory, choice: Choice, { need, levels, curious }: Motive): Candidate {
  let terms: ScoreTerm[] = []
  if (memory.settings.mode === 'paper') terms = paperTerms(memory, choice, levels)
  else if (need !== null) terms = plannerTerms(memory, choice, need, curious)
  const forbidden = isForbidden(memory.graph, choice)
  return { action: choice.action, score: sum(terms), terms, forbidden, remark: remarkOn(memory, choice) }
}

/** The allowed candidates that tie for the best score. Among them, harmless ones come before harmful ones. */
export function bestOf(memory: Memory, candidates: Candidate[]): Candidate[] {
  const allowed = candidates.filter(({ forbidden }) => !forbidden)
  const top = allowed.reduce((top, { score }) => Math.max(top, score), -Infinity)
  const best = allowed.filter(({ score }) => score >= top - TIE * Math.abs(top))
  // Figure 3 follows links. With a fixed rate of random actions, only those may try an action that has none yet.
  const followsLinks = memory.settings.mode === 'paper' && memory.settings.randomActionRate !== null
  const preferred = best.filter(({ action, terms }) =>
    followsLinks ? terms.some(({ to }) => to !== null) : !avoidsAsHarmful(memory, action),
  )
  return preferred.length > 0 ? preferred : best
}

/** Most pressing first. Needs at zero count only when none presses. */
export function pressingNeeds(levels: NeedLevels): string[] {
  const ranked = Object.entries(levels).sort((a, b) => b[1] - a[1])
  const pressing = ranked.filter(([, level]) => level > 0)
  return (pressing.length > 0 ? pressing : ranked).map(([need]) => need)
}

export interface ScoredChoices {
  need: string | null
  candidates: Candidate[]
  /** Whether any allowed action promises anything. */
  promising: boolean
}

/** Scores the choices for the first of `needs` that any of them promises to meet, or else for the first. */
export function scoreChoices(
  memory: Memory,
  choices: Choice[],
  needs: string[],
  motive: Omit<Motive, 'need'>,
): ScoredChoices {
  const served = memory.settings.mode === 'paper' || needs.length === 0 ? [null] : needs
  const scored: ScoredChoices[] = []
  for (const need of served) {
    const candidates = choices.map((choice) => scoreChoice(memory, choice, { ...motive, need }))
    const promising = candidates.some(({ score, forbidden }) => score > 0 && !forbidden)
    if (promising) return { need, candidates, promising }
    scored.push({ need, candidates, promising })
  }
  return scored[0]
}

/** What Perform draws from in a state, for one need. Empty where the state knows no way and has no instruction. */
export function performedChoices(memory: Memory, state: State, need: string): Choice[] {
  const instructed = instructedChoice(memory.graph, state)
  if (instructed) return [instructed]
  const known = state.choices.filter(({ outcomes }) => outcomes.length > 0)
  const motive = { levels: Object.fromEntries([[need, 1]]), curious: false }
  const { candidates, promising } = scoreChoices(memory, known, [need], motive)
  return promising ? bestOf(memory, candidates).map((best) => known[candidates.indexOf(best)]) : []
}
