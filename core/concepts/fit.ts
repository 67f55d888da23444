import { evaluateFormula, type Formula, formulaInputs } from '../signals/formula'
import { median } from '../statistics'
import { counted } from '../wording'
import { spread } from './box'
import { type Bound, type Concept, CONCEPT_FORMAT, CONCEPT_FORMAT_VERSION, type SearchReport } from './concept'
import type { Dataset } from './dataset'
import { demonstratedBy } from './demonstrations'
import { predict } from './predict'
import { exampleNoun } from './recipe'
import type { LearnSettings } from './settings'

/** What either mode finds. */
export interface Fit {
  formulas: Formula[]
  /** `rows` are the instances of the class that the region was built from. */
  regions: { classIndex: number; bounds: Bound[]; rows: number[] }[]
  search: SearchReport
  /** Where the formulas are weighted sums: each class's centre among them, and the range of each term. */
  sums?: { centres: (number[] | undefined)[]; usual: Concept['usual'] }
  /** The instances that were left out. By default, those that the regions put in another class. */
  outvoted?: number[]
  notes: string[]
}

export function columnReader({ recipe, columns }: Dataset): (name: string) => Float64Array {
  const byName = new Map(recipe.inputs.map(({ name }, index) => [name, columns[index]]))
  return (name) => byName.get(name) as Float64Array
}

/** Adds the region's own instance that lies nearest to each end. */
function withSetters(bound: Bound, values: Float64Array, rows: number[]): Bound {
  const extreme = (sign: number): number | null => {
    let best: number | null = null
    for (const row of rows) if (sign * values[row] > (best === null ? -Infinity : sign * values[best])) best = row
    return best
  }
  const [low, high] = bound.range ?? [null, null]
  if (low === null && high === null) return bound
  return { ...bound, setBy: [low === null ? null : extreme(-1), high === null ? null : extreme(1)] }
}

export function conceptOf(fit: Fit, dataset: Dataset, settings: LearnSettings): Concept {
  const { classOf, classNames, otherwise } = dataset
  const columnOf = columnReader(dataset)
  const columns = fit.formulas.map((formula) => evaluateFormula(formula, columnOf))
  const sensors = fit.formulas.map((formula, side) => {
    const isAim = (value: number, row: number): boolean =>
      classNames[classOf[row]] !== otherwise && !Number.isNaN(value)
    const aim = dataset.isCommand ? median(columns[side].filter(isAim)) + 0 : NaN
    if (fit.sums) return { formula, scale: 1, name: fit.formulas.length > 1 ? `sum ${side + 1}` : 'sum' }
    return { formula, scale: spread(columns[side]), ...(Number.isFinite(aim) && { aim }) }
  })
  const leftOut = new Set(fit.outvoted)
  const classes = classNames.map((name, index) => ({
    name,
    ...(fit.sums?.centres[index] && { centre: fit.sums.centres[index] }),
    instanceCount: classOf.filter((each, row) => each === index && !leftOut.has(row)).length,
    regions: fit.regions
      .filter(({ classIndex }) => classIndex === index)
      .map(({ bounds, rows }) => ({
        bounds: bounds.map((bound, side) => withSetters(bound, columns[side], rows)),
        support: rows.length,
      }))
      .sort((one, other) => other.support - one.support),
  }))
  const outvoted =
    fit.outvoted ??
    predict({ sensors, classes, otherwise }, columnOf).classes.flatMap((name, row) =>
      name === classNames[classOf[row]] ? [] : [row],
    )
  const examples = counted(outvoted.length, 'example')
  const outvotedNote = fit.outvoted
    ? `Left out ${examples} with exactly the same readings as an example of another class.`
    : `The rule misclassifies ${outvoted.length.toLocaleString('en-US')} of its ${counted(classOf.length, `training ${exampleNoun(dataset.recipe)}`)}.`
  const used = new Set(fit.formulas.flatMap(formulaInputs))
  const demonstrated = dataset.isCommand && demonstratedBy(dataset)
  return {
    format: CONCEPT_FORMAT,
    formatVersion: CONCEPT_FORMAT_VERSION,
    name: dataset.name,
    recipe: { ...dataset.recipe, inputs: dataset.recipe.inputs.filter(({ name }) => used.has(name)) },
    sensors,
    ...(demonstrated && { demonstrated }),
    classes,
    otherwise,
    ...(fit.sums && { usual: fit.sums.usual }),
    outvoted,
    settings,
    search: fit.search,
    notes: [...dataset.notes, ...fit.notes, ...(outvoted.length > 0 ? [outvotedNote] : [])],
  }
}
