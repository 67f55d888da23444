import { parseTerm, plainWords } from '../../words/terms'
import type { GeneralizationRule } from '../graph/edit'
import type { Slot, Graph } from '../graph/graph'
import { lineage } from './classes'
import { isNumber } from './shape'

/** What a memory has learned of objects. */
export interface ObjectKnowledge {
  /** The names of facts, such as `brown`, that hold of an object whenever it is in a scene. */
  attributes: string[]
  looks: Map<string, Set<string>>
  /** The needs that acting on it has met. */
  needs: Map<string, Set<string>>
  verbs: Map<string, Set<string>>
}

function note(sets: Map<string, Set<string>>, object: string, value: string): void {
  sets.set(object, (sets.get(object) ?? new Set<string>()).add(value))
}

export function objectKnowledgeOf(graph: Graph): ObjectKnowledge {
  const knowledge: ObjectKnowledge = { attributes: [], looks: new Map(), needs: new Map(), verbs: new Map() }
  const scenes = [...graph.states.values()].map(({ facts }) => facts.map(parseTerm))
  for (const { name, args } of scenes.flat()) if (args.length === 1) note(knowledge.looks, args[0], name)
  const passing = new Set<string>()
  for (const terms of scenes) {
    for (const object of new Set(terms.flatMap(({ args }) => args))) {
      const about = terms.filter(({ args }) => args.includes(object))
      for (const look of knowledge.looks.get(object) ?? []) {
        if (about.length === 1 || !about.some(({ name }) => name === look)) passing.add(look)
      }
    }
  }
  for (const looks of knowledge.looks.values()) for (const look of passing) looks.delete(look)
  knowledge.attributes = [...new Set([...knowledge.looks.values()].flatMap((looks) => [...looks]))].sort()
  for (const { action, outcomes } of [...graph.states.values()].flatMap(({ choices }) => choices)) {
    const { name, args } = parseTerm(action)
    if (args.length === 0) continue
    note(knowledge.verbs, args[0], name)
    for (const { need } of outcomes.flatMap(({ met }) => met)) note(knowledge.needs, args[0], need)
  }
  return knowledge
}

function shared(lists: Iterable<string>[]): string[] {
  return lists.map((list) => [...list]).reduce((kept, list) => kept.filter((item) => list.includes(item)))
}

/** The narrowest slot that the rules allow for these objects, or null where none covers them all. */
export function slotFor(
  graph: Graph,
  knowledge: ObjectKnowledge,
  rules: GeneralizationRule[],
  objects: string[],
): Slot | null {
  if (objects.length === 1) return { rule: 'constant', objects }
  const common = (sets: Map<string, Set<string>>): string[] => shared(objects.map((object) => sets.get(object) ?? []))
  if (rules.includes('intervals') && objects.every(isNumber)) {
    const values = objects.map(Number).sort((a, b) => a - b)
    return { rule: 'intervals', objects, low: values[0], high: values[values.length - 1] }
  }
  const [parent] = rules.includes('classes') ? shared(objects.map((object) => lineage(graph, object))) : []
  if (parent !== undefined) return { rule: 'classes', objects, common: parent }
  if (rules.includes('similarity')) {
    const looks = common(knowledge.looks)
    const alike = objects.every((object) => 2 * looks.length >= (knowledge.looks.get(object)?.size ?? 0))
    if (looks.length > 0 && alike) return { rule: 'similarity', objects, looks }
  }
  const [need] = rules.includes('need') ? common(knowledge.needs) : []
  if (need !== undefined) return { rule: 'need', objects, common: need }
  const [verb] = rules.includes('action') ? common(knowledge.verbs) : []
  if (verb !== undefined) return { rule: 'action', objects, common: verb }
  return rules.includes('variables') ? { rule: 'variables', objects } : null
}

/** Classes are read as they are now, so an object that is classed later fits from then on. */
export function admits(graph: Graph, slot: Slot, object: string, looks: string[], actions: string[]): boolean {
  if (slot.objects.includes(object)) return true
  switch (slot.rule) {
    case 'constant':
    case 'need':
      return false
    case 'variables':
      return true
    case 'intervals':
      return isNumber(object) && Number(object) >= slot.low && Number(object) <= slot.high
    case 'classes':
      return lineage(graph, object).includes(slot.common)
    case 'similarity':
      return slot.looks.every((look) => looks.includes(look))
    case 'action':
      return actions.map(parseTerm).some(({ name, args }) => name === slot.common && args[0] === object)
  }
}

function reasonOf(slot: Slot): string {
  switch (slot.rule) {
    case 'constant':
      return ''
    case 'variables':
      return 'are treated as any object'
    case 'intervals':
      return `lie from ${slot.low} to ${slot.high}`
    case 'classes':
      return `are ${slot.common}`
    case 'similarity':
      return `look alike: ${slot.looks.map(plainWords).join(', ')}`
    case 'need':
      return `meet ${slot.common}`
    case 'action':
      return `share the action “${plainWords(slot.common)}”`
  }
}

const MAX_OBJECTS_NAMED = 6

export function reasonFor(slots: Slot[]): string {
  const reasons = slots
    .filter(({ rule }) => rule !== 'constant')
    .map((slot) => {
      const named = [...slot.objects].sort().slice(0, MAX_OBJECTS_NAMED).map(plainWords).join(', ')
      return `${named}${slot.objects.length > MAX_OBJECTS_NAMED ? ' and others' : ''} ${reasonOf(slot)}`
    })
  return [...new Set(reasons)].join('; ') || 'They differ only in appearance'
}
