import type { Concept } from '../../core/acorn/concept'
import { learnConcept } from '../../core/acorn/learn'
import type { LearnSettings } from '../../core/acorn/settings'
import type { LearnedConcept } from '../../db/concepts'
import { transact } from '../../db/connection'
import { readTable } from '../files/read-table'
import type { JobContext } from '../jobs/job'
import { labDataset } from './lab-dataset'
import { tableDataset } from './tables'

/** Stores nothing, so a cancel leaves the lab as it was. */
export function learnLabelJob(
  { db, progress }: JobContext,
  { name, settings }: { name: string; settings: LearnSettings },
): LearnedConcept {
  const { dataset, examples } = transact(db, () => labDataset(db, name))
  return { concept: learnConcept(dataset, settings, progress), examples }
}

export async function learnTableJob(
  { progress }: JobContext,
  { path, classColumn, settings }: { path: string; classColumn: string; settings: LearnSettings },
): Promise<Concept> {
  return learnConcept(tableDataset(await readTable(path), classColumn), settings, progress)
}
