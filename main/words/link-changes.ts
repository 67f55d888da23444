import type { LinkChange } from '../../core/api/words'
import type { Lexicon } from '../../core/childlike/language/lexicon'

type Weights = Map<string, { word: string; other: string; weight: number }>

const SMALLEST_SHOWN_CHANGE = 0.005

/** The links from features and compounds to these words, and from them to their classes. */
export function linkWeights(lexicon: Lexicon, words: string[]): Weights {
  const weights: Weights = new Map()
  for (const word of words) {
    const { nodes, links } = lexicon.network(word)
    const byId = new Map(nodes.map((node) => [node.id, node]))
    for (const { from, to, weight } of links) {
      const [source, target] = [byId.get(from)!, byId.get(to)!]
      const [own, other] = source.kind === 'word' ? [source, target] : [target, source]
      if (own.kind === 'word' && own.label === word) {
        weights.set(JSON.stringify([word, other.kind, other.label]), { word, other: other.label, weight })
      }
    }
  }
  return weights
}

/** The heaviest links come first. */
export function linkChanges(before: Weights, after: Weights): LinkChange[] {
  return [...new Map([...before, ...after])]
    .sort(([, a], [, b]) => b.weight - a.weight)
    .map(([key, { word, other }]) => ({
      word,
      other,
      before: before.get(key)?.weight ?? null,
      after: after.get(key)?.weight ?? null,
    }))
    .filter((link) => Math.abs((link.after ?? Infinity) - (link.before ?? -Infinity)) >= SMALLEST_SHOWN_CHANGE)
}
