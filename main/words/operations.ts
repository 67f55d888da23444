import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { z } from 'zod'
import { OaklingError } from '../../core/errors'
import { curriculum } from '../../core/words/curriculum'
import {
  parseLessons,
  parseLines,
  sceneSchema,
  wordsOf,
  type BadLine,
  type Lesson,
  type Scene,
} from '../../core/words/lesson'
import type { Taught, Vocabulary } from '../../core/words/teaching'
import type { Correction, Network } from '../../core/words/vocabulary'
import type { Database } from '../../db/connection'
import { listTeachings, type StoredTeaching } from '../../db/lessons'
import { readText } from '../disk/read-text'
import { linkChanges, linkWeights } from './link-changes'
import { learnAhead, loadLexicon, type Progress } from './load-lexicon'
import { neighbourhood, withPartLabels } from './neighbourhood'

export interface WordsContext {
  db: Database
  progress: Progress
}

export type Source = { path: string } | { lesson: Lesson } | { correction: Correction } | 'curriculum'

interface Material {
  title: string
  lessons: Lesson[]
  correction?: Correction
  bad?: BadLine[]
  /** The words that a single lesson or correction is about. */
  watched?: string[]
}

const MAX_FILE_MB = 100

/** A bare list of features, or anything with a `scene`, such as a lesson. */
const sceneLine = z.preprocess(
  (value) => (Array.isArray(value) ? { scene: value } : value),
  z.object({ scene: sceneSchema }, 'must be an object with a scene'),
)

function readLinesFile(path: string): Promise<string> {
  const tooLarge = new OaklingError(
    'file-too-large',
    `${basename(path)} is over ${MAX_FILE_MB} MB.`,
    'Split it into smaller files.',
  )
  return readText(path, MAX_FILE_MB * 1e6, tooLarge)
}

function correctionMaterial(correction: Correction): Material {
  const [word, other] =
    correction.kind === 'link' ? [correction.word, correction.feature] : [correction.member, correction.parent]
  const title = correction.linked ? `Link “${word}” to ${other}` : `Unlink “${word}” from ${other}`
  return { title, lessons: [], correction, watched: [word] }
}

async function materialOf(source: Source): Promise<Material> {
  if (source === 'curriculum') return { title: 'Teach the built-in lessons', lessons: curriculum() }
  if ('correction' in source) return correctionMaterial(source.correction)
  if ('path' in source) {
    return { title: `Teach ${basename(source.path)}`, ...parseLessons(await readLinesFile(source.path)) }
  }
  const words = wordsOf(source.lesson.utterance)
  return { title: `Say “${words.join(' ')}”`, lessons: [source.lesson], watched: [...new Set(words)] }
}

/** Learns, and answers with the row to store, which is null where there was nothing to learn. */
async function learn(
  { db, progress }: WordsContext,
  source: Source,
): Promise<{ teaching: StoredTeaching | null; taught: Taught }> {
  const { title, lessons, correction, bad = [], watched } = await materialOf(source)
  const lessonCount = lessons.length
  if (lessonCount === 0 && !correction) return { teaching: null, taught: { lessonCount, bad, changes: [] } }
  const teaching: StoredTeaching = {
    id: randomUUID(),
    title,
    lessonCount,
    lessons: JSON.stringify(lessons),
    correction: correction ? JSON.stringify(correction) : null,
  }
  const lexicon = loadLexicon(db, progress)
  const before = linkWeights(lexicon)
  learnAhead(db, teaching, progress)
  // A lexicon draws its conclusions when it is first asked, so this is the slow part that a cancel must reach.
  const after = linkWeights(lexicon)
  const changes = watched ? linkChanges(before, after, watched) : []
  const [lesson] = lessons
  const isStatement = lessonCount === 1 && !lesson.scene?.length && lesson.action === undefined
  const remark = isStatement ? (lexicon.remarkOn(lesson.utterance) ?? undefined) : undefined
  return { teaching, taught: { lessonCount, bad, changes, remark } }
}

/** One list of facts for each line that is not blank. That of a bad line is empty. */
async function describeFile(
  { db, progress }: WordsContext,
  path: string,
): Promise<{ facts: string[][]; bad: BadLine[] }> {
  const lines = (await readLinesFile(path)).split(/\r\n|\r|\n/)
  const lexicon = loadLexicon(db, progress)
  const facts: string[][] = []
  const badLines: BadLine[] = []
  lines.forEach((line, at) => {
    const { values, bad } = parseLines(line, sceneLine)
    facts.push(...values.map(({ scene }) => lexicon.describe(scene)), ...bad.map(() => []))
    badLines.push(...bad.map(({ cause }) => ({ line: at + 1, cause })))
    progress(at / lines.length)
  })
  return { facts, bad: badLines }
}

/** What the words thread can be asked. */
export const operations = {
  learn,
  describeFile,
  /** The objects that it knows, then the facts about them. */
  describe: ({ db, progress }: WordsContext, scene: Scene): string[] => {
    const lexicon = loadLexicon(db, progress)
    return [...lexicon.recognize(scene), ...lexicon.describe(scene)]
  },
  network: ({ db, progress }: WordsContext, word: string): Network =>
    neighbourhood(withPartLabels(loadLexicon(db, progress).network()), word),
  vocabulary: ({ db, progress }: WordsContext): Vocabulary => {
    const lexicon = loadLexicon(db, progress)
    return { words: lexicon.words(), classes: lexicon.classes(), teachings: listTeachings(db) }
  },
}

export type Operations = typeof operations
