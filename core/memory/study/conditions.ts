import { z } from 'zod'
import { OaklingError } from '../../errors'
import { type AgentSettings, SETTING_DESCRIPTIONS } from '../settings'
import { agentSettingsFromTexts } from './setting-texts'

export const DEFAULT_STUDY_SEEDS = 10
export const MAX_STUDY_SEEDS = 1000
const MAX_CONDITIONS = 20

/** A setting, or `trials`, with its values as a person types them: "0, 2, 8". */
export const variation = z.object({ name: z.string().max(100), values: z.string().max(1000) })
export type Variation = z.output<typeof variation>

/** What the memories of one row of a study's table share. */
export interface Condition {
  /** Null where nothing is varied. */
  varied: { name: string; value: string } | null
  settings: AgentSettings
  trials: number
}

/** As in "curiosity=2". */
export function conditionName({ varied }: Pick<Condition, 'varied'>): string {
  return varied ? `${varied.name}=${varied.value}` : ''
}

function refuse(message: string, remedy: string): never {
  throw new OaklingError('bad-setting', message, remedy)
}

function withTrials(base: Condition, text: string): Condition {
  const trials = Number(text)
  if (!Number.isSafeInteger(trials) || trials < 0)
    refuse(`The number of trials cannot be "${text}".`, 'Give whole numbers, 0 or more.')
  return { ...base, trials, varied: { name: 'trials', value: String(trials) } }
}

function withSetting(base: Condition, name: keyof AgentSettings, text: string): Condition {
  const settings = agentSettingsFromTexts(new Map([[name, text]]), base.settings)
  const { modes } = SETTING_DESCRIPTIONS[name]
  if (!modes.includes(settings.mode))
    refuse(`The setting ${name} has no effect in ${settings.mode} mode.`, `Vary it in ${modes[0]} mode.`)
  return { ...base, settings, varied: { name, value: String(settings[name] ?? 'none') } }
}

/** One condition for each value, in the order given. All else is as in `base`. */
export function conditionsOf(base: Condition, { name, values }: Variation): Condition[] {
  const names = ['trials', ...Object.keys(SETTING_DESCRIPTIONS)]
  if (!names.includes(name)) refuse(`There is no "${name}" to vary.`, `Choose one of ${names.join(', ')}.`)
  const texts = values.split(',').map((text) => text.trim())
  if (texts.includes('')) refuse(`A value of ${name} is missing.`, 'Separate the values with commas, as in 0,2,8.')
  if (texts.length > MAX_CONDITIONS)
    refuse(`A study compares at most ${MAX_CONDITIONS} values.`, 'Run several smaller studies.')
  const conditions = texts.map((text) =>
    name === 'trials' ? withTrials(base, text) : withSetting(base, name as keyof AgentSettings, text),
  )
  const twice = conditions.map(conditionName).find((each, at, all) => all.indexOf(each) < at)
  if (twice) refuse(`${twice} is given twice.`, 'Give each value once. A decimal is written with a point, as in 0.5.')
  return conditions
}
