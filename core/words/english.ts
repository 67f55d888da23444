// The little English that is built in. No scene can show what "a" or "not" means, so these cannot be learned.
import { wordsOf } from './lesson'

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

export const DETERMINERS = setOf('a an the all every each any this that these those my your our his her its their one')
export const NEGATIONS = setOf('not never no neither nor')
export const PREPOSITIONS = setOf(`to of on in at up down off out over under above below near by for from with without
  into onto behind beside inside outside next like than as`)
/** Words after which a sentence says nothing certain about a whole kind of thing. */
export const HEDGES = setOf(`some most many few it they he she we you i there here what which who where when why how if
  maybe perhaps sometimes was were be can ca could may might would should`)
export const ADVERBS = setOf(
  'also just really actually always too still both indeed only definitely yes well so ok okay',
)
/** Only an adjective can follow these. */
export const DEGREES = setOf('very quite rather more less pretty')

/** Names of classes that English uses without "a" or a plural, as in "the chair is furniture". */
export const MASS_NOUNS =
  setOf(`food fruit meat fish grain produce drink furniture equipment machinery hardware software
  clothing footwear jewellery jewelry cutlery crockery tableware kitchenware stationery luggage rubbish trash garbage waste
  livestock wildlife prey vegetation medicine fuel money music art metal wood plastic liquid`)

const ADJECTIVES =
  setOf(`good bad nice fine great big small large little long short tall high low wide narrow thick thin
  hot cold warm cool wet dry hard soft light dark bright sweet sour bitter tart ripe raw fresh stale rotten clean new old
  young fast slow quick round flat square sharp blunt smooth rough full open shut broken safe cheap dear rare common
  strong weak loud quiet alive dead gone right wrong true false real mine yours ours best worst better worse red green
  blue yellow brown black white grey gray pink purple orange heavy easy ugly pretty ready happy hungry dirty empty tiny
  huge healthy yummy boring amazing interesting disgusting wooden golden frozen`)
/** Endings that few names of classes have. A class with one of them can still be said with "a", or in the plural. */
const ADJECTIVE_ENDING =
  /..(ful|less|ous|ible|[^t]able|[^f]ish|sive|[^e]ed|[^dht]ing|(uit|st|ch|sh|ck|ic|[lnr]t|[aeiou][mnsz]|pp|ff|sp)y)$/

const IRREGULAR_PLURALS = new Map(
  `people:person men:man women:woman children:child mice:mouse geese:goose feet:foot teeth:tooth knives:knife leaves:leaf
  loaves:loaf shelves:shelf wolves:wolf halves:half cookies:cookie movies:movie shoes:shoe buses:bus kiwis:kiwi
  series:series species:species clothes:clothes scissors:scissors`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
)

export function isFunctionWord(word: string): boolean {
  return [DETERMINERS, PREPOSITIONS, NEGATIONS].some((words) => words.has(word)) || word === 'and' || word === 'please'
}

/** Whether the words hold one that hardly any other language has. */
export function isPlainlyEnglish(words: readonly string[]): boolean {
  return words.some((word) => ['the', 'and', 'not', 'was', 'were', 'this', 'that', 'with'].includes(word))
}

export function looksLikeAdjective(word: string): boolean {
  return ADJECTIVES.has(word) || ADJECTIVE_ENDING.test(word)
}

/** What the word may be the plural of, the likeliest first. */
export function singularsOf(word: string): string[] {
  if (IRREGULAR_PLURALS.has(word)) return [IRREGULAR_PLURALS.get(word)!]
  if (!/..s$/.test(word) || /(ss|us|is)$/.test(word)) return []
  const [bare, withoutEs] = [word.slice(0, -1), word.slice(0, -2)]
  if (/..ies$/.test(word)) return [`${word.slice(0, -3)}y`, bare]
  if (/(ch|sh|ss|zz|..x|...o)es$/.test(word)) return [withoutEs, bare]
  return word.endsWith('es') ? [bare, withoutEs] : [bare]
}

/** As `wordsOf`, with "isn't" as "is not". */
export function spelledOut(text: string): string[] {
  return wordsOf(text).flatMap((word) => {
    const verb = /^(.+)n['’]t$/.exec(word) ?? /^(is|are|do|does)nt$/.exec(word) ?? /^(can)not$/.exec(word)
    return verb ? [verb[1], 'not'] : [word]
  })
}

/** The words that an utterance affirms: in each of its clauses, those before a "not". "No" is a word of many languages. */
export function affirmedWords(utterance: string): string[] {
  return utterance.split(/[,;.!?]|\bbut\b/i).flatMap((clause) => {
    const words = spelledOut(clause)
    const at = words.findIndex((word) => word === 'not' || word === 'never')
    return at < 0 ? words : words.slice(0, at)
  })
}
