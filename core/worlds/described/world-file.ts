import { OaklingError } from '../../errors'
import { DRAWN_RELATIONS, isDrawable } from '../draw-facts'
import { MAX_TRIAL_STEPS } from '../world'
import type { Condition, Outcome, Rule, Task, WorldDefinition } from './definition'
import { Situations } from './situations'
import { type Binding, Vocabulary, word } from './vocabulary'
import { oneOf, Place } from './yaml-place'

const MAX_WORLD_FILE_LENGTH = 256_000
const MAX_TASKS = 1000
const DEFAULT_MAX_STEPS = 120
const ROUNDING = 1e-9
const OUTCOME_KEYS = ['chance', 'add', 'remove', 'meets'] as const

type OutcomeFields = Partial<Record<(typeof OUTCOME_KEYS)[number], Place>>

interface TaskFields {
  starts: Place
  tasks?: Place
  test_only?: Place
}

interface Names {
  vocabulary: Vocabulary
  needs: Set<string>
}

function readOutcome(fields: OutcomeFields, binding: Binding, { vocabulary, needs }: Names): Outcome {
  return {
    chance: fields.chance?.number(0, 1) ?? 1,
    add: vocabulary.facts(fields.add, binding),
    remove: (fields.remove?.items() ?? []).flatMap((item) => vocabulary.matching(item, binding)),
    meets: [...new Set(fields.meets?.items().map((item) => oneOf(item, needs, 'need')))],
  }
}

function readRules(entry: Place, names: Names): Rule[] {
  const { vocabulary } = names
  const fields = entry.fields(['do'], ['for', 'when', 'cost', 'outcomes', ...OUTCOME_KEYS])
  const beside = fields.outcomes && OUTCOME_KEYS.find((key) => fields[key])
  if (beside)
    fields[beside]?.fail(
      `"${beside}" cannot be used at the same level as "outcomes".`,
      'Move it into one of the outcomes.',
    )
  const outcomeFields = fields.outcomes?.list().map((outcome) => outcome.fields([], OUTCOME_KEYS)) ?? [fields]

  return vocabulary.bindings(fields.for).map((binding) => {
    const action = vocabulary.action(fields.do, binding)
    const when = (fields.when?.items() ?? []).map(({ text, place }): Condition => {
      const fact = text.replace(/^not\s+/, '')
      return { facts: vocabulary.matching({ text: fact, place }, binding), negated: fact !== text }
    })
    const outcomes = outcomeFields.map((each) => readOutcome(each, binding, names)).filter(({ chance }) => chance > 0)
    const total = outcomes.reduce((sum, { chance }) => sum + chance, 0)
    if (total > 1 + ROUNDING)
      fields.outcomes?.fail(`The probabilities add up to ${+total.toFixed(6)}, which is over 1.`)
    return { action, when, outcomes, cost: fields.cost?.number(0, 1e6) ?? 0 }
  })
}

/** Each task with the place to blame if it cannot be done. */
function readTasks({ starts, tasks: listed, test_only }: TaskFields, scene: string[], names: Names): [Task, Place][] {
  const entries = starts.entries()
  if ((listed?.list().length ?? entries.length * names.needs.size) > MAX_TASKS) {
    starts.fail(`The world has over ${MAX_TASKS} tasks.`)
  }
  const factsAt = new Map(entries.map(([{ text }, facts]) => [text, names.vocabulary.facts(facts)]))
  const heldOut = new Set(test_only?.items().map((item) => oneOf(item, factsAt, 'start')))
  const task = (need: string, start: string): Task => ({
    need,
    start,
    facts: [...scene, ...factsAt.get(start)!],
    ...(heldOut.has(start) && { isTestOnly: true }),
  })
  if (!listed) {
    return entries.flatMap(([key]) => [...names.needs].map((need): [Task, Place] => [task(need, key.text), key.place]))
  }
  return listed.list().map((place) => {
    const { need, start } = place.fields(['need', 'start'], [])
    const needName = oneOf({ text: need.text(), place: need }, names.needs, 'need')
    return [task(needName, oneOf({ text: start.text(), place: start }, factsAt, 'start')), place]
  })
}

function readLife(place: Place, vocabulary: Vocabulary): WorldDefinition['life'] {
  const { rise, keep } = place.fields(['rise'], ['keep'])
  return { rise: rise.number(0, 1), keep: (keep?.items() ?? []).flatMap((item) => vocabulary.matching(item)) }
}

function readShows(place: Place, facts: string[]): WorldDefinition['shows'] {
  if (oneOf({ text: place.text(), place }, new Set(['facts', 'scenes']), 'value') === 'facts') return 'facts'
  const unseen = facts.find((fact) => !isDrawable(fact))
  const remedy = `A scene shows qualities of one object, and the relations ${DRAWN_RELATIONS.join(', ')}.`
  return unseen === undefined ? 'scenes' : place.fail(`The fact ${unseen} cannot be drawn.`, remedy)
}

/** Reads a world file, as docs/reference/worlds.md describes it. An error gives the line, the column and the cause. */
export function parseWorldFile(text: string): WorldDefinition {
  if (text.length > MAX_WORLD_FILE_LENGTH) {
    const cause = `The world file has over ${MAX_WORLD_FILE_LENGTH} characters.`
    throw new OaklingError('world-file', cause, 'Use variables, or write the world as a program.')
  }
  const file = Place.parse(text).fields(
    ['name', 'needs', 'starts', 'actions'],
    ['objects', 'scene', 'tasks', 'test_only', 'max_steps', 'life', 'shows'],
  )
  const name = file.name.text() || file.name.fail('The world has no name.')
  const vocabulary = new Vocabulary(file.objects)
  const names = { vocabulary, needs: new Set(file.needs.items().map(word)) }
  if (names.needs.size === 0) file.needs.fail('The world has no needs.')
  const scene = vocabulary.facts(file.scene)
  const placedTasks = readTasks(file, scene, names)
  if (placedTasks.length === 0) (file.tasks ?? file.starts).fail('The world has no tasks.')
  if (placedTasks.every(([task]) => task.isTestOnly)) file.test_only?.fail('No task is left for training.')
  const rules = file.actions.list().flatMap((entry) => readRules(entry, names))
  const life = file.life ? readLife(file.life, vocabulary) : null
  const maxSteps = file.max_steps?.number(1, MAX_TRIAL_STEPS) ?? DEFAULT_MAX_STEPS
  if (!Number.isInteger(maxSteps)) file.max_steps?.fail('Expected a whole number.')
  vocabulary.checkFactNames()
  const made = [
    ...placedTasks.map(([{ facts }]) => facts),
    ...rules.flatMap(({ outcomes }) => outcomes.map(({ add }) => add)),
  ]
  const shows = file.shows ? readShows(file.shows, made.flat()) : 'facts'

  const situations = new Situations(rules)
  const tasks = placedTasks.map(([task, place]) => {
    const optimalSteps = situations.fewestSteps(task.facts, task.need)
    if ((optimalSteps ?? 0) > maxSteps) {
      const cause = `No actions meet ${task.need} from "${task.start}" within ${maxSteps} steps.`
      place.fail(cause, 'Check the conditions, or list the possible tasks under "tasks".')
    }
    return { ...task, optimalSteps }
  })
  return { name, needs: [...names.needs], rules, tasks, maxSteps, life, shows }
}
