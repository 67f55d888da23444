import { type Concept, conceptRegions } from '../../core/acorn/concept'
import { describeSensors } from '../../core/acorn/rule'
import type { Channel } from '../../core/signals/channel'
import { formulaInputs } from '../../core/signals/formula'
import type { DerivedTrace } from '../ui/traces/use-traces'

/**
 * The concept's constructed features that these channels can feed, each with the ranges that its regions accept.
 * A rule over bare channels shows the one that it bounds most tightly.
 */
export function abstractSensorsOf(concept: Concept, channels: readonly Channel[]): DerivedTrace[] {
  const regions = conceptRegions(concept)
  const sensors = describeSensors(concept).map((words, index) => {
    const { formula, scale } = concept.sensors[index]
    const bands = regions.map(({ bounds }) => bounds[index].range).filter((range) => range !== null)
    const acceptedShare = scale > 0 ? bands.reduce((sum, [low, high]) => sum + high - low, 0) / scale : Infinity
    return { ...words, formula, bands, acceptedShare }
  })
  const constructed = sensors.filter((sensor) => sensor.constructed)
  const tightest = sensors.reduce((one, other) => (other.acceptedShare < one.acceptedShare ? other : one))
  const numeric = new Set(channels.filter(({ kind }) => kind === 'number').map(({ name }) => name))
  return (constructed.length > 0 ? constructed : [tightest])
    .filter(({ formula }) => formulaInputs(formula).every((name) => numeric.has(name)))
    .map(({ text, unit, formula, bands }) => ({ title: `${concept.name}: ${text}`, unit, query: formula, bands }))
}
