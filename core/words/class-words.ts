// Classes from language alone. English is read by its grammar. In any other language, which word of a statement is
// the class is learned from such statements.
import { best, commonest, tally } from './counting'
import { isFunctionWord, isPlainlyEnglish, looksLikeAdjective, spelledOut } from './english'
import { englishStatements, isEnglishStatement, type KnownWords, type Statement } from './english-statements'
import type { Grounding } from './grounding'
import { wordsOf } from './lesson'
import type { Membership } from './vocabulary'

/** Among English lessons, other sentences state classes only where this many share a word that frames them. */
const MIN_FRAME_USES = 3

/** What each utterance states, if it states a class. `heardInScenes` are words that scenes were described with. */
function statedByPattern(
  statements: readonly (readonly string[])[],
  { objects, links: heardInScenes }: Grounding,
): Membership[] {
  const counts = tally(statements.flatMap((words) => [...new Set(words)]))
  // The pattern's own words recur, and lie between the two that vary.
  const mostTelling = (words: readonly string[], from: number): number =>
    best(words.keys(), (at) => {
      if (at === from) return -Infinity
      const isFiller = heardInScenes.has(words[at]) && !objects.has(words[at])
      return Math.abs(at - from) / words.length - (counts.get(words[at]) ?? 0) - (isFiller ? statements.length : 0)
    }) ?? 0
  const grounded = statements.filter((words) => words.filter((word) => objects.has(word)).length === 1)
  const places = grounded.map((words) => {
    const member = words.findIndex((word) => objects.has(word))
    const parent = mostTelling(words, member)
    return parent > member ? parent - words.length : parent
  })
  /** Counted from the end if negative. */
  const place = commonest(places) ?? -1
  const parentOf = (words: readonly string[]): string | undefined => words.at(place)
  const parents = new Set(statements.map(parentOf))
  const pattern = new Set(grounded.flatMap((words) => words.filter((word) => !objects.has(word) && !parents.has(word))))
  return statements.flatMap((words) => {
    const parent = parentOf(words)
    if (parent === undefined) return []
    const rest = words.filter((word) => word !== parent)
    const known = rest.find((word) => objects.has(word))
    const fitsPattern = grounded.length === 0 ? words.length > 2 : words.some((word) => pattern.has(word))
    if (known === undefined && !fitsPattern) return []
    const member = known ?? rest.find((word) => parents.has(word)) ?? words[mostTelling(words, words.indexOf(parent))]
    return member === parent ? [] : [{ member, parent }]
  })
}

/** The utterances in another language that could state a class. */
function otherStatements(
  utterances: readonly string[],
  grounding: Grounding,
  isVerb: (word: string) => boolean,
): string[][] {
  const { objects, qualities, relations } = grounding
  const others = utterances.filter((utterance) => !isEnglishStatement(utterance))
  const statements = others
    .map(spelledOut)
    .filter((words) => !isPlainlyEnglish(words))
    .map((words) => words.filter((word) => word !== 'a' && word !== 'an'))
    .filter(
      (words) => words.length > 1 && !words.some((word) => qualities.has(word) || relations.has(word) || isVerb(word)),
    )
  if (others.length === utterances.length) return statements
  const distinct = new Map(statements.map((words) => [words.join(' '), words]))
  const uses = tally([...distinct.values()].flatMap((words) => [...new Set(words)]))
  const isFrame = (word: string): boolean =>
    uses.get(word)! >= MIN_FRAME_USES && !objects.has(word) && !isFunctionWord(word)
  return statements.filter((words) => words.some(isFrame))
}

export interface Stated {
  /** In the order said, without adjectives. */
  statements: Statement[]
  /** Those that one of the utterances makes in English. */
  madeBy(utterance: string): Statement[]
}

/** What utterances with neither scene nor action say of classes. `isVerb` tells the words of actions. */
export function statedClasses(
  utterances: readonly string[],
  grounding: Grounding,
  isVerb: (word: string) => boolean,
): Stated {
  const heard = new Set(utterances.flatMap(wordsOf))
  const known: KnownWords = {
    isObject: (word) => grounding.objects.has(word),
    isQuality: (word) => grounding.qualities.has(word),
    isHeard: (word) => heard.has(word) || grounding.links.has(word),
  }
  const said = utterances.flatMap((utterance) => englishStatements(utterance, known))
  // Whoever says "the apple is crisp" would have said "a" before a noun. Only a terse sentence leaves that open.
  const showsNoun = ({ parent, isNoun, isTerse }: Statement): boolean =>
    isNoun || (isTerse && !looksLikeAdjective(parent))
  const nouns = new Set(said.filter(showsNoun).map(({ parent }) => parent))
  const namesClass = ({ parent, isNoun }: Statement): boolean =>
    isNoun || (!known.isQuality(parent) && (nouns.has(parent) || known.isObject(parent)))
  const others = statedByPattern(otherStatements(utterances, grounding, isVerb), grounding)
  return {
    statements: [
      ...others.map((each) => ({ ...each, isDenied: false, isNoun: true, isTerse: false })),
      ...said.filter(namesClass),
    ],
    madeBy: (utterance) => englishStatements(utterance, known).filter(namesClass),
  }
}

const key = ({ member, parent }: Membership): string => JSON.stringify([member, parent])

/** The statements that no later one denies. */
function standing(statements: readonly Statement[]): Statement[] {
  const deniedAt = new Map(statements.flatMap((each, at) => (each.isDenied ? [[key(each), at] as const] : [])))
  return statements.filter((each, at) => at > (deniedAt.get(key(each)) ?? -1))
}

/**
 * The best first. A bare word that nothing shows to be a noun may be an adjective, as in "apple is crisp", so it never
 * takes a member out of a class. Among the rest, the class stated most comes first, and then the latest.
 */
function ranked(statements: readonly Statement[]): Statement[] {
  const times = tally(statements.map(key))
  const nouns = new Set(statements.flatMap(({ member, parent, isNoun }) => (isNoun ? [member, parent] : [member])))
  const distinct = [...new Map(statements.map((each) => [key(each), each])).values()]
  const sizes = tally(distinct.map(({ parent }) => parent))
  const sure = statements.filter(({ parent }) => nouns.has(parent)).reverse()
  const unsure = statements.filter(({ parent }) => !nouns.has(parent))
  const byTimes = (a: Statement, b: Statement): number => times.get(key(b))! - times.get(key(a))!
  const bySize = (a: Statement, b: Statement): number => sizes.get(b.parent)! - sizes.get(a.parent)!
  return [...sure.sort(byTimes), ...unsure.sort((a, b) => bySize(a, b) || byTimes(a, b))]
}

function isUnder(tree: ReadonlyMap<string, string>, word: string, ancestor: string): boolean {
  let each: string | undefined = word
  while (each !== undefined && each !== ancestor) each = tree.get(each)
  return each !== undefined
}

/** Each member's one class: the one set by hand, else the best stated. Circles are left out. */
export function classTree(
  statements: readonly Statement[],
  corrections: readonly (Membership & { linked: boolean })[],
): Map<string, string> {
  const latest = new Map(corrections.map((each) => [key(each), each]))
  const byHand = corrections.filter((each) => each.linked && latest.get(key(each)) === each).reverse()
  const taught = ranked(standing(statements).filter((each) => !latest.has(key(each))))
  const tree = new Map<string, string>()
  for (const { member, parent } of [...byHand, ...taught])
    if (!tree.has(member) && !isUnder(tree, parent, member)) tree.set(member, parent)
  // "apple is food" is true of a fruit, and no reason to forget that it is one.
  const setByHand = new Set(byHand.map(({ member }) => member))
  for (const { member, parent } of taught) {
    const present = tree.get(member)
    if (present === undefined || present === parent || setByHand.has(member)) continue
    if (isUnder(tree, parent, present) && !isUnder(tree, parent, member)) tree.set(member, parent)
  }
  return tree
}

/** Says so where a class rests on one bare word, which may have been meant as an adjective. */
function remarkOnGuess(made: readonly Statement[], { statements }: Stated): string | null {
  const isGuess = ({ member, parent, isDenied }: Statement): boolean =>
    !isDenied &&
    statements.every(
      (other) => other.member !== parent && (other.parent !== parent || (other.member === member && !other.isNoun)),
    )
  const guess = made.find(isGuess)
  if (!guess) return null
  const { member, parent } = guess
  return `“${parent}” was taken as the name of a class. If it is an adjective, say “${member} is not ${parent}”, and teach it with a scene.`
}

/** Why an utterance, once learned, may not have done what it seems to say. Null where it has. */
export function remarkOn(utterance: string, stated: Stated, tree: ReadonlyMap<string, string>): string | null {
  const made = stated.madeBy(utterance)
  const words = wordsOf(utterance)
  const isSaid = ({ member, parent }: Membership): boolean => words.includes(member) && words.includes(parent)
  if (!isEnglishStatement(utterance) && stated.statements.some(isSaid)) return null
  if (made.length === 0)
    return 'This sentence puts nothing in a class. To do that, name the class with “a”, as in “a mango is a fruit”. Teach an adjective with a scene that shows it.'
  const unmet = made.find(({ member, parent, isDenied }) => isUnder(tree, member, parent) === isDenied)
  if (!unmet) return remarkOnGuess(made, stated)
  const { member, parent, isDenied } = unmet
  if (!isDenied && isUnder(tree, parent, member))
    return `“${member}” cannot be in “${parent}”, which is itself in “${member}”.`
  const present = tree.get(member)
  if (present === undefined)
    return `“${member}” was taken out of “${parent}” by hand, and a correction overrules any lesson.`
  if (isDenied) return `“${member}” is still in “${parent}”, because its class “${present}” is.`
  return `“${member}” stays in “${present}”, since a thing can have only one class. To move it, first say “${member} is not ${present}”.`
}
