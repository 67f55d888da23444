import { evaluateFormula } from '../signals/formula'
import { Box } from './box'
import type { Concept } from './concept'

export interface Prediction {
  /** One class name per instance. */
  classes: string[]
  /** Instances in no region for which a sensor had no value, so that their class is a guess. */
  guessedRows: number[]
}

/** Classifies instances. `columnOf` gives the values of each input of the concept's recipe. */
export function predict(concept: Concept, columnOf: (name: string) => Float64Array): Prediction {
  const space = {
    columns: concept.sensors.map(({ formula }) => evaluateFormula(formula, columnOf)),
    scales: concept.sensors.map(({ scale }) => scale),
  }
  // Where regions of two classes overlap, the one built from more instances decides.
  const regions = concept.classes
    .flatMap(({ name, regions }) =>
      regions.map(({ bounds, support }) => ({ name, support, box: Box.fromBounds(bounds) })),
    )
    .sort((one, other) => other.support - one.support)
  const nearestClass = (row: number): string => {
    const distances = regions.map(({ box }) => box.squaredDistance(space, row))
    return regions[distances.indexOf(distances.reduce((one, other) => Math.min(one, other)))].name
  }

  const guessedRows: number[] = []
  const classes = Array.from(space.columns[0], (_, row) => {
    const home = regions.find(({ box }) => box.covers(space, row))
    if (home) return home.name
    if (space.columns.some((column) => Number.isNaN(column[row]))) guessedRows.push(row)
    return concept.otherwise ?? nearestClass(row)
  })
  return { classes, guessedRows }
}
