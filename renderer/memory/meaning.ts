import type { ExplainedCandidate, Explanation, Prospect, StateView } from '../../core/memory/graph/views'
import { counted, percent } from '../../core/wording'
import { plainWords } from '../../core/words/terms'

/** A chance that is lower by more than this is worth a mention. */
const NOTABLE_CHANCE = 0.05

export function chanceInWords(chance: number): string {
  if (chance > 0.9995) return 'every time'
  if (chance >= 0.95) return 'nearly always'
  return chance < 0.05 ? 'rarely' : `${counted(Math.round(10 * chance), 'time')} in 10`
}

const stepCount = ({ steps }: Prospect): string => counted(Math.round(steps), 'step')

/** "about 6 steps", or "6 steps" where no luck is involved. */
export function stepsInWords(prospect: Prospect): string {
  const isWhole = Math.abs(prospect.steps - Math.round(prospect.steps)) < 0.005
  return `${isWhole ? '' : 'about '}${stepCount(prospect)}`
}

export function prospectInWords(prospect: Prospect | null, need: string): string {
  if (!prospect) return `no known path to meet ${need}`
  return `${stepsInWords(prospect)} to meet ${need}, and it works ${chanceInWords(prospect.chance)}`
}

type Potential = StateView['potentials'][number]

/** How a state stands to one need, in a few letters for a card and in full. */
export function outlookOf(
  { meets }: StateView,
  { need, prospect }: Potential,
): { short: string; full: string; share: number } {
  if (meets.includes(need)) return { short: 'met', full: `${need} is met here`, share: 1 }
  return {
    short: prospect ? stepCount(prospect) : 'no path',
    full: prospectInWords(prospect, need),
    share: prospect?.chance ?? 0,
  }
}

export const actionsInWords = (actions: string[]): string => actions.map((action) => plainWords(action)).join(' or ')

const planInWords = (steps: string[]): string => steps.map((action) => plainWords(action)).join(', then ')

/** The whole plan, where transfer predicts it from the first step or from a later one. Otherwise empty. */
function predictedPlan({ basis, steps, path }: Explanation): string[] {
  if (basis === 'transfer') return steps
  return basis === 'own' && steps.length > 0 ? [...path.map(({ action }) => action), ...steps] : []
}

function comparedWith({ isKnown, changesNothing, prospect }: ExplainedCandidate, best: Prospect | null): string {
  if (!isKnown) return 'never tried here'
  if (changesNothing) return 'wastes a step'
  if (!prospect || !best) return 'no known path from there'
  if (prospect.chance < best.chance - NOTABLE_CHANCE)
    return `${stepsInWords(prospect)}, but works ${chanceInWords(prospect.chance)}`
  const wasted = Math.round(prospect.steps - best.steps)
  if (wasted < 1) return `${stepsInWords(prospect)}, works ${chanceInWords(prospect.chance)}`
  return wasted === 1 ? 'wastes a step' : `wastes ${wasted} steps`
}

/** What taking the action would mean, beside the best of the others. */
export function verdictOn(candidate: ExplainedCandidate, explanation: Explanation): string {
  const [{ candidates }, plan] = [explanation, predictedPlan(explanation)]
  const { forbidden, ban, action, isIrreversible, prospect } = candidate
  if (ban !== null) return ban === action ? 'forbidden everywhere' : `“${plainWords(ban)}” is forbidden everywhere`
  if (forbidden) return 'forbidden here'
  const prospects = candidates.flatMap((each) => (each.forbidden ? [] : (each.prospect ?? [])))
  const surest = Math.max(...prospects.map(({ chance }) => chance))
  const [best] = prospects.filter(({ chance }) => chance >= surest - NOTABLE_CHANCE).sort((a, b) => a.steps - b.steps)
  // The links know nothing of a way that transfer has found, and would call the chosen action a waste.
  const isTransferred = plan.length > 0 && candidate === candidates[0]
  const verdict = isTransferred
    ? `about ${counted(plan.length, 'step')}, predicted from other states`
    : comparedWith(candidate, best ?? null)
  if (!isIrreversible) return verdict
  return prospect || isTransferred || !candidate.isKnown ? `${verdict}; can’t be undone` : 'can’t be undone'
}

function expectationInWords({ number, chance, isRight, willMiss }: NonNullable<Explanation['expected']>): string {
  const belief = `It skips observing the world, and assumes that it is in S${number}, which is true ${chanceInWords(chance)}.`
  if (willMiss) return `${belief} The action is impossible where it really is, so it will lose a step and then observe.`
  return isRight ? belief : `${belief} This time it is wrong, and has not noticed yet.`
}

function groundsOf(explanation: Explanation): string {
  const { basis, need, nearNumber, manner, instead, candidates, steps, expected } = explanation
  const [chosen] = candidates
  const goal = need ?? 'a need'
  const plan = predictedPlan(explanation)
  const predicted = `It predicts about ${counted(plan.length, 'step')} to meet ${goal}, from what these actions did in other states: ${planInWords(plan)}.`
  switch (basis) {
    case 'stuck':
      return candidates.length > 0 ? 'Every action here is forbidden.' : 'It knows of no action here.'
    case 'instruction':
      return 'This is your instruction for this state.'
    case 'chance':
      return 'It is exploring, and chose at random.'
    case 'guess':
      return `It knows no path to meet ${goal} from here, so this is a guess.`
    case 'recalled':
      return `It is going back to an action that was available earlier in this trial. Similar actions have met ${goal} before.`
    case 'unfinished':
      return `It has partly met ${goal}, and finishes that first.`
    case 'near':
      return `It knows no path from here, so it acts as in the similar state S${nearNumber}: ${prospectInWords(chosen.prospect, goal)}.`
    case 'unknown':
      return 'It is exploring: it cannot predict what this action does here.'
    case 'circling':
      return 'It keeps coming back to this state without meeting a need, so it tries a random action.'
    case 'novelty':
      return `It is exploring, and is heading for a situation unlike any so far: ${planInWords(steps)}.`
    case 'transfer':
      return predicted
    case 'unseen':
      return expectationInWords(expected!)
    case 'own':
      if (plan.length > 0) return predicted
      if (manner === 'explore' && (instead !== null || !chosen.prospect))
        return `It is exploring: it has ${chosen.tries > 0 ? 'more actions to try after this one' : 'never tried this here'}.`
      return `${prospectInWords(chosen.prospect, goal).replace(/^./, (first) => first.toUpperCase())}.`
  }
}

/** A card counts along links alone, so it says something else where the plan leaves them. */
function besideCard(explanation: Explanation, state: StateView): string[] {
  const card = state.potentials.find(({ need }) => need === explanation.need)
  const planned = predictedPlan(explanation).length
  if (!card || planned === 0 || Math.round(card.prospect?.steps ?? 0) === planned) return []
  const shown = card.prospect ? stepCount(card.prospect) : 'no path'
  return [
    `The card of S${state.number} shows ${shown}, because a card counts only the links in the graph, and this plan also uses predictions.`,
  ]
}

/** Why it takes the action in `state`, in sentences. */
export function reasonsFor(explanation: Explanation, isNextStep: boolean, state?: StateView): string[] {
  const { basis, instead, alternatives, passedOver, randomChance, need, unseenSteps, steps, path } = explanation
  const reasons = [groundsOf(explanation)]
  if (steps.length > 0 && basis !== 'novelty' && predictedPlan(explanation).length === 0)
    reasons.push(
      `After ${counted(path.length, 'step')} it will try a plan predicted from other states: ${planInWords(steps)}.`,
    )
  if (state) reasons.push(...besideCard(explanation, state))
  if (instead !== null) reasons.push(`With Perform selected, it would ${plainWords(instead)}.`)
  if (passedOver && basis !== 'stuck') {
    const because =
      passedOver.because === 'staying' ? `the agent finishes ${need} first` : 'the agent knows no path to meet it'
    reasons.push(`The need ${passedOver.need} is more urgent, but ${because}.`)
  }
  if (alternatives.length > 0 && basis !== 'chance')
    reasons.push(
      `It ${isNextStep ? 'chose' : 'would choose'} at random among ${alternatives.length + 1} actions with equal scores.`,
    )
  if (unseenSteps > 0) reasons.push(`After this it takes ${counted(unseenSteps, 'step')} without observing the world.`)
  if (!isNextStep && randomChance > 0) reasons.push(`It acts at random in ${percent(randomChance, 0)} of its steps.`)
  return reasons
}
