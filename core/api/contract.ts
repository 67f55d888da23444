import { z } from 'zod'

/** One call from the window: the schema that main checks its input against, and the type of its answer. */
export interface Call<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  input: Schema
  /** Never set: it only carries the type. */
  output?: () => Output
}

export type OutputOf<Declared extends Call> = ReturnType<NonNullable<Declared['output']>>

/** Declares a call, as in `returning<Label[]>()(z.object({ sessionId: id }))`. */
export function returning<Output>(): <Schema extends z.ZodType>(input: Schema) => Call<Schema, Output> {
  return (input) => ({ input })
}

export const MAX_NAME_LENGTH = 200
export const MAX_NOTE_LENGTH = 100_000

export const nothing = z.object({})
export const id = z.uuid()
export const name = z
  .string()
  .trim()
  .min(1, 'A name cannot be empty')
  .max(MAX_NAME_LENGTH, `A name can have at most ${MAX_NAME_LENGTH} characters`)
  .normalize()
export const note = z.string().max(MAX_NOTE_LENGTH, `A note can have at most ${MAX_NOTE_LENGTH} characters`)
