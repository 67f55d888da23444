import { randomUUID } from 'node:crypto'
import { type Concept, conceptFromJson } from '../core/acorn/concept'
import type { StoredConcept } from '../core/api/concepts'
import type { Label } from '../core/api/labels'
import { statement, type Database } from './connection'
import { edit } from './edits'
import { listExamples } from './labels'

/** A concept, and the labels that it was learned from. */
export interface LearnedConcept {
  concept: Concept
  examples: Label[]
}

/** What a learner sees of the labels: a changed note leaves a concept as good as it was. */
function examplesJson(examples: Label[]): string {
  return JSON.stringify(examples, ['id', 'sessionId', 'polarity', 'startS', 'endS'])
}

export function addConcept(db: Database, { concept, examples }: LearnedConcept): void {
  edit(db, `Learn ${concept.name}`, (changes) =>
    changes.insert('concepts', {
      id: randomUUID(),
      name: concept.name,
      learned_at: new Date().toISOString(),
      concept: JSON.stringify(concept),
      examples: examplesJson(examples),
    }),
  )
}

export function deleteConcept(db: Database, { name }: { name: string }): void {
  const ids = statement<string>(db, 'SELECT id FROM concepts WHERE name = ? AND NOT deleted').pluck().all(name)
  edit(db, `Delete the concept ${name}`, (changes) => ids.forEach((id) => changes.remove('concepts', id)))
}

export function listConcepts(db: Database): StoredConcept[] {
  const rows = statement<Record<'id' | 'name' | 'learnedAt' | 'concept' | 'examples', string>>(
    db,
    `SELECT id, name, learned_at AS learnedAt, concept, examples FROM concepts
     WHERE rowid IN (SELECT max(rowid) FROM concepts WHERE NOT deleted GROUP BY name) ORDER BY name COLLATE NOCASE`,
  ).all()
  return rows.map(({ id, name, learnedAt, concept, examples }) => ({
    id,
    learnedAt,
    concept: conceptFromJson(concept, `The stored concept "${name}"`),
    labelsChanged: examples !== examplesJson(listExamples(db, { name })),
  }))
}
