import { parse } from 'csv-parse/sync'
import { SUMMARIES } from '../../core/concepts/measures'
import { DEFAULT_CHOICES, type InstanceChoices, instanceChoicesSchema } from '../../core/concepts/recipe'
import {
  DEFAULT_SETTINGS,
  type LearnSettings,
  SETTING_DESCRIPTIONS,
  settingsFromTexts,
} from '../../core/concepts/settings'
import { OaklingError } from '../../core/errors'

/** A list is one line of CSV, so a name with a comma goes in double quotes. */
const list = (text: string): string[] => parse(text.normalize(), { trim: true, relax_quotes: true }).flat()

/** `preferCommand` follows from the mode. */
type ChoiceName = Exclude<keyof InstanceChoices, 'preferCommand'>

const { kind, pointCount } = instanceChoicesSchema.shape
const CHOICES: Record<ChoiceName, { read(text: string): unknown; expected: string; help: string }> = {
  kind: { read: String, expected: `one of ${kind.unwrap().options.join(', ')}`, help: 'How labels become examples' },
  summaries: { read: list, expected: `some of ${SUMMARIES.join(',')}`, help: 'The statistics for kind=summaries' },
  pointCount: {
    read: Number,
    expected: `a whole number from ${pointCount.unwrap().minValue} to ${pointCount.unwrap().maxValue}`,
    help: 'The points per label for kind=points',
  },
  channels: {
    read: list,
    expected: 'channel names with commas between them',
    help: 'The channels to learn from, by default every sensor and actuator',
  },
  windowS: {
    read: Number,
    expected: 'a number of seconds above 0',
    help: 'The window length, by default chosen from the labels',
  },
}

export const CHOICE_NAMES = Object.keys(CHOICES)

/** Each setting with its default, and what it does. */
export function describeSettings(): [term: string, help: string][] {
  const settings = Object.entries(SETTING_DESCRIPTIONS).map(([name, { help, modes }]): [string, string] => [
    `${name}=${DEFAULT_SETTINGS[name as keyof LearnSettings]}`,
    modes.length > 1 ? help : `${help} Only in ${modes[0]} mode.`,
  ])
  const choices = Object.entries(CHOICES).map(([name, { help, expected }]): [string, string] => {
    const usual = DEFAULT_CHOICES[name as ChoiceName]
    return usual === null || Array.isArray(usual)
      ? [name, `${help}: ${expected}.`]
      : [`${name}=${usual}`, `${help}: ${expected}.`]
  })
  return [...settings, ...choices]
}

function readChoice(name: ChoiceName, text: string): unknown {
  try {
    return instanceChoicesSchema.shape[name].parse(CHOICES[name].read(text))
  } catch {
    throw new OaklingError('bad-setting', `The setting ${name} must be ${CHOICES[name].expected}.`)
  }
}

/** The learner's settings and the choices for instances, from values as they are typed on a command line. */
export function planFromTexts(texts: ReadonlyMap<string, string>): {
  settings: LearnSettings
  choices: InstanceChoices
} {
  const names = [...Object.keys(DEFAULT_SETTINGS), ...CHOICE_NAMES]
  const unknown = [...texts.keys()].find((name) => !names.includes(name))
  if (unknown !== undefined) {
    throw new OaklingError('bad-setting', `There is no setting "${unknown}".`, `The settings are ${names.join(', ')}.`)
  }
  const chosen = [...texts].filter(([name]) => CHOICE_NAMES.includes(name)) as [ChoiceName, string][]
  return {
    settings: settingsFromTexts(new Map([...texts].filter(([name]) => !CHOICE_NAMES.includes(name)))),
    choices: instanceChoicesSchema.parse(
      Object.fromEntries(chosen.map(([name, text]) => [name, readChoice(name, text)])),
    ),
  }
}
