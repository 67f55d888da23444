import type { Teaching } from '../core/words/teaching'
import { statement, type Database } from './connection'
import { edit } from './edits'

/** A teaching as it is stored. Its lessons travel as text, which passes between threads at little cost. */
export interface StoredTeaching extends Teaching {
  lessons: string
  correction: string | null
}

/** In the order that they are learned. */
export function listTeachings(db: Database): Teaching[] {
  const sql = 'SELECT id, title, lesson_count AS lessonCount FROM teachings WHERE NOT deleted ORDER BY rowid'
  return statement<Teaching>(db, sql).all()
}

export function getTeaching(db: Database, id: string): StoredTeaching {
  const sql = 'SELECT id, title, lesson_count AS lessonCount, lessons, correction FROM teachings WHERE id = ?'
  return statement<StoredTeaching>(db, sql).get(id)!
}

export function hasTeachingLike(db: Database, { lessons, correction }: StoredTeaching): boolean {
  const sql = 'SELECT 1 FROM teachings WHERE NOT deleted AND lessons = ? AND correction IS ?'
  return statement(db, sql).get(lessons, correction) !== undefined
}

export function addTeaching(db: Database, { lessonCount, ...row }: StoredTeaching): void {
  edit(db, row.title, (changes) => changes.insert('teachings', { ...row, lesson_count: lessonCount }))
}

export function deleteTeaching(db: Database, { id }: { id: string }): void {
  edit(db, 'Remove lessons', (changes) => changes.remove('teachings', id))
}
