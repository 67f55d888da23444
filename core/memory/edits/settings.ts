import { refuse } from '../graph/checks'
import type { Memory } from '../memory'
import { FIXED_SETTINGS, SETTING_DESCRIPTIONS, type AgentSettings } from '../settings'

export function changeSettings(memory: Memory, settings: AgentSettings): void {
  const fixed = FIXED_SETTINGS.find((name) => settings[name] !== memory.settings[name])
  if (fixed) {
    const { title } = SETTING_DESCRIPTIONS[fixed]
    refuse(
      `“${title}” decides how states are defined, so it cannot change in an existing memory.`,
      'Create another memory to try it.',
    )
  }
  memory.changeSettings(settings)
}
