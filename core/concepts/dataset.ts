import type { Formula } from '../signals/formula'
import type { Recipe } from './recipe'

export const POSITIVE = 'positive'
export const NEGATIVE = 'negative'

/** Where an instance comes from. */
export interface InstancePlace {
  sessionId: string
  labelId: string
  startS: number
  endS: number
  /** Its label began as a concept's proposal. */
  wasProposed?: true
}

/** Classified instances in columns. */
export interface Dataset {
  /** What is being learned: a label name or a table's class column. */
  name: string
  recipe: Recipe
  /** One per input of the recipe, with one value per instance. What is not finite is missing. */
  columns: Float64Array[]
  classNames: string[]
  /** One per instance: an index into `classNames`. */
  classOf: Int32Array
  /** The class that gets no regions and takes whatever is in none, or null where all classes are equals. */
  otherwise: string | null
  /** One per instance. Left out for a table, whose instances are its rows in order. */
  places?: InstancePlace[]
  /** Typed abstract sensors, over the recipe's inputs, for the learner to try. */
  typedSensors?: Formula[]
  /** The concept is to be performed, so it must contain an actuator. */
  isCommand?: boolean
  /** Asks for weighted sums of this many inputs, in place of formulas and thresholds. */
  termCount?: number
  /** Weighted sums take only such inputs as keep the exported detector within this much RAM. */
  ramBytes?: number
  /** What was left out while making it, in sentences for the user. */
  notes: string[]
}

/** A concept chose the labels that it proposed, so they would flatter it. They are trained on, and never scored. */
export const scoredRows = ({ places }: Dataset, rows: Iterable<number>): number[] =>
  [...rows].filter((row) => !places?.[row].wasProposed)
