import { flattenExtremes, type Formula } from '../signals/formula'
import { formulaText, nameText } from '../signals/formula-text'
import { formulaUnit } from '../signals/formula-unit'
import { significant } from '../statistics'
import { printable, counted } from '../wording'
import { liveRecipe, type Bound, type Concept, conceptRegions } from './concept'
import { POSITIVE } from './dataset'
import { describeHeldOut } from './held-out-wording'
import { measureUnit } from './measures'
import { type ConceptInput, exampleNoun } from './recipe'
import { centreLines, describeSums, sumLines, type SumTable } from './sum-wording'

/** An abstract sensor in words. */
export interface SensorText {
  formula: Formula
  text: string
  unit: string
  /** False for a bare input. */
  constructed: boolean
}

/** One bound in words. */
export interface Condition extends SensorText {
  /** An index into the concept's sensors. */
  sensor: number
  /**
   * `range` has `low`, `high` or both. `true` and `false` are about a sensor made of words, such as `state is "idle"`.
   * `present` takes any number, and `missing` none.
   */
  test: 'range' | 'true' | 'false' | 'present' | 'missing'
  /** Null where that end is open, and for every test but `range`. */
  low: string | null
  high: string | null
  orMissing: boolean
  /** The instances that set the low and the high end. */
  setBy: [number | null, number | null]
}

/** A concept in words, for the window and the terminal alike. */
export interface Rule {
  /**
   * The classes that have regions. A class holds in any of its regions, a region when all its conditions hold.
   * A sensor that a region does not limit has no condition in it.
   */
  classes: { title: string; regions: { conditions: Condition[]; support: string }[] }[]
  otherwise: string
  /** Where the sensors are weighted sums: what they are made of. */
  sums: SumTable | null
  /** Sentences on what it was learned from, and how. */
  summary: string[]
}

/** How each input reads in a formula: its name, or `state is "idle"` where it tests a word. */
export function inputWording(inputs: readonly ConceptInput[]): (name: string) => string {
  const byName = new Map(inputs.map((each) => [each.name, each]))
  return (name) => {
    const { channel = '', word, summary, at } = byName.get(name) ?? {}
    if (word === undefined || summary === 'average') return nameText(name)
    const test = `${nameText(channel)} is ${JSON.stringify(word)}`
    return summary === 'value' ? test : `${summary === 'point' ? `at${Math.round(100 * at!)}%` : summary}(${test})`
  }
}

/** Whether the formula's only values are 1 and 0. */
function isTruth(formula: Formula, inputs: readonly ConceptInput[]): boolean {
  if (formula.kind === 'input') {
    return inputs.some(({ name, word, summary }) => name === formula.name && word !== undefined && summary !== 'mean')
  }
  if (formula.kind !== 'binary' || (formula.operator !== 'and' && formula.operator !== 'or')) return false
  return isTruth(formula.left, inputs) && isTruth(formula.right, inputs)
}

export function describeSensors({ sensors, recipe }: Concept): SensorText[] {
  const units = new Map(recipe.inputs.map((input) => [input.name, measureUnit(input)]))
  const inputText = inputWording(recipe.inputs)
  return sensors.map(({ formula, name }) => ({
    formula: name ? { kind: 'input', name } : formula,
    text: name ?? formulaText(flattenExtremes(formula), inputText),
    unit: formulaUnit(formula, (name) => units.get(name) ?? ''),
    constructed: formula.kind !== 'input',
  }))
}

/** Five significant digits, or more: enough to tell the ends apart, and to place each within 1% of the sensor's spread. */
function endWording(ends: number[], scale: number): (end: number | null) => string | null {
  const isEnough = (digits: number): boolean =>
    new Set(ends.map((end) => significant(end, digits))).size === new Set(ends).size &&
    ends.every((end) => Math.abs(significant(end, digits) - end) <= (scale || Infinity) / 100)
  let digits = 5
  while (digits < 17 && !isEnough(digits)) digits++
  return (end) => (end === null ? null : String(significant(end, digits)))
}

function testOf({ range }: Bound, isOverTruths: boolean): Condition['test'] {
  if (range === null) return 'missing'
  const admits = (value: number): boolean => (range[0] ?? -Infinity) <= value && value <= (range[1] ?? Infinity)
  if (isOverTruths && admits(1)) return admits(0) ? 'present' : 'true'
  if (isOverTruths && admits(0)) return 'false'
  return range[0] === null && range[1] === null ? 'present' : 'range'
}

/** For each sensor, what puts one of its bounds into words. */
function boundDescribers(concept: Concept): ((bound: Bound) => Condition)[] {
  const regions = conceptRegions(concept)
  return describeSensors(concept).map((words, sensor) => {
    const isOverTruths = isTruth(concept.sensors[sensor].formula, concept.recipe.inputs)
    const ends = regions.flatMap(({ bounds }) => bounds[sensor].range ?? []).filter((end) => end !== null)
    const endText = endWording(ends, concept.sensors[sensor].scale)
    return (bound) => {
      const test = testOf(bound, isOverTruths)
      const [low, high] = test === 'range' ? bound.range!.map(endText) : [null, null]
      return { ...words, sensor, test, low, high, orMissing: bound.orMissing, setBy: bound.setBy ?? [null, null] }
    }
  })
}

function describeSearch(concept: Concept): string {
  const { outcome, setsTried, regionsBefore } = concept.search
  if (concept.usual)
    return `The rule uses ${counted(concept.usual.length, 'feature')}, chosen from ${counted(setsTried, 'candidate')}.`
  const after = counted(conceptRegions(concept).length, 'region')
  if (concept.settings.mode !== 'paper') {
    const kept = `The rule has ${after} and uses ${counted(concept.sensors.length, 'feature')}.`
    return setsTried === 0 ? kept : `The search tried ${counted(setsTried, 'candidate formula')}. ${kept}`
  }
  const before = `The channels alone needed ${counted(regionsBefore, 'region')}`
  const gamma = `the limit of ${concept.settings.gamma} per class (γ)`
  if (outcome === 'not-needed') return `${before}, within ${gamma}, so no formulas were searched for.`
  const tried = `${before}. The search for formulas (feature abstraction) tried ${counted(setsTried, 'feature set')}`
  if (outcome === 'found') return `${tried} and found one that needs ${after}.`
  const end = outcome === 'exhausted' ? 'which is all there are' : 'which is all that its settings allow'
  return `${tried}, ${end}, without reaching ${gamma}; the best needs ${after}.`
}

function describeExamples(concept: Concept): string[] {
  const { classes, recipe } = concept
  const counts = classes.map(({ name, instanceCount }) => `${instanceCount.toLocaleString('en-US')} ${name}`)
  const total = classes.reduce((sum, { instanceCount }) => sum + instanceCount, 0)
  return [`Learned from ${counted(total, exampleNoun(recipe))} (${counts.join(', ')}).`, ...describeWindow(concept)]
}

function describeTypedSensors({ sensors, recipe, usual }: Concept): string[] {
  const inputText = inputWording(recipe.inputs)
  return (usual?.flatMap(({ sensor }) => sensor ?? []) ?? sensors).flatMap(({ name, formula }) =>
    name ? `The derived sensor ${name} is ${formulaText(flattenExtremes(formula), inputText)}.` : [],
  )
}

function describeWindow(concept: Concept): string[] {
  const { windowS, isLatched } = liveRecipe(concept)
  if (isLatched) return ['The rule classifies each command by the readings at its start.']
  return windowS ? [`The rule reads a window of ${significant(windowS, 3)} s.`] : []
}

export function describeConcept(concept: Concept): Rule {
  const describers = boundDescribers(concept)
  const fromLabels = concept.recipe.from !== 'rows'
  return {
    classes: concept.classes
      .filter(({ regions }) => regions.length > 0)
      .map(({ name, regions }) => ({
        title: fromLabels && name === POSITIVE ? concept.name : `${concept.name} is ${name}`,
        regions: regions.map(({ bounds, support }) => ({
          conditions: bounds
            .map((bound, sensor) => describers[sensor](bound))
            .filter(({ test, orMissing }) => test !== 'present' || !orMissing),
          support: counted(support, 'example'),
        })),
      })),
    otherwise: `Otherwise ${concept.otherwise ?? 'the class of the nearest region'}.`,
    sums: describeSums(concept),
    summary: [
      ...describeTypedSensors(concept),
      ...describeHeldOut(concept),
      ...describeExamples(concept),
      describeSearch(concept),
    ],
  }
}

/** What stands before and after a condition's formula, such as `2 ≤ ` and ` ≤ 5 cm`. */
export function conditionAffixes({ test, low, high, unit, orMissing, constructed }: Condition): [string, string] {
  if (test === 'missing') return ['', ' has no value']
  if (test === 'present') return ['', ' has a value']
  const missing = orMissing ? ' (or no value)' : ''
  if (test === 'true') return constructed ? ['(', `)${missing}`] : ['', missing]
  if (test === 'false') return ['not (', `)${missing}`]
  const tail = `${unit && ` ${unit}`}${missing}`
  if (high === null) return ['', ` ≥ ${low}${tail}`]
  if (low === high) return ['', ` = ${low}${tail}`]
  return [low === null ? '' : `${low} ≤ `, ` ≤ ${high}${tail}`]
}

export function conditionText(condition: Condition): string {
  return conditionAffixes(condition).join(condition.text)
}

/** The rule and its summary as lines, which may hold any character that a name holds. */
export function conceptLines(concept: Concept): string[] {
  const { classes, otherwise, sums, summary } = describeConcept(concept)
  if (sums && concept.classes.length > 2) return [...centreLines(concept), '', ...sumLines(sums), '', ...summary]
  const lines = classes.flatMap(({ title, regions }) =>
    regions.flatMap(({ conditions, support }, index) => [
      `${index === 0 ? title : 'or'} ${conditions.length > 0 ? 'when' : 'always'} (${support})`,
      ...conditions.map((condition, place) => `  ${place === 0 ? '   ' : 'and'} ${conditionText(condition)}`),
    ]),
  )
  return [...lines, otherwise, '', ...(sums ? [...sumLines(sums), ''] : []), ...summary]
}

/** The rule and its summary for a terminal, with no newline at the end. */
export function conceptText(concept: Concept): string {
  return conceptLines(concept).map(printable).join('\n')
}

/** The learner's notes. Version 0.1.0 stored the one about mistakes in a word of its own. */
export function describeNotes({ notes }: Concept): string[] {
  return notes.map((note) =>
    note.replace(
      /^Outvoted (\S+) (examples?) that the rule puts in another class\.$/,
      'The rule misclassifies $1 training $2.',
    ),
  )
}
