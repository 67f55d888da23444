import type { Experience } from './experience'
import type { Graph } from './graph'
import { parseTerm } from './terms'

function mentions(facts: string[], object: string): boolean {
  return facts.some((fact) => fact === object || (fact.includes(object) && parseTerm(fact).args.includes(object)))
}

/** Whether the action's own object was among the facts before it, and is not after it. */
export function objectVanished({
  action,
  facts,
  nextFacts,
}: Pick<Experience, 'action' | 'facts' | 'nextFacts'>): boolean {
  const [object] = parseTerm(action).args
  return object !== undefined && mentions(facts, object) && !mentions(nextFacts, object)
}

export function noteHarm(graph: Graph, experience: Experience): void {
  const helped = experience.satisfied.length > 0
  if (!helped && !objectVanished(experience)) return
  const { name } = parseTerm(experience.action)
  const record = graph.verbs.get(name) ?? { harmed: 0, helped: 0 }
  if (helped) record.helped++
  else record.harmed++
  graph.verbs.set(name, record)
}

/** A verb that has ever met a need is cleared. */
export function isHarmful(graph: Graph, action: string): boolean {
  const open = action.indexOf('(')
  return open > 0 && graph.verbs.get(action.slice(0, open))?.helped === 0
}
