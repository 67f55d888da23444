import { defineStore } from 'pinia'
import { computed, shallowReactive, shallowRef } from 'vue'
import { DEFAULT_CHOICES, instanceChoicesSchema } from '../../core/concepts/recipe'
import { DEFAULT_SETTINGS, learnSettingsSchema } from '../../core/concepts/settings'
import type { LearnPlan, ListedConcept, StoredConcept } from '../../core/concepts/stored-concept'
import { CANCELLED, type Problem, toProblem } from '../../core/errors'
import type { ClassSet, LabelName } from '../../core/labels/label'
import { call, onEvent } from '../ui/api'
import { useLab } from '../ui/lab-store'
import { useQuery } from '../ui/use-query'

/** A label name or a class set, and what has been learned for it. */
export interface ConceptEntry extends LabelName {
  /** Null for a single name. */
  classes: ClassSet['classes'] | null
  stored: ListedConcept | null
  /** What the next Learn will use. */
  plan: LearnPlan
  /** Why the concept is out of date, or null where it is not. */
  staleReason: string | null
  isLearning: boolean
  /** Why the last Learn failed, or why the concept could not follow its labels. */
  problem: Problem | null
}

export const CONCEPT_TABS = [
  'Rule',
  'Mistakes',
  'Search',
  'Accuracy',
  'Learning curves',
  'Derived sensors',
  'Versions',
] as const

export function planOf(name: string, stored: StoredConcept | null): LearnPlan {
  return { name, settings: stored?.concept.settings ?? DEFAULT_SETTINGS, choices: stored?.choices ?? DEFAULT_CHOICES }
}

/** Parsing puts the fields in one order. */
function planText({ settings, choices }: LearnPlan): string {
  return JSON.stringify([learnSettingsSchema.parse(settings), instanceChoicesSchema.parse(choices)])
}

const OTHER_CHANGES = { channels: 'The unit or role of a channel has', sensors: 'The derived sensors have' }

function staleReason(stored: ListedConcept, plan: LearnPlan): string | null {
  if (stored.labelsChanged && !stored.isUpdating) return 'The labels have changed since this was learned.'
  if (stored.otherChange && !stored.isUpdating)
    return `${OTHER_CHANGES[stored.otherChange]} changed since this was learned.`
  return planText(plan) === planText(planOf(plan.name, stored))
    ? null
    : 'The settings have changed since this was learned.'
}

export const useConcepts = defineStore('concepts', () => {
  const lab = useLab()
  const { data: concepts, isLoaded } = useQuery(
    ['concepts', 'labels', 'sensors', 'sessions'],
    () => call('concepts.list'),
    [],
  )
  const chosenPlans = shallowReactive(new Map<string, LearnPlan>())
  const learning = shallowReactive(new Set<string>())
  const problems = shallowReactive(new Map<string, Problem>())
  /** The name that the Concepts workspace shows. */
  const selectedName = shallowRef<string | null>(null)
  const tab = shallowRef<(typeof CONCEPT_TABS)[number]>('Rule')

  onEvent('lab.changed', ({ subject }) => !['samples', 'concepts'].includes(subject) && problems.clear())
  onEvent('lab.opened', () => [chosenPlans, problems].forEach((map) => map.clear()))

  function entry(name: string): ConceptEntry {
    const stored = concepts.value.find(({ concept }) => concept.name === name) ?? null
    const plan = chosenPlans.get(name) ?? planOf(name, stored)
    const updateProblem = stored?.updateProblem?.code === CANCELLED ? null : stored?.updateProblem
    return {
      ...(lab.labelNames.find((each) => each.name === name) ?? { name, positives: 0, negatives: 0 }),
      classes: lab.classSets.find((each) => each.name === name)?.classes ?? null,
      stored,
      plan,
      staleReason: stored && staleReason(stored, plan),
      isLearning: learning.has(name),
      problem: problems.get(name) ?? updateProblem ?? null,
    }
  }

  /** A concept stays listed after its last label has gone. A class is listed only where it is learned on its own. */
  const entries = computed(() => {
    const names = [...lab.labelNames, ...concepts.value.map(({ concept }) => concept)].map(({ name }) => name)
    const sets = lab.classSets.map(({ name }) => name)
    const classes = new Set(lab.classSets.flatMap((set) => set.classes.map(({ name }) => name)))
    return [...new Set([...sets, ...names])]
      .map(entry)
      .filter(({ name, stored }) => !classes.has(name) || stored || name === selectedName.value)
  })

  /** What to learn for a label name: its class set, unless only the name itself has a concept. */
  function subjectOf(name: string): string {
    const set = lab.classSets.find(({ classes }) => classes.some((each) => each.name === name))
    return set && (entry(set.name).stored || !entry(name).stored) ? set.name : name
  }

  function changePlan(name: string, change: Partial<LearnPlan>): void {
    chosenPlans.set(name, { ...entry(name).plan, ...change })
  }

  async function learn(name: string): Promise<void> {
    if (learning.has(name)) return
    const { plan } = entry(name)
    learning.add(name)
    problems.delete(name)
    try {
      await call('concepts.learn', plan)
      // The concept holds them from here on, so an undo brings back the settings with the version.
      if (chosenPlans.get(name) === plan) chosenPlans.delete(name)
    } catch (error) {
      const problem = toProblem(error)
      if (problem.code !== CANCELLED) problems.set(name, problem)
    } finally {
      learning.delete(name)
    }
  }

  async function restore({ id, concept }: StoredConcept): Promise<void> {
    await call('concepts.restore', { id })
    chosenPlans.delete(concept.name)
  }

  return { isLoaded, entries, selectedName, tab, entry, subjectOf, changePlan, learn, restore }
})
