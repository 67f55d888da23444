import { z } from 'zod'
import { OaklingError } from '../errors'

export const LEARN_MODES = ['default', 'paper'] as const

export type LearnMode = (typeof LEARN_MODES)[number]

/** The paper's two criteria: a new feature takes the place of its operands, or joins them. */
export const OPERAND_CRITERIA = ['replace', 'keep'] as const

const whole = (low: number, high: number): z.ZodNumber => {
  const error = `a whole number from ${low} to ${high}`
  return z.number(error).int(error).min(low, error).max(high, error)
}

export const learnSettingsSchema = z.strictObject({
  mode: z.enum(LEARN_MODES, LEARN_MODES.join(' or ')),
  seed: whole(0, 2 ** 31 - 1),
  beam: whole(1, 200),
  formulaSize: whole(1, 12),
  measures: whole(1, 32).default(32),
  ramBytes: whole(0, 10_000_000).default(0),
  gamma: whole(1, 1_000_000),
  operators: z.string('some of +-*/').regex(/^[-+*/]{1,4}$/, 'some of +-*/'),
  operands: z.enum(OPERAND_CRITERIA, OPERAND_CRITERIA.join(' or ')),
  budget: whole(0, 1_000_000),
  effort: whole(1, 1_000_000),
})

export type LearnSettings = z.infer<typeof learnSettingsSchema>

export const DEFAULT_SETTINGS: LearnSettings = {
  mode: 'default',
  seed: 1,
  beam: 12,
  formulaSize: 6,
  measures: 32,
  ramBytes: 0,
  gamma: 2,
  operators: '+-*/',
  operands: 'replace',
  budget: 10_000,
  effort: 50,
}

export interface SettingDescription {
  title: string
  help: string
  /** The modes in which the setting has an effect. */
  modes: readonly LearnMode[]
}

export const SETTING_DESCRIPTIONS: Record<keyof LearnSettings, SettingDescription> = {
  mode: {
    title: 'Mode',
    help: 'Default tolerates a few wrong labels. Paper runs the ACORN-II method exactly as published in 1994.',
    modes: LEARN_MODES,
  },
  seed: {
    title: 'Random seed',
    help: 'Sets the order and the sampling of the examples. The same seed gives the same concept.',
    modes: LEARN_MODES,
  },
  beam: {
    title: 'Beam width',
    help: 'How many formulas are kept at each step of the search. Wider finds more and takes longer.',
    modes: ['default'],
  },
  formulaSize: {
    title: 'Maximum formula size',
    help: 'The most inputs that one formula may combine. With 1, rules are thresholds on single channels.',
    modes: ['default'],
  },
  measures: {
    title: 'Maximum features',
    help: 'The most features in a weighted sum. Fewer are easier to read, and may be less accurate.',
    modes: ['default'],
  },
  ramBytes: {
    title: 'RAM limit (bytes)',
    help: 'The most RAM that the concept may use when exported as C. An Arduino Uno has 2,048 bytes. 0 means no limit.',
    modes: LEARN_MODES,
  },
  gamma: {
    title: 'Region limit γ',
    help: 'If a class needs more regions (sets of conditions) than this, the learner searches for formulas that need fewer.',
    modes: ['paper'],
  },
  operators: { title: 'Operators', help: 'The operators that formulas may use: some of + - * /.', modes: ['paper'] },
  operands: {
    title: 'Inputs of a new formula',
    help: 'Whether a new formula replaces the inputs that it combines, or they are kept as well.',
    modes: ['paper'],
  },
  budget: { title: 'Maximum feature sets', help: 'The most feature sets that the search tries.', modes: ['paper'] },
  effort: {
    title: 'Maximum checks (millions)',
    help: 'The search stops after checking examples against regions this many million times. It limits the time on large tables.',
    modes: ['paper'],
  },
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
