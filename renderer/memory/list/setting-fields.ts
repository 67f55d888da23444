import { z } from 'zod'
import {
  type AgentMode,
  type AgentSettings,
  agentSettings,
  SETTING_DESCRIPTIONS,
  type SettingDescription,
} from '../../../core/memory/settings'

export interface SettingField extends SettingDescription {
  name: keyof AgentSettings
  /** The attributes of its number input, or null for a switch. */
  number: { min?: number; max?: number; step: string; required: boolean } | null
}

export const MODE_TITLES: Record<AgentMode, string> = {
  default: 'Default: plans ahead',
  paper: 'Paper: the 1992 algorithm as published',
}

/** The rest are advanced. */
export const COMMON_SETTINGS: readonly (keyof AgentSettings)[] = ['curiosity', 'harmAvoidance', 'randomActionRate']

/** The settings that have an effect in `mode`, with the limits that their schema sets. */
export function settingFields(mode: AgentMode): SettingField[] {
  const names = agentSettings.keyof().options.filter((name) => name !== 'mode')
  return names
    .filter((name) => SETTING_DESCRIPTIONS[name].modes.includes(mode))
    .map((name) => {
      const schema = agentSettings.shape[name].unwrap()
      const value = schema instanceof z.ZodNullable ? schema.unwrap() : schema
      if (!(value instanceof z.ZodNumber)) return { ...SETTING_DESCRIPTIONS[name], name, number: null }
      const limits = { min: value.minValue ?? undefined, max: value.maxValue ?? undefined }
      const number = { ...limits, step: value.format === 'safeint' ? '1' : 'any', required: value === schema }
      return { ...SETTING_DESCRIPTIONS[name], name, number }
    })
}

/** An emptied number field means "none". */
export function settingsFrom(values: Record<string, unknown>): AgentSettings {
  return agentSettings.parse(
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value === '' ? null : value])),
  )
}
