import { listed } from '../wording'
import { actionFromWords, actionToWords, type ActionWords, type ActionLesson, learnActionWords } from './action-words'
import { classTree, remarkOn, type Stated, statedClasses } from './class-words'
import { tally } from './counting'
import { affirmedWords, isFunctionWord, singularsOf, spelledOut } from './english'
import { extract, type Extracted, featuresOf, detectObjects } from './extraction'
import { factsIn, ground, type Grounding } from './grounding'
import { type Lesson, type Scene, wordsOf } from './lesson'
import { networkOf, partsOf } from './network'
import { measureNames } from './regions'
import { parseTerm } from './terms'
import type { Correction, Membership, Network, Structure, WordEntry } from './vocabulary'

interface Heard {
  utterance: string
  words: string[]
  features?: Extracted
  action?: ActionLesson['action']
}

interface Knowledge {
  grounding: Grounding
  actions: ActionWords
  stated: Stated
  classes: Map<string, string>
}

/** What lessons and corrections have taught. Learning is put off until the next question, so teach in batches. */
export class Lexicon {
  private readonly heard: Heard[] = []
  private readonly linkCorrections = new Map<string, Map<string, boolean>>()
  private readonly classCorrections: (Membership & { linked: boolean })[] = []
  private cache: Knowledge | undefined

  constructor(lessons: Iterable<Lesson> = []) {
    for (const lesson of lessons) this.learn(lesson)
  }

  /** One that knows the same, and goes on learning apart. */
  copy(): Lexicon {
    const copy = new Lexicon()
    for (const heard of this.heard) copy.heard.push(heard)
    for (const [word, changes] of this.linkCorrections) copy.linkCorrections.set(word, new Map(changes))
    copy.classCorrections.push(...this.classCorrections)
    copy.cache = this.cache
    return copy
  }

  learn({ scene, utterance, action }: Lesson): void {
    this.heard.push({
      utterance,
      // "The apple is not red" must not link "red" to what the scene shows.
      words: scene?.length || action !== undefined ? affirmedWords(utterance) : wordsOf(utterance),
      features: scene?.length ? extract(scene) : undefined,
      action: action === undefined ? undefined : parseTerm(action),
    })
    this.cache = undefined
  }

  correct(correction: Correction): void {
    const spelled = (text: string): string => wordsOf(text).join('_') || text
    if (correction.kind === 'class') {
      const { member, parent, linked } = correction
      this.classCorrections.push({ member: spelled(member), parent: spelled(parent), linked })
    } else {
      const word = spelled(correction.word)
      const changes = this.linkCorrections.get(word) ?? new Map<string, boolean>()
      this.linkCorrections.set(word, changes.set(correction.feature, correction.linked))
    }
    this.cache = undefined
  }

  /** In alphabetical order. A plural that no scene was described with counts as its singular. */
  words(): WordEntry[] {
    const { grounding, classes } = this.knowledge()
    const parents = new Set(classes.values())
    const isNamed = (word: string): boolean => grounding.links.has(word) || classes.has(word) || parents.has(word)
    const entryOf = (word: string): string => [word, ...singularsOf(word)].find(isNamed) ?? word
    const heard = tally(this.heard.flatMap(({ words }) => [...new Set(words.map(entryOf))]))
    const all = new Set([...heard.keys(), ...grounding.objects.keys(), ...classes.keys(), ...parents])
    return [...all].sort().map((word) => ({
      word,
      ...this.senseOf(word, parents.has(word)),
      heard: heard.get(word) ?? 0,
      corrected: this.linkCorrections.has(word),
    }))
  }

  /** Qualities and relations, such as `red(apple)` and `on(apple,table)`. */
  describe(scene: Scene): string[] {
    return factsIn(this.knowledge().grounding, extract(scene))
  }

  /** The word for each object that it knows in the scene. */
  recognize(scene: Scene): string[] {
    return detectObjects(this.knowledge().grounding.objects, extract(scene)).map(({ word }) => word)
  }

  classes(): Membership[] {
    return [...this.knowledge().classes]
      .map(([member, parent]) => ({ member, parent }))
      .sort((a, b) => (a.member < b.member ? -1 : 1))
  }

  /** Whether the last word on this membership was that it does not hold. */
  denies({ member, parent }: Membership): boolean {
    const isIt = (each: Membership): boolean => each.member === member && each.parent === parent
    const correction = this.classCorrections.findLast(isIt)
    return correction ? !correction.linked : (this.knowledge().stated.statements.findLast(isIt)?.isDenied ?? false)
  }

  /** For an utterance that was learned without a scene: why it has not done all that it seems to say, if so. */
  remarkOn(utterance: string): string | null {
    const { stated, classes } = this.knowledge()
    return remarkOn(utterance, stated, classes)
  }

  network(): Network {
    const { grounding, classes } = this.knowledge()
    return networkOf(grounding, this.words(), classes)
  }

  /** Null for a word with no visual structure. */
  structureOf(word: string): Structure | null {
    const parts = partsOf(this.knowledge().grounding, word)
    return parts.length === 0 ? null : { word, kind: this.senseOf(word, false).kind, parts }
  }

  /** The action that the utterance asks for, as a term. "Don't eat the apple" asks for none. */
  understand(utterance: string): string | null {
    const { actions, grounding, classes } = this.knowledge()
    const parents = new Set(classes.values())
    const words = spelledOut(utterance)
    if (affirmedWords(utterance).length < words.filter((word) => word !== 'but').length) return null
    const isThing = (word: string): boolean => grounding.objects.has(word) || classes.has(word) || parents.has(word)
    const singular = (word: string): string => [word, ...singularsOf(word)].find(isThing) ?? word
    return actionFromWords(actions, words.map(singular), isThing)
  }

  say(action: string): string {
    return actionToWords(this.knowledge().actions, action)
  }

  private senseOf(word: string, isClass: boolean): Pick<WordEntry, 'kind' | 'features' | 'strength' | 'meaning'> {
    const { grounding, actions, classes } = this.knowledge()
    const compound = grounding.objects.get(word) ?? grounding.qualities.get(word)
    if (compound) {
      const features = featuresOf(compound)
      return {
        kind: grounding.objects.has(word) ? 'object' : 'quality',
        features,
        strength: compound.weight,
        meaning: listed(features),
      }
    }
    const relation = grounding.relations.get(word)
    if (relation) {
      return {
        kind: 'relation',
        features: [],
        strength: relation.weight,
        meaning: `a relation of two objects, judged by ${listed(measureNames(relation.bounds))}`,
      }
    }
    // The "to" of "move to" helps to tell the action, but does not name it.
    const namesIt = (cues: ReadonlyMap<string, number>): boolean =>
      cues.has(word) && (!isFunctionWord(word) || [...cues.keys()].every(isFunctionWord))
    const verbs = [...actions.verbs].filter(([, { cues }]) => namesIt(cues))
    if (verbs.length > 0) {
      return {
        kind: 'action',
        features: [],
        strength: verbs[0][1].weight,
        meaning: listed(verbs.map(([name]) => name)),
      }
    }
    if (!isClass) return { kind: 'filler', features: [], strength: 0, meaning: '' }
    return {
      kind: 'class',
      features: [],
      strength: 1,
      meaning: listed([...classes.keys()].filter((member) => classes.get(member) === word).sort()),
    }
  }

  private knowledge(): Knowledge {
    if (this.cache) return this.cache
    const actions = learnActionWords(this.heard.flatMap(({ action, words }) => (action ? [{ action, words }] : [])))
    const experiences = this.heard.flatMap(({ features, words, action }) => {
      const cues = action && actions.verbs.get(action.name)?.cues
      return features ? [{ features, words: words.filter((word) => !cues?.has(word)) }] : []
    })
    const grounding = ground(experiences, this.linkCorrections)
    const spoken = this.heard.filter(({ features, action }) => !features && !action).map(({ utterance }) => utterance)
    const verbWords = new Set([...actions.verbs.values()].flatMap(({ cues }) => [...cues.keys()]))
    const stated = statedClasses(spoken, grounding, (word) => verbWords.has(word))
    this.cache = { grounding, actions, stated, classes: classTree(stated.statements, this.classCorrections) }
    return this.cache
  }
}
