import { plainWords } from '../../words/terms'

/** What a state without facts is called. */
export const NO_FACTS = 'no fact is true'

export function factsAsLines(facts: string[]): string[] {
  return facts.length > 0 ? facts.map((fact) => plainWords(fact)) : [NO_FACTS]
}
