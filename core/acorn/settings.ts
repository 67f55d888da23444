import { z } from 'zod'
import { OaklingError } from '../errors'

export const LEARN_MODES = ['paper'] as const

/** The paper's two criteria: a new feature takes the place of its operands, or joins them. */
export const OPERAND_CRITERIA = ['replace', 'keep'] as const

const whole = (low: number, high: number): z.ZodNumber => {
  const error = `a whole number from ${low} to ${high}`
  return z.number(error).int(error).min(low, error).max(high, error)
}

export const learnSettingsSchema = z.strictObject({
  mode: z.enum(LEARN_MODES, LEARN_MODES.join(' or ')),
  /** Fixes the order in which GTI meets the instances. */
  seed: whole(0, 2 ** 31 - 1),
  /** γ: FA runs when a class has more regions than this. */
  gamma: whole(1, 1_000_000),
  /** The operators that FA may use, such as `+-`. */
  operators: z.string('some of +-*/').regex(/^[-+*/]{1,4}$/, 'some of +-*/'),
  operands: z.enum(OPERAND_CRITERIA, OPERAND_CRITERIA.join(' or ')),
  /** The most feature sets that FA tries. */
  budget: whole(0, 1_000_000),
  /** The most tests of an instance against a region that FA makes, in millions. It bounds the time on large tables. */
  effort: whole(1, 1_000_000),
})

export type LearnSettings = z.infer<typeof learnSettingsSchema>

export const DEFAULT_SETTINGS: LearnSettings = {
  mode: 'paper',
  seed: 1,
  gamma: 2,
  operators: '+-*/',
  operands: 'replace',
  budget: 10_000,
  effort: 50,
}

/** The defaults, changed by values as they are typed on a command line. */
export function settingsFromTexts(texts: ReadonlyMap<string, string>): LearnSettings {
  const settings = new Map<string, unknown>(Object.entries(DEFAULT_SETTINGS))
  for (const [name, text] of texts) {
    if (!settings.has(name)) {
      const remedy = `The settings are ${[...settings.keys()].join(', ')}.`
      throw new OaklingError('bad-setting', `There is no setting "${name}".`, remedy)
    }
    settings.set(name, typeof settings.get(name) === 'number' && text !== '' ? Number(text) : text)
  }
  return checkSettings(Object.fromEntries(settings))
}

function checkSettings(settings: unknown): LearnSettings {
  const parsed = learnSettingsSchema.safeParse(settings)
  if (parsed.success) return parsed.data
  const [issue] = parsed.error.issues
  throw new OaklingError('bad-setting', `The setting ${issue.path.join('.')} must be ${issue.message}.`)
}
