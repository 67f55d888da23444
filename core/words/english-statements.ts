// Reads "a mango is a fruit", "Pears and plums aren't vegetables." and their like.
import * as english from './english'
import type { Membership } from './vocabulary'

export interface Statement extends Membership {
  isDenied: boolean
  /** Whether the class is plainly a noun: it has an article, is a plural, or is known to need neither. */
  isNoun: boolean
  /** Said without the articles and plurals that tell a noun from an adjective, as in "apple is fruit". */
  isTerse: boolean
}

export interface KnownWords {
  isObject(word: string): boolean
  isQuality(word: string): boolean
  /** Whether it has been heard as it is spelled, so that a plural can be traced to it. */
  isHeard(word: string): boolean
}

const BE = new Set(['is', 'are', 'belong', 'belongs'])
const INCLUDE = new Set(['include', 'includes'])
const JOINS = new Set([',', 'and', 'or', 'but', 'nor'])
const KIND_OF = /\b(?:kinds?|types?|sorts?|forms?|examples?|members?|pieces?|species|variety) of\b/
const GROUPS = new Set(['class', 'family', 'group', 'category', 'of'])
const CLAUSE_STARTS = new Set(['that', 'which', 'because', 'when', 'if'])

const isVerb = (word: string): boolean => BE.has(word) || INCLUDE.has(word)

/** Each sentence that is no question, as words and commas. */
function sentencesOf(utterance: string): string[][] {
  return (utterance.match(/[^.;:!?\n]+[.;:!?]*/g) ?? [])
    .filter((sentence) => !sentence.includes('?'))
    .map((sentence) =>
      sentence
        .replace(/['’]s(?= an? )/gi, ' is')
        .replaceAll('&', ' and ')
        .split(',')
        .flatMap((part) => [',', ...english.spelledOut(part)])
        .slice(1),
    )
}

/** "apple is fruit and oak is a tree" has two, each with one verb. */
function clausesOf(words: string[]): string[][] {
  const first = words.findIndex(isVerb)
  const second = words.findIndex((word, at) => at > first && isVerb(word))
  if (second < 0) return first < 0 ? [] : [words]
  const join = words.findIndex((word, at) => at > first && at < second && JOINS.has(word))
  return join < 0 ? [words.slice(0, second)] : [words.slice(0, join), ...clausesOf(words.slice(join + 1))]
}

function phrasesOf(words: string[]): string[][] {
  const phrases: string[][] = [[]]
  for (const word of words) {
    if (JOINS.has(word)) phrases.push(word === 'or' || word === 'nor' ? [word] : [])
    else if (!english.ADVERBS.has(word)) phrases.at(-1)!.push(word)
  }
  return phrases.filter((phrase) => phrase.length > 0)
}

const isContent = (word: string): boolean => !english.isFunctionWord(word) && word !== 'or'

function singular(word: string, isPlural: boolean, known: KnownWords): string {
  if (known.isObject(word)) return word
  const singulars = english.singularsOf(word)
  return singulars.find(known.isHeard) ?? (isPlural ? singulars[0] : undefined) ?? word
}

/** "the red apples" names the apple, and "passion fruit" a thing of its own. */
function memberIn(phrase: string[], isPlural: boolean, known: KnownWords): string[] {
  const start = phrase.findLastIndex((word) => english.DETERMINERS.has(word))
  const words = phrase.slice(start + 1).filter(isContent)
  if (words.length === 0 || words.length > 3) return []
  if (phrase.some((word) => english.HEDGES.has(word) || english.PREPOSITIONS.has(word))) return []
  const head = singular(words.at(-1)!, isPlural, known)
  const isPartOfName = (word: string): boolean =>
    !known.isObject(head) && !known.isQuality(word) && !english.looksLikeAdjective(word)
  return [[...words.slice(0, -1).filter(isPartOfName), head].join('_')]
}

/** The class that "a kind of sweet fruit from Asia" names. None for "on the table" or "very sweet". */
function classIn(phrase: string[], isPlural: boolean, known: KnownWords): Pick<Statement, 'parent' | 'isNoun'> | null {
  const [named, ...kinds] = phrase.join(' ').split(KIND_OF).reverse()
  const all = named.split(' ').filter(Boolean)
  const end = all.findIndex((word) => english.PREPOSITIONS.has(word) || CLAUSE_STARTS.has(word))
  const words = end < 0 ? all : all.slice(0, end)
  const last = words.findLast(isContent)
  if (last === undefined || words.some((word) => english.HEDGES.has(word))) return null
  const hasArticle = words.includes('a') || words.includes('an')
  const parent = singular(last, isPlural && !english.looksLikeAdjective(last), known)
  const isNoun = hasArticle || kinds.length > 0 || parent !== last || english.MASS_NOUNS.has(parent)
  // Without an article, a longer phrase is a comparison or an action: "bigger than a pear", "falling down".
  const isDescription = end >= 0 || words.some((word) => english.DEGREES.has(word) || english.DETERMINERS.has(word))
  return isNoun || !isDescription ? { parent, isNoun } : null
}

function statementsIn(clause: string[], known: KnownWords): Statement[] {
  const at = clause.findIndex(isVerb)
  const verb = clause[at]
  const isPlural = verb === 'are' || verb === 'belong' || INCLUDE.has(verb)
  // "No, a tomato is a fruit" denies nothing.
  const before = clause.slice(clause[0] === 'no' && clause[1] === ',' ? 2 : 0, at)
  // "belongs to the fruit family" says what "is a fruit" does.
  const after = verb.startsWith('belong')
    ? ['a', ...clause.slice(at + 2).filter((word) => !GROUPS.has(word))]
    : clause.slice(at + 1)
  const subject = before.filter((word) => word !== 'do' && word !== 'does')
  const [things, classes] = INCLUDE.has(verb) ? [after, subject] : [subject, after]
  if (/\bnot (all|every|only|just|always)\b/.test(clause.join(' '))) return []
  const denies = (words: string[]): boolean => words.some((word) => english.NEGATIONS.has(word))
  const members = phrasesOf(things).flatMap((phrase) =>
    memberIn(phrase, isPlural, known).map((member) => ({ member, isDenied: denies(phrase) })),
  )
  const isTerse = !isPlural && !subject.some((word) => english.DETERMINERS.has(word))
  let wasDenied = false
  return phrasesOf(classes).flatMap((phrase) => {
    // The "not" of "not a fruit or a nut" holds for both.
    const isDenied = (wasDenied = denies(phrase) || (wasDenied && phrase[0] === 'or'))
    const named = classIn(phrase, isPlural, known)
    if (!named) return []
    return members.map((each) => ({ ...named, isTerse, member: each.member, isDenied: isDenied || each.isDenied }))
  })
}

/** Whether it has a verb of English that could state a class. */
export function isEnglishStatement(utterance: string): boolean {
  return english.spelledOut(utterance.replace(/['’]s(?= an? )/gi, ' is')).some(isVerb)
}

/** A bare word that may be an adjective is among the classes, for the caller to judge by the other lessons. */
export function englishStatements(utterance: string, known: KnownWords): Statement[] {
  return sentencesOf(utterance)
    .flatMap(clausesOf)
    .flatMap((clause) => statementsIn(clause, known))
    .filter(({ member, parent }) => member !== parent)
}
