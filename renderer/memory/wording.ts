import type { LinkRef } from '../../core/memory/graph/edit'
import type { GraphView, LinkView, StateView } from '../../core/memory/graph/views'
import { factsAsLines, NO_FACTS } from '../../core/memory/inspection/wording'
import { plainWords } from '../../core/words/terms'

export const linkKey = ({ from, action, to }: LinkRef): string => `${from}>${to}>${action}`
export const factsInWords = (facts: string[]): string => factsAsLines(facts).join(', ')

/** Potentials that are discounted by a few thousandths a step differ only in the third decimal. */
export const formatScore = (value: number): string => value.toFixed(3)

/** "4 of 5", or the weight where a person set it. */
export function evidenceOf({ count, tries, weight, pinned, believed, macro }: LinkView): string {
  if (macro) return `${macro.steps.length} steps`
  const rounded = (value: number): number => Number(value.toFixed(1))
  if (believed && !pinned) return tries > 0 ? `${rounded(count)} of ${rounded(tries)} · assumed` : 'assumed'
  const counts = tries > 0 ? `${rounded(count)} of ${rounded(tries)}` : 'untried'
  return pinned ? `${counts} · pinned ${weight.toFixed(2)}` : counts
}

export function kindOf({ kind, meets }: StateView): string {
  if (kind === 'goal') return `meets ${meets.join(', ')}`
  return { ordinary: '', extraneous: 'rare outcomes', 'dead-end': 'dead end' }[kind]
}

/** Each state's facts in words, led by those that the fewest of its neighbours share, then by the rarest on show. */
export function tellingFacts({ states, links }: GraphView): Map<number, string[]> {
  const factsOf = new Map(states.map(({ id, facts }) => [id, new Set(facts)]))
  const neighbours = new Map(states.map(({ id }) => [id, new Set<number>()]))
  for (const { from, to } of links) {
    neighbours.get(from)?.add(to)
    neighbours.get(to)?.add(from)
  }
  const holders = new Map<string, number>()
  for (const fact of states.flatMap(({ facts }) => facts)) holders.set(fact, (holders.get(fact) ?? 0) + 1)

  return new Map(
    states.map(({ id, facts, sceneCount }) => {
      if (facts.length === 0) return [id, [sceneCount > 1 ? `${sceneCount} merged situations` : NO_FACTS]]
      const others = [...neighbours.get(id)!].filter((other) => other !== id)
      const ranked = facts.map((fact) => ({
        fact,
        sharedByCount: others.filter((other) => factsOf.get(other)?.has(fact)).length,
      }))
      ranked.sort((a, b) => a.sharedByCount - b.sharedByCount || holders.get(a.fact)! - holders.get(b.fact)!)
      return [id, ranked.map(({ fact }) => plainWords(fact))]
    }),
  )
}
