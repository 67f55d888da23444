import type { LinkChange } from '../../core/api/words'
import type { Lexicon } from '../../core/childlike/language/lexicon'
import { withPartLabels } from './neighbourhood'

type Weights = Map<string, { word: string; other: string; weight: number }>

/** The links from features and compounds to these words, and from them to their classes. */
export function linkWeights(lexicon: Lexicon, words: string[]): Weights {
  const weights: Weights = new Map()
  const { nodes, links } = withPartLabels(lexicon.network())
  const byId = new Map(nodes.map((node) => [node.id, node]))
  for (const { from, to, weight } of links) {
    const [source, target] = [byId.get(from)!, byId.get(to)!]
    const [own, other] = source.kind === 'word' ? [source, target] : [target, source]
    if (own.kind === 'word' && words.includes(own.label)) {
      weights.set(JSON.stringify([own.label, other.kind, other.label]), { word: own.label, other: other.label, weight })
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
}
