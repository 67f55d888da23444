import { counted } from '../../wording'
import { type Concept, liveRecipe } from '../concept'
import type { Dataset } from '../dataset'
import { sampleCounts } from '../detection/window-slider'
import { MEASURES, type MeasureName } from '../measures'
import type { SlotColumn } from '../measures/measure'
import type { Recipe } from '../recipe'
import { type PlannedInput, readingsOf } from './plan'

/** On an 8-bit AVR, which pads nothing. */
const TYPE_BYTES = { double: 4, long: 4, uint32_t: 4, int: 2, unsigned: 2 }
/** With fewer slots than this, rows that share one would blur the start of the window too much. */
export const LEAST_SLOTS = 16
/** Leaves room for rows that come unevenly. */
const SPARE_RATE_SHARE = 1.25
/** For a concept that does not say at what rate it was learned, and the least where RAM is not short. */
const USUAL_RATE_HZ = 100
/** Without a budget, the slots on an AVR leave half of an Uno's RAM to the rest of the program. */
const AVR_BYTES = 1024

/** What decides the size of an exported detector. The recipe has only the inputs that are read. */
export interface DetectorShape {
  recipe: Recipe
  sensorCount: number
  classCount: number
}

/** A member of the C stream, which is all that a detector keeps in RAM. */
export interface Member {
  type: keyof typeof TYPE_BYTES
  name: string
  sizes: (number | 'capacity')[]
}

export function shapeOf(concept: Concept): DetectorShape {
  return { recipe: liveRecipe(concept), sensorCount: concept.sensors.length, classCount: concept.classes.length }
}

/** The columns of a slot after its time. Inputs with one measure of one source share theirs. */
export function slotColumns(inputs: PlannedInput[]): (SlotColumn & Pick<PlannedInput, 'source' | 'summary'>)[] {
  const different = new Map(inputs.map((input) => [`${input.source} ${input.summary}`, input]))
  return [...different.values()].flatMap(({ source, summary }) =>
    MEASURES[summary as MeasureName].cColumns.map((column) => ({ ...column, source, summary })),
  )
}

export function streamMembers({ recipe, sensorCount, classCount }: DetectorShape): Member[] {
  if (recipe.from === 'rows') return []
  const member = (type: Member['type'], name: string, ...sizes: Member['sizes']): Member => ({ type, name, sizes })
  const { sources, inputs } = readingsOf(recipe)
  const common = [
    member('double', 'said', sources.length),
    member('double', 'said_s', sources.length),
    member('double', 'inputs', inputs.length),
    member('double', 'sensors', sensorCount),
    member('double', 'totals', 2, classCount + 1),
    member('double', 'start_s'),
    member('double', 'judged_s'),
    member('uint32_t', 'origin_ms'),
    member('int', 'leader'),
  ]
  if (recipe.from === 'moments') return common
  if (recipe.from === 'intervals') {
    const width = 1 + slotColumns(inputs).length
    return [
      ...common,
      member('double', 'slots', 'capacity', width),
      member('double', 'lost_s'),
      member('int', 'older', width),
      member('int', 'count'),
    ]
  }
  const { length } = sampleCounts(recipe)
  return [
    ...common,
    member('double', 'samples', sources.length, length),
    member('double', 'views', inputs.some(({ against }) => against) ? 2 : 1, length),
    member('double', 'sums', sources.length),
    member('unsigned', 'counts', sources.length),
    member('long', 'tick'),
    member('long', 'due_tick'),
    member('int', 'oldest'),
    member('int', 'answer'),
  ]
}

/** The size of the C stream on an AVR. By default it has the fewest slots that will do. */
export function streamBytes(shape: DetectorShape, capacity = LEAST_SLOTS): number {
  const bytesOf = ({ type, sizes }: Member): number =>
    sizes.reduce<number>((bytes, size) => bytes * (size === 'capacity' ? capacity : size), TYPE_BYTES[type])
  return streamMembers(shape).reduce((sum, member) => sum + bytesOf(member), 0)
}

/** The most that weighted sums of a recipe's inputs need. There are fewer sums than classes. */
export function sumBytes(recipe: Recipe, classCount: number): number {
  return streamBytes({ recipe, classCount, sensorCount: Math.min(recipe.inputs.length, classCount - 1) })
}

/** Whether weighted sums of these inputs stay within the dataset's budget, where it has one. */
export function sumsFit({ recipe, classNames, ramBytes }: Dataset, inputs: Recipe['inputs']): boolean {
  return !ramBytes || sumBytes({ ...recipe, inputs }, classNames.length) <= ramBytes
}

/** The slots in a window of summaries: one for each row at the rate that was learned from, as far as RAM allows. */
export function capacitiesOf(concept: Concept): { avr: number; other: number } {
  const shape = shapeOf(concept)
  const { windowS = 0, rateHz } = concept.recipe
  const { ramBytes } = concept.settings
  const slotsAt = (rowsHz: number): number => Math.max(LEAST_SLOTS, Math.ceil(windowS * rowsHz) + 2)
  const wanted = slotsAt(rateHz ? SPARE_RATE_SHARE * rateHz : USUAL_RATE_HZ)
  const [fixedBytes, withOneBytes] = [0, 1].map((capacity) => streamBytes(shape, capacity))
  const fitting = Math.floor(((ramBytes || AVR_BYTES) - fixedBytes) / Math.max(1, withOneBytes - fixedBytes))
  const avr = Math.max(LEAST_SLOTS, Math.min(wanted, fitting))
  return { avr, other: ramBytes ? avr : Math.max(wanted, slotsAt(USUAL_RATE_HZ)) }
}

/** What a concept's C keeps in RAM on an AVR, as `avr-size` counts it. */
export function ramBytesOf(concept: Concept): number {
  return streamBytes(shapeOf(concept), capacitiesOf(concept).avr)
}

export function ramSentence(concept: Concept): string {
  if (concept.recipe.from === 'rows') return 'The detector keeps nothing in RAM between calls.'
  return `The detector keeps ${counted(ramBytesOf(concept), 'byte')} in RAM on an 8-bit AVR; an Arduino Uno has 2,048.`
}
