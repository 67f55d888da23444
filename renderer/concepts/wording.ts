import { sourcesOf } from '../../core/concepts/instances/inputs'
import type { InstanceChoices, Recipe } from '../../core/concepts/recipe'
import { type LearnSettings, SETTING_DESCRIPTIONS } from '../../core/concepts/settings'
import type { StoredConcept } from '../../core/concepts/stored-concept'
import { counted } from '../../core/wording'
import { formatDuration } from '../ui/format'
import type { ConceptEntry } from './store'

export const INSTANCE_KINDS: Record<InstanceChoices['kind'], { title: string; help: string }> = {
  auto: {
    title: 'Automatic',
    help: 'Oakling tries the other choices, and keeps the simplest one that is accurate in cross-validation.',
  },
  summaries: {
    title: 'Summary statistics',
    help: 'Each label is one example, described by these statistics of each channel.',
  },
  points: {
    title: 'Resampled points',
    help: 'Each label is one example: evenly spaced readings, which keep its shape.',
  },
  moments: { title: 'Single moments', help: 'Every sample in a label is an example of its own.' },
  measures: {
    title: 'Weighted features',
    help: 'Features of a time window, such as mean, spread, frequency and shape, are combined in weighted sums.',
  },
  command: {
    title: 'A robot command',
    help: 'Each label is one example: the sensor readings at its start, and the motor values. The robot can then perform it.',
  },
}

const ORIGINS: Record<StoredConcept['origin'], string> = {
  learned: '',
  restored: ', restored',
  refitted: ', updated',
  searched: ', updated',
  imported: ', from a file',
}

export function examplesText({ classes, positives, negatives }: ConceptEntry): string {
  if (!classes) return `${positives} positive · ${negatives} negative`
  const labelCount = classes.reduce((sum, each) => sum + each.positives, 0)
  return `${counted(classes.length, 'class', 'classes')} · ${counted(labelCount, 'label')}`
}

/** What a concept reads, as in "weighted features of a 2.2 s window". */
export function recipeText({ from, isLatched, windowS = 0 }: Recipe): string {
  if (isLatched) return 'the start of each command'
  if (from === 'moments' || from === 'rows') return 'single moments'
  return `${from === 'windows' ? 'weighted features' : 'summary statistics'} of a ${formatDuration(windowS)} window`
}

export function versionTitle({ version, origin }: StoredConcept): string {
  return `Version ${version}${ORIGINS[origin]}`
}

/** The settings that have an effect in the chosen mode. */
export function settingsInUse({ mode }: LearnSettings): (keyof LearnSettings)[] {
  const names = Object.keys(SETTING_DESCRIPTIONS) as (keyof LearnSettings)[]
  return names.filter((name) => SETTING_DESCRIPTIONS[name].modes.includes(mode))
}

export function planFacts({ concept: { settings, recipe }, choices }: StoredConcept): [term: string, value: string][] {
  const details = new Map([
    ['summaries', ` (${choices.summaries.join(', ')})`],
    ['points', ` (${choices.pointCount})`],
  ])
  const window = recipe.windowS ? `, in a window of ${formatDuration(recipe.windowS)}` : ''
  return [
    [
      'Learner',
      settingsInUse(settings)
        .filter((name) => name !== 'ramBytes' || settings.ramBytes > 0)
        .map((name) => `${SETTING_DESCRIPTIONS[name].title}: ${settings[name]}`)
        .join(' · '),
    ],
    ['Examples', `${INSTANCE_KINDS[choices.kind].title}${details.get(choices.kind) ?? ''}${window}`],
    ['Channels offered', choices.channels?.join(', ') ?? 'Every sensor and actuator'],
    ['Channels used', [...new Set(sourcesOf(recipe).map(({ channel }) => channel))].join(', ')],
  ]
}
