// Generated lessons in invented languages. Shares nothing with the curriculum or its palette.
import { Random } from '../../core/random'

/**
 * `shape`: one feature, several in one place, several side by side, or pairs from a pool that all objects share.
 * `order`: of a relation's first (S) and second (O) argument and its word (V). `talk`: the share of utterances that state a relation.
 */
export const STYLES = {
  'one feature': { shape: 'single', order: 'SVO', qualityFirst: true, jitter: 0, scale: 1, talk: 0.5 },
  'stacked features': { shape: 'stacked', order: 'SOV', qualityFirst: false, jitter: 0.03, scale: 40, talk: 0.5 },
  'adjacent parts': { shape: 'adjacent', order: 'VOS', qualityFirst: true, jitter: 0.03, scale: 0.01, talk: 0.5 },
  'shared parts': { shape: 'shared', order: 'OVS', qualityFirst: false, jitter: 0.02, scale: 1, talk: 0.5 },
  'colour patches': {
    shape: 'single',
    order: 'SOV',
    qualityFirst: true,
    jitter: 0.03,
    scale: 1,
    talk: 0.5,
    patch: true,
  },
  'always qualified': {
    shape: 'single',
    order: 'VSO',
    qualityFirst: false,
    jitter: 0.02,
    scale: 3,
    talk: 0.6,
    qualified: 1,
  },
  'only relations': { shape: 'stacked', order: 'SVO', qualityFirst: true, jitter: 0.02, scale: 1, talk: 1 },
  'no relations': {
    shape: 'single',
    order: 'any',
    qualityFirst: true,
    jitter: 0.05,
    scale: 1,
    talk: 0,
    qualified: 0.8,
  },
}

const RELATIONS = {
  on: (a, b) => Math.abs(a.x - b.x) < b.size / 2 && Math.abs(a.y - b.y - (a.size + b.size) / 2) < 0.1 * b.size,
  above: (a, b) => Math.abs(a.x - b.x) < b.size / 2 && a.y - b.y - (a.size + b.size) / 2 >= 0.1 * b.size,
  in: (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) + a.size / 2 <= b.size / 2,
}

/** 26 content words (objects, six colours, three textures and three relations, if spoken of) and four fillers. */
export function inventedLanguage(style, seed) {
  const random = new Random(seed)
  const syllables = [...'bdgklmnpstvz'].flatMap((first) => [...'aeiou'].map((second) => first + second))
  const unused = random.shuffled(syllables.flatMap((first) => syllables.map((second) => first + second)))
  const coin = (count) => unused.splice(0, count)
  const pool = coin(7)
  const poolPairs = random.shuffled(pool.flatMap((first, at) => pool.slice(at + 1).map((second) => [first, second])))
  const partsOf = {
    single: () => [[coin(1)[0], 0, 0, 1]],
    stacked: () => coin(1 + random.below(3)).map((feature) => [feature, 0, 0, 1]),
    adjacent: () =>
      coin(2 + random.below(2)).map((feature, at) => [feature, [-0.25, 0.25, 0.25][at], [-0.25, 0.25, -0.25][at], 0.5]),
    shared: () => poolPairs.pop().map((feature, at) => [feature, 0, 0.25 * at, 1 - at / 2]),
  }
  const nouns = coin(style.talk > 0 ? 14 : 17).map((word) => ({ word, parts: partsOf[style.shape]() }))
  const [colours, textures] = [6, 3].map((count) => coin(count).map((word) => ({ word, feature: coin(1)[0] })))
  const relations = style.talk > 0 ? Object.keys(RELATIONS).map((name) => ({ name, word: coin(1)[0] })) : []
  const fillers = coin(4)

  const dressed = (noun, box) => ({ noun, qualities: [random.pick(colours), random.pick(textures)], ...box })
  function arrange() {
    const [first, second, third] = random.shuffled(nouns)
    const base = { x: random.uniform(0, 30), y: random.uniform(0, 20), size: random.uniform(3, 7) }
    const size = base.size * random.uniform(0.25, 0.55)
    const slack = () => random.uniform(-0.4, 0.4) * (base.size - size)
    const top = base.y + (base.size + size) / 2
    const y = random.pick([top, top + base.size * random.uniform(0.4, 1.5), base.y + slack()])
    const apart = {
      x: base.x + random.pick([-1, 1]) * random.uniform(8, 20),
      y: random.uniform(0, 25),
      size: random.uniform(1, 6),
    }
    return [dressed(first, { x: base.x + slack(), y, size }), dressed(second, base), dressed(third, apart)]
  }
  function render(things) {
    const strokes = things.flatMap((thing) => {
      const marks = thing.qualities.map(({ feature }, at) =>
        style.patch ? [feature, 0.3 - 0.6 * at, 0.1, 0.5] : [feature, 0, 0, 1],
      )
      const shake = () => random.normal(0, style.jitter)
      return [...thing.noun.parts, ...marks].map(([feature, x, y, size]) => ({
        feature,
        x: style.scale * (thing.x + (x + shake()) * thing.size),
        y: style.scale * (thing.y + (y + shake()) * thing.size),
        size: style.scale * thing.size * size * (1 + shake()),
      }))
    })
    return random.shuffled(strokes)
  }
  function phrase({ noun, qualities }) {
    const said = random.uniform() < (style.qualified ?? 0.5) ? [qualities[random.uniform() < 0.67 ? 0 : 1].word] : []
    const words = style.qualityFirst ? [...said, noun.word] : [noun.word, ...said]
    return style.order === 'any' ? random.shuffled(words) : words
  }
  function speak(things) {
    const [first, second] = things
    const relation = random.uniform() < style.talk && relations.find(({ name }) => RELATIONS[name](first, second))
    const roles = relation && { S: phrase(first), O: phrase(second), V: [relation.word] }
    const words = roles
      ? [...style.order].flatMap((role) => roles[role])
      : random
          .shuffled(things)
          .slice(random.pick([1, 2, 2]))
          .flatMap(phrase)
    for (let count = random.below(3); count > 0; count--)
      words.splice(random.below(words.length + 1), 0, random.pick(fillers))
    return words.join(' ')
  }
  /** A wrong utterance is about another scene, or about these things in other places. */
  const mistaken = (things) =>
    random.uniform() < 0.5 ? arrange() : arrange().map((box, at) => ({ ...box, noun: things[(at + 1) % 3].noun }))

  return {
    fillers,
    /** Each content word's kind and features. */
    meanings: new Map([
      ...nouns.map(({ word, parts }) => [word, ['object', ...parts.map(([feature]) => feature).sort()]]),
      ...[...colours, ...textures].map(({ word, feature }) => [word, ['quality', feature]]),
      ...relations.map(({ word }) => [word, ['relation']]),
    ]),
    lessons: (count) =>
      Array.from({ length: count }, () => {
        const things = arrange()
        return { scene: render(things), utterance: speak(random.uniform() < 0.1 ? mistaken(things) : things) }
      }),
    unseen() {
      const things = arrange()
      const facts = things.flatMap((thing) => thing.qualities.map(({ word }) => `${word}(${thing.noun.word})`))
      for (const a of things) {
        for (const b of things.filter((other) => other !== a)) {
          const args = style.order.indexOf('S') < style.order.indexOf('O') ? [a, b] : [b, a]
          for (const { name, word } of relations)
            if (RELATIONS[name](a, b)) facts.push(`${word}(${args.map(({ noun }) => noun.word)})`)
        }
      }
      return { scene: render(things), facts }
    },
  }
}

/** F1 of what the lexicon reads from scenes, over the facts that `counts`. */
export function factsF1(lexicon, cases, counts = () => true) {
  let [hits, total] = [0, 0]
  for (const { scene, facts } of cases) {
    const read = lexicon.describe(scene).filter(counts)
    hits += read.filter((fact) => facts.includes(fact)).length
    total += read.length + facts.filter(counts).length
  }
  return (2 * hits) / total
}

/** The shares of content words that have the right kind and features, and of fillers that mean nothing. */
export function wordsRight(lexicon, { meanings, fillers }) {
  const learned = new Map(
    lexicon.words().map(({ word, kind, features }) => [word, [kind, ...features.toSorted()].join()]),
  )
  return {
    content: [...meanings].filter(([word, meaning]) => learned.get(word) === meaning.join()).length / meanings.size,
    fillers: fillers.filter((word) => learned.get(word) === 'filler').length / fillers.length,
  }
}
