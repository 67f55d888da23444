import { defineStore } from 'pinia'
import { computed, shallowReactive, shallowRef } from 'vue'
import { DEFAULT_SETTINGS, type LearnSettings } from '../../core/acorn/settings'
import type { StoredConcept } from '../../core/api/concepts'
import type { LabelName } from '../../core/api/labels'
import { CANCELLED, type Problem, toProblem } from '../../core/errors'
import type { Channel } from '../../core/signals/channel'
import { call, onEvent } from '../ui/api'
import { useLab } from '../ui/lab-store'
import type { DerivedTrace } from '../ui/traces/use-traces'
import { useQuery } from '../ui/use-query'
import { abstractSensorsOf } from './abstract-sensors'

/** A label name, and what has been learned for it. */
export interface ConceptEntry extends LabelName {
  stored: StoredConcept | null
  /** What the next Learn will use. */
  settings: LearnSettings
  /** Why the concept is out of date, or null where it is not. */
  staleReason: string | null
  isLearning: boolean
  /** Why the last Learn failed. */
  problem: Problem | null
}

function staleReason({ labelsChanged, concept }: StoredConcept, settings: LearnSettings): string | null {
  if (labelsChanged) return 'The labels have changed since this was learned.'
  const names = Object.keys(settings) as (keyof LearnSettings)[]
  return names.some((name) => settings[name] !== concept.settings[name])
    ? 'The settings have changed since this was learned.'
    : null
}

export const useConcepts = defineStore('concepts', () => {
  const lab = useLab()
  const { data: concepts, isLoaded } = useQuery(['concepts', 'labels', 'sessions'], () => call('concepts.list'), [])
  const chosenSettings = shallowReactive(new Map<string, LearnSettings>())
  const learning = shallowReactive(new Set<string>())
  const problems = shallowReactive(new Map<string, Problem>())
  /** The name that the Concepts workspace shows. */
  const selectedName = shallowRef<string | null>(null)

  onEvent('lab.changed', ({ subject }) => subject !== 'samples' && problems.clear())
  onEvent('lab.opened', () => [chosenSettings, problems].forEach((map) => map.clear()))

  function entry(name: string): ConceptEntry {
    const stored = concepts.value.find(({ concept }) => concept.name === name) ?? null
    const settings = chosenSettings.get(name) ?? stored?.concept.settings ?? DEFAULT_SETTINGS
    return {
      ...(lab.labelNames.find((each) => each.name === name) ?? { name, positives: 0, negatives: 0 }),
      stored,
      settings,
      staleReason: stored && staleReason(stored, settings),
      isLearning: learning.has(name),
      problem: problems.get(name) ?? null,
    }
  }

  /** A concept stays listed after its last label has gone. */
  const entries = computed(() => {
    const names = [...lab.labelNames, ...concepts.value.map(({ concept }) => concept)].map(({ name }) => name)
    return [...new Set(names)].map(entry)
  })

  function changeSettings(name: string, change: Partial<LearnSettings>): void {
    chosenSettings.set(name, { ...entry(name).settings, ...change })
  }

  async function learn(name: string): Promise<void> {
    if (learning.has(name)) return
    const { settings } = entry(name)
    learning.add(name)
    problems.delete(name)
    try {
      await call('concepts.learn', { name, settings, choices: {} })
      // The concept holds them from here on, so an undo brings back the settings with the version.
      if (chosenSettings.get(name) === settings) chosenSettings.delete(name)
    } catch (error) {
      const problem = toProblem(error)
      if (problem.code !== CANCELLED) problems.set(name, problem)
    } finally {
      learning.delete(name)
    }
  }

  /** The abstract sensors to plot under a session's traces: those of `labelName`, or all where it has no concept. */
  function tracesFor({ channels }: { channels: Channel[] }, labelName: string): DerivedTrace[] {
    const isLearned = entry(labelName).stored !== null
    return concepts.value
      .filter(({ concept }) => !isLearned || concept.name === labelName)
      .flatMap(({ concept }) => abstractSensorsOf(concept, channels))
  }

  return { isLoaded, entries, selectedName, entry, changeSettings, learn, tracesFor }
})
