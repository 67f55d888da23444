import type { DecodeSettings } from '../settings'
import { parseTemplate } from './forms/line-template'

/** Why these settings would not do what they seem to, as a sentence. Undefined if they are in order. */
export function faultOfSettings({ templates, channels }: DecodeSettings): string | undefined {
  for (const text of templates) {
    const parsed = parseTemplate(text)
    if (typeof parsed === 'string') return text ? `In the template ${text}: ${parsed}` : 'A template is empty.'
  }
  const names = new Set<string>()
  for (const { source, name = source, scale, min = -Infinity, max = Infinity } of channels) {
    if (names.has(name)) return `Two channels are called ${name}.`
    if (scale === 0) return `A scale of 0 would make every value of ${name} 0.`
    if (min > max) return `The maximum of ${name} is below its minimum.`
    names.add(name)
  }
  return undefined
}
