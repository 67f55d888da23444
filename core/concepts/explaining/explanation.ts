import { evaluateFormula, type Formula } from '../../signals/formula'
import { greatest, mean, median } from '../../statistics'
import { listed } from '../../wording'
import { Box } from '../box'
import { type Concept, usedRecipe } from '../concept'
import { NEGATIVE, POSITIVE } from '../dataset'
import { answersOf, NO_CLASS, NOT_KNOWN } from '../detection/answers'
import { conditionText, describeConcept } from '../rule'
import { describeSums } from '../sum-wording'
import { describeTerm, type MeasureText } from './measure-wording'
import type { ShapeOverlay } from './shape-matches'

/** Some instances: a column for each input that a concept uses, by its name. */
export type Measured = Map<string, Float64Array>

/** One measure's part in the answer of weighted sums. */
export interface Reason extends MeasureText {
  value: number
  /** Its median in the examples of the class, and of the rival. NaN where there are none. */
  typical: [number, number]
  /** Toward the class, or when negative toward the rival. The pushes add up to the `lead`. */
  push: number
  /** It lies outside the range that it had in every example. */
  isUnusual: boolean
}

/** One condition of a rule of thresholds. */
export interface Check {
  className: string
  condition: string
  value: number
  unit: string
  isMet: boolean
}

export interface Explanation {
  /** The answer, and anything that qualifies it. */
  sentences: string[]
  /** The class that is explained and the one that it is compared with, as people read them. */
  classNames: [string, string]
  /** For weighted sums: the logarithm of how much likelier the class is than the rival. */
  lead: number
  /** Strongest first. */
  reasons: Reason[]
  checks: Check[]
  /** By the name of a measure of likeness. */
  overlays: Map<string, ShapeOverlay>
}

export interface Contrast {
  /** The class that was shown. By default, the instances' own answer. */
  classIndex?: number
  /** By default, the next best class. */
  rivalIndex?: number
  /** Some of the examples that a class was learned from. */
  examplesOf(classIndex: number): Measured
}

function valuesOf(formula: Formula, measured: Measured): number[] {
  return [...evaluateFormula(formula, (name) => measured.get(name)!)].filter(Number.isFinite)
}

function classTitle({ name, classes }: Concept, classIndex: number): string {
  const className = classes[classIndex].name
  return className === POSITIVE ? name : className === NEGATIVE ? `not ${name}` : className
}

function commonest(values: Int32Array): number {
  const groups = [...Map.groupBy(values, (value) => value).values()]
  return groups.reduce((most, group) => (group.length > most.length ? group : most))[0]
}

/**
 * Between two classes, the lead is itself a weighted sum of the terms. Each term pushes by its weight there, times how
 * far it lies from midway between the two classes' examples.
 */
function weigh(
  concept: Concept,
  here: Measured,
  pair: number[],
  examples: Measured[],
): Pick<Explanation, 'lead' | 'reasons'> {
  const [own, rival] = pair.map((index) => concept.classes[index].centre ?? [])
  const meanOf = (formula: Formula, measured: Measured): number => mean(valuesOf(formula, measured))
  const along = (values: number[]): number =>
    values.reduce((sum, value, axis) => sum + value * (own[axis] - rival[axis]), 0)
  const lead = along(concept.sensors.map(({ formula }, axis) => meanOf(formula, here) - (own[axis] + rival[axis]) / 2))
  const { rows } = describeSums(concept)!
  const terms = concept.usual!.map(({ formula, low, high }, place) => {
    const [weight, term] = [along(rows[place].weights), meanOf(formula, here)]
    const midway = mean(examples.map((measured) => meanOf(formula, measured)))
    const push = weight * (term - (Number.isNaN(midway) ? (low + high) / 2 : midway))
    return { formula, push, size: Math.abs(weight) * (high - low), isUnusual: term < low || term > high }
  })
  // The examples are a sample, so their midpoint is a little off the boundary. The terms share that by their sizes.
  const rest = terms.reduce((sum, { push }) => sum - push, lead)
  const totalSize = terms.reduce((sum, { size }) => sum + size, 0)
  const reasons = terms.map(({ formula, push, size, isUnusual }): Reason => {
    const words = describeTerm(concept, formula)
    const [value, ...typical] = [here, ...examples].map((measured) => median(valuesOf(words.measure, measured)))
    return {
      ...words,
      value,
      typical: [typical[0], typical[1]],
      push: push + (rest * size) / totalSize || 0,
      isUnusual,
    }
  })
  return { lead, reasons: reasons.sort((one, other) => Math.abs(other.push) - Math.abs(one.push)) }
}

/** The conditions of a class's region that is nearest to one instance. */
function checksOf(concept: Concept, sensors: Float64Array[], row: number, classIndex: number): Check[] {
  const { regions } = concept.classes[classIndex]
  if (regions.length === 0) return []
  const scales = concept.sensors.map(({ scale }) => scale)
  const distances = regions.map(({ bounds }) =>
    Box.fromBounds(bounds).squaredDistance({ columns: sensors, scales }, row),
  )
  const nearest = distances.indexOf(distances.reduce((one, other) => Math.min(one, other)))
  const place = concept.classes.slice(0, classIndex).filter((each) => each.regions.length > 0).length
  return describeConcept(concept).classes[place].regions[nearest].conditions.map((condition) => {
    const { sensor, unit } = condition
    const side = Box.fromBounds([regions[nearest].bounds[sensor]])
    return {
      className: classTitle(concept, classIndex),
      condition: conditionText(condition),
      value: sensors[sensor][row],
      unit,
      isMet: side.covers({ columns: [sensors[sensor]], scales }, row),
    }
  })
}

/** Classes from the best to the worst for some instances. */
function ranked(concept: Concept, sensors: Float64Array[], rows: number[]): number[] {
  const space = { columns: sensors, scales: concept.sensors.map(({ scale }) => scale) }
  const closeness = concept.classes.map(({ centre, regions }) => {
    const boxes = regions.map(({ bounds }) => Box.fromBounds(bounds))
    const at = (row: number): number =>
      centre
        ? -centre.reduce((sum, value, axis) => sum + (sensors[axis][row] - value) ** 2, 0)
        : greatest([-Infinity, ...boxes.map((box) => -box.squaredDistance(space, row))])
    return mean(rows.map(at))
  })
  return [...closeness.keys()].sort((one, other) => closeness[other] - closeness[one] || 0)
}

export function unknownBecause(cause: string): Omit<Explanation, 'overlays'> {
  return {
    sentences: [`The prediction is unknown, because ${cause}.`],
    classNames: ['', ''],
    lead: 0,
    reasons: [],
    checks: [],
  }
}

/** Why a concept gives its answer for some instances, which are the windows of one moment, event or example. */
export function explainAnswer(concept: Concept, measured: Measured, contrast: Contrast): Omit<Explanation, 'overlays'> {
  const { classes, sensors } = answersOf(concept, (name) => measured.get(name)!)
  const { classIndex: shown } = contrast
  const answer = shown !== undefined && classes.includes(shown) ? shown : commonest(classes)
  const rows = [...classes.keys()].filter((row) => classes[row] === answer)
  const here: Measured = new Map(
    [...measured].map(([name, column]) => [name, Float64Array.from(rows, (row) => column[row])]),
  )
  if (answer === NOT_KNOWN) {
    const lacking = usedRecipe(concept).inputs.filter(({ name }) => here.get(name)!.some(Number.isNaN))
    const channels = [...new Set(lacking.map(({ channel }) => channel))]
    const cause = channels.length > 0 ? `there is no reading of ${listed(channels)}` : 'a formula has no value'
    return unknownBecause(`${cause} here`)
  }
  const order = ranked(concept, sensors, rows)
  const own = answer === NO_CLASS ? order[0] : answer
  const rival = [contrast.rivalIndex, shown, ...order].find((index) => index !== undefined && index !== own)!
  const [title, rivalTitle] = [classTitle(concept, own), classTitle(concept, rival)]
  const sentences = [
    answer === NO_CLASS
      ? `This is unlike any training example. The nearest class is ${title}.`
      : `The rule predicts ${title}, rather than ${rivalTitle}.`,
  ]
  if (shown !== undefined && shown !== answer) {
    sentences.push(`The lane shows ${classTitle(concept, shown)}, because it ignores very brief changes of prediction.`)
  }
  const common = { sentences, classNames: [title, rivalTitle] as [string, string] }
  if (!concept.usual) {
    const checks = [own, rival].flatMap((index) => checksOf(concept, sensors, rows[rows.length >> 1], index))
    return { ...common, lead: 0, reasons: [], checks }
  }
  const { lead, reasons } = weigh(
    concept,
    here,
    [own, rival],
    [own, rival].map((index) => contrast.examplesOf(index)),
  )
  if (answer === NO_CLASS) reasons.sort((one, other) => Number(other.isUnusual) - Number(one.isUnusual))
  return { ...common, lead, reasons, checks: [] }
}
