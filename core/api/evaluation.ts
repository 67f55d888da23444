import { z } from 'zod'
import type { Accuracy } from '../acorn/evaluation/accuracy'
import type { Curves } from '../acorn/evaluation/curves'
import { holdOutSchema } from '../acorn/evaluation/folds'
import { learnPlan } from './concepts'
import { name, returning } from './contract'

export const REPEAT_CHOICES = [3, 5, 10, 20, 50] as const

const accuracyRequest = z.object({ plan: learnPlan, holdOut: holdOutSchema })
const repeatCount = z.literal(REPEAT_CHOICES)
const change = z.object({ attribute: name, from: name, to: name })

/** `curves` is the paper's Figure 5 and `change` its Figure 6. A null `own` takes the built-in Big Turn study. */
const studyRequest = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('curves'), repeatCount, own: accuracyRequest.nullable() }),
  z.object({ kind: z.literal('change'), repeatCount, own: z.object({ plan: learnPlan, change }).nullable() }),
])

export type AccuracyRequest = z.output<typeof accuracyRequest>
export type StudyRequest = z.output<typeof studyRequest>

/** Both run as jobs, and store nothing. */
export const evaluationCalls = {
  'evaluation.accuracy': returning<Accuracy>()(accuracyRequest),
  'evaluation.study': returning<Curves>()(studyRequest),
}
