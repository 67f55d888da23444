import { z } from 'zod'
import type { Concept } from '../acorn/concept'
import type { InstancePlace } from '../acorn/dataset'
import { instanceChoicesSchema } from '../acorn/recipe'
import { learnSettingsSchema } from '../acorn/settings'
import type { Problem } from '../errors'
import { id, name, nothing, returning } from './contract'
import type { Label } from './labels'

/** Everything that a person decides about learning a label name. */
export const learnPlan = z.object({ name, settings: learnSettingsSchema, choices: instanceChoicesSchema })
export type LearnPlan = z.output<typeof learnPlan>

/** One version of a label name's concept. */
export interface StoredConcept {
  id: string
  /** Counts from 1 for each name. */
  version: number
  /** `refitted` and `searched` are updates that followed the labels: with the formulas kept, or by a new search. */
  origin: 'learned' | 'restored' | 'refitted' | 'searched'
  /** In ISO 8601. */
  learnedAt: string
  concept: Concept
  choices: LearnPlan['choices']
  /** Whether a label was added, moved, turned or deleted since. */
  labelsChanged: boolean
}

/** A name's concept, and how it is keeping up with its labels. */
export interface ListedConcept extends StoredConcept {
  isUpdating: boolean
  /** Why it could not follow the present labels. */
  updateProblem: Problem | null
}

/** A version's instances as it sees them, in the order that its bounds and mistakes refer to. */
export interface ConceptInstances {
  places: InstancePlace[]
  /** Indices into the concept's classes. */
  labelled: Int32Array
  predicted: Int32Array
  /** One column for each of the concept's sensors. */
  sensorValues: Float64Array[]
}

export const conceptCalls = {
  /** Each name's concept. Those whose labels have changed start to update. */
  'concepts.list': returning<ListedConcept[]>()(nothing),
  /** Newest first. */
  'concepts.versions': returning<StoredConcept[]>()(z.object({ name })),
  'concepts.instances': returning<ConceptInstances>()(z.object({ id })),
  /** The labels behind a version, as they were then. */
  'concepts.labels': returning<Label[]>()(z.object({ id })),
  /** The labels that a name would be learned from now. */
  'concepts.examples': returning<Label[]>()(z.object({ name })),
  /** Runs as a job, and answers when the concept is stored. */
  'concepts.learn': returning<void>()(learnPlan),
  /** Makes an earlier version the latest again. */
  'concepts.restore': returning<void>()(z.object({ id })),
  /** Removes every version. The labels stay. */
  'concepts.delete': returning<void>()(z.object({ name })),
}
