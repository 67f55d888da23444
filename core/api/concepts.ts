import { z } from 'zod'
import type { Concept } from '../acorn/concept'
import { learnSettingsSchema } from '../acorn/settings'
import { name, nothing, returning } from './contract'

/** The latest concept of a label name. */
export interface StoredConcept {
  id: string
  /** In ISO 8601. */
  learnedAt: string
  concept: Concept
  /** Whether a label was added, moved, turned or deleted since. */
  labelsChanged: boolean
}

export const conceptCalls = {
  'concepts.list': returning<StoredConcept[]>()(nothing),
  /** Runs as a job, and answers when the concept is stored. */
  'concepts.learn': returning<void>()(z.object({ name, settings: learnSettingsSchema })),
  /** Removes every version. The labels stay. */
  'concepts.delete': returning<void>()(z.object({ name })),
}
