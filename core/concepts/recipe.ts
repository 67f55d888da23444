import { z } from 'zod'
import { CHANNEL_ROLES } from '../signals/channel'
import { MEASURE_NAMES, SUMMARIES } from './measures'
import { SIGNAL_MEASURE_NAMES } from './measures/signal'

const share = z.number().min(0).max(1)

/** One primitive feature. Formulas use its `name`. */
const inputSchema = z.object({
  name: z.string(),
  channel: z.string(),
  summary: z.enum([...MEASURE_NAMES, ...SIGNAL_MEASURE_NAMES]),
  at: share.optional(),
  /** For a text channel, which is read as 1 where it has this word and 0 where it has another. */
  word: z.string().optional(),
  unit: z.string(),
  role: z.enum(CHANNEL_ROLES),
  /** What a measure of a resampled window takes, such as the ends of a band. */
  args: z.array(z.number()).max(100).optional(),
  /** The other axes, where it measures the magnitude of three channels. */
  magnitudeWith: z.array(z.string()).max(2).optional(),
  /** The channel that it is compared with. */
  against: z.object({ channel: z.string(), unit: z.string(), role: z.enum(CHANNEL_ROLES) }).optional(),
  /** It measures the signal's change per second. */
  isChange: z.boolean().optional(),
  /** The part of the window that it measures, in shares. */
  part: z.tuple([share, share]).optional(),
  /** Where its shape was cut from. */
  origin: z.object({ labelId: z.string(), sessionId: z.string(), startS: z.number() }).optional(),
})

/** How a concept's instances are made. The rules for reading rows are in instances/cells.ts. */
export const recipeSchema = z.object({
  /** `intervals` are summarised from their readings as they are. `windows` are resampled evenly, and then measured. */
  from: z.enum(['rows', 'moments', 'intervals', 'windows']),
  /** The length of the window that slides over new data. */
  windowS: z.number().min(0).optional(),
  /** The rate at which windows are resampled. For intervals, the rate of the rows that were learned from. */
  rateHz: z.number().positive().optional(),
  /** The time from one sliding window to the next. */
  hopS: z.number().positive().optional(),
  /** A sliding window speaks of the moment this long before its end. Without it, of its middle. */
  lagS: z.number().min(0).optional(),
  /** Each instance was a window somewhere in a label, and not the whole label. */
  isSliding: z.boolean().optional(),
  inputs: z.array(inputSchema),
})

export type Recipe = z.infer<typeof recipeSchema> & {
  /** Each moment has the first readings since an actuator last changed. Only `liveRecipe` gives this. */
  isLatched?: boolean
}
export type ConceptInput = z.infer<typeof inputSchema>

export const lagOf = ({ windowS = 0, lagS = windowS / 2 }: Pick<Recipe, 'windowS' | 'lagS'>): number => lagS

/** What a person decides about the instances of a label name. */
export const instanceChoicesSchema = z.object({
  /**
   * A `command` reads only the sensors' first readings and the actuators' values, and must contain an actuator.
   * `measures` are weighted in sums. `auto` takes the simplest kind that held-out labels support.
   */
  kind: z.enum(['auto', 'summaries', 'points', 'moments', 'measures', 'command']).default('auto'),
  /** Makes `auto` take a command in place of summaries. Set by `choicesForMode`. */
  preferCommand: z.boolean().default(false),
  summaries: z
    .array(z.enum(SUMMARIES))
    .min(1)
    .default([...SUMMARIES]),
  pointCount: z.int().min(2).max(100).default(4),
  /** Null takes every sensor and actuator. */
  channels: z.array(z.string()).min(1).nullable().default(null),
  /** Null takes the median length of the labels. */
  windowS: z.number().positive().nullable().default(null),
})

export type InstanceChoices = z.infer<typeof instanceChoicesSchema>

export const DEFAULT_CHOICES: InstanceChoices = instanceChoicesSchema.parse({})

/** The paper learns commands, so its mode does too unless another kind is chosen. */
export function choicesForMode(choices: InstanceChoices, mode: string): InstanceChoices {
  return { ...choices, preferCommand: mode === 'paper' }
}

/** What one instance is called for the user. */
export const exampleNoun = ({ from, isSliding }: Recipe): string =>
  from === 'moments' ? 'moment' : isSliding ? 'window' : 'example'
