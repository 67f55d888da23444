import { z } from 'zod'
import { id, name, note, nothing, returning } from './contract'

export const polarity = z.enum(['positive', 'negative'])
export type Polarity = z.infer<typeof polarity>

/** An interval of a session, both ends included, or an instant where they are equal. */
export interface Label {
  id: string
  sessionId: string
  /** On an example whose session was decoded again, so that its concept is learned again too. */
  rowsId?: string
  name: string
  polarity: Polarity
  startS: number
  endS: number
  note: string
  /** Who or what made it. */
  author: string
  /** Names in one class set exclude each other: a positive example of one is a negative example of the rest. */
  classSet: string | null
}

export interface LabelName {
  name: string
  positives: number
  /** Includes the positives of the other names in its class sets. */
  negatives: number
}

export const labelCalls = {
  'labels.list': returning<Label[]>()(z.object({ sessionId: id })),
  'labels.names': returning<LabelName[]>()(nothing),
  'labels.add': returning<Label>()(z.object({ sessionId: id, name, polarity, startS: z.number(), endS: z.number() })),
  'labels.update': returning<void>()(
    z.object({
      id,
      name: name.optional(),
      polarity: polarity.optional(),
      startS: z.number().optional(),
      endS: z.number().optional(),
      note: note.optional(),
    }),
  ),
  'labels.delete': returning<void>()(z.object({ id })),
}
