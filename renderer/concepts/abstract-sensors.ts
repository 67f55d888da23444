import { type Concept, conceptRegions } from '../../core/acorn/concept'
import { describeSensors } from '../../core/acorn/rule'
import type { Channel } from '../../core/signals/channel'
import { type Formula, formulaInputs } from '../../core/signals/formula'

/** A constructed feature of a concept, to plot under the traces. A trace query takes it in `formulas`. */
export interface AbstractSensor {
  /** Unique among a lab's abstract sensors. */
  key: string
  conceptName: string
  formula: Formula
  /** The formula as a person reads it. */
  text: string
  unit: string
  /** What the concept's regions accept. */
  ranges: [low: number, high: number][]
}

/** The concept's constructed features that can be computed from these channels. */
export function abstractSensorsOf(concept: Concept, channels: readonly Channel[]): AbstractSensor[] {
  const numeric = new Set(channels.filter(({ kind }) => kind === 'number').map(({ name }) => name))
  const regions = conceptRegions(concept)
  return describeSensors(concept).flatMap(({ text, unit, constructed }, index) => {
    const { formula } = concept.sensors[index]
    if (!constructed || !formulaInputs(formula).every((name) => numeric.has(name))) return []
    const ranges = regions.map(({ bounds }) => bounds[index].range).filter((range) => range !== null)
    return [{ key: `${concept.name}: ${text}`, conceptName: concept.name, formula, text, unit, ranges }]
  })
}
