import { z } from 'zod'
import { type BadLine, lessonSchema, sceneSchema } from '../childlike/language/lesson'
import { correctionSchema, type Membership, type Network, type WordEntry } from '../childlike/language/vocabulary'
import { id, name, nothing, returning } from './contract'

/** One step of teaching: an utterance, a file, the curriculum or a correction. */
export interface Teaching {
  id: string
  title: string
  lessonCount: number
}

export interface Vocabulary {
  words: WordEntry[]
  classes: Membership[]
  teachings: Teaching[]
}

/** A link of a word. Its weight is null where the link does not exist. */
export interface LinkChange {
  word: string
  /** The feature, compound or class at the other end. */
  other: string
  before: number | null
  after: number | null
}

export interface Taught {
  lessonCount: number
  bad: BadLine[]
  /** For a single lesson or correction only. */
  changes: LinkChange[]
}

export const wordCalls = {
  'words.vocabulary': returning<Vocabulary>()(nothing),
  'words.network': returning<Network>()(z.object({ word: name })),
  'words.describe': returning<string[]>()(z.object({ scene: sceneSchema })),
  'words.say': returning<Taught>()(lessonSchema),
  'words.runCurriculum': returning<Taught>()(nothing),
  /** Asks for a lessons file. Null where the person cancels. */
  'words.teachFile': returning<Taught | null>()(nothing),
  'words.correct': returning<Taught>()(z.object({ correction: correctionSchema })),
  'words.takeBack': returning<void>()(z.object({ id })),
}
