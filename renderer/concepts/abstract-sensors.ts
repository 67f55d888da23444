import { type Concept, conceptRegions } from '../../core/acorn/concept'
import { describeSensors } from '../../core/acorn/rule'
import type { Channel } from '../../core/signals/channel'
import { formulaInputs } from '../../core/signals/formula'
import type { DerivedTrace } from '../ui/traces/use-traces'

/** The concept's constructed features that these channels can feed, each with the ranges that its regions accept. */
export function abstractSensorsOf(concept: Concept, channels: readonly Channel[]): DerivedTrace[] {
  const numeric = new Set(channels.filter(({ kind }) => kind === 'number').map(({ name }) => name))
  const regions = conceptRegions(concept)
  return describeSensors(concept).flatMap(({ text, unit, constructed }, index) => {
    const { formula } = concept.sensors[index]
    if (!constructed || !formulaInputs(formula).every((name) => numeric.has(name))) return []
    const ranges = regions.map(({ bounds }) => bounds[index].range).filter((range) => range !== null)
    return [{ title: `${concept.name}: ${text}`, unit, query: formula, bands: ranges }]
  })
}
