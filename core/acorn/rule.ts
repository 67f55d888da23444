import { formulaText, formulaUnit } from '../signals/formula-text'
import { printable } from '../tables/notes'
import { type Bound, type Concept, conceptRegions } from './concept'
import { counted } from '../wording'

/** An abstract sensor in words. */
export interface SensorText {
  text: string
  unit: string
  /** False for a bare channel. */
  constructed: boolean
}

/** One bound in words. `low` and `high` are null where the sensor must have no value. */
export interface Condition extends SensorText {
  low: string | null
  high: string | null
  orMissing: boolean
}

/** A concept in words, for the window and the terminal alike. */
export interface Rule {
  /** The classes that have regions. A class holds in any of its regions, a region when all its conditions hold. */
  classes: { title: string; regions: { conditions: Condition[]; support: string }[] }[]
  otherwise: string
  /** Sentences on what it was learned from, and how. */
  summary: string[]
}

export function describeSensors(concept: Concept): SensorText[] {
  const units = new Map(concept.recipe.inputs.map(({ name, unit }) => [name, unit]))
  return concept.sensors.map(({ formula }) => ({
    text: formulaText(formula),
    unit: formulaUnit(formula, (name) => units.get(name) ?? ''),
    constructed: formula.kind !== 'input',
  }))
}

/** Five significant digits, or more where the two ends would otherwise look alike. */
function describeBound({ range, orMissing }: Bound): Pick<Condition, 'low' | 'high' | 'orMissing'> {
  if (range === null) return { low: null, high: null, orMissing }
  let digits = 5
  while (digits < 17 && range[0] !== range[1] && range[0]?.toPrecision(digits) === range[1]?.toPrecision(digits))
    digits++
  const [low, high] = (range as number[]).map((value) => String(Number(value.toPrecision(digits))))
  return { low, high, orMissing }
}

function describeSearch(concept: Concept): string {
  const { outcome, setsTried, regionsBefore } = concept.search
  const before = `GTI built ${counted(regionsBefore, 'region')} over the channels`
  const gamma = `γ = ${concept.settings.gamma}`
  if (outcome === 'not-needed') return `${before}, within ${gamma} per class, so FA did not run.`
  const after = counted(conceptRegions(concept).length, 'region')
  const tried = `${before}. FA tried ${counted(setsTried, 'feature set')}`
  if (outcome === 'found') return `${tried} and found one that needs ${after}.`
  const end = outcome === 'exhausted' ? 'which is all there are' : 'which used up its budget'
  return `${tried}, ${end}, without reaching ${gamma}; the best needs ${after}.`
}

export function describeConcept(concept: Concept): Rule {
  const sensors = describeSensors(concept)
  const fromLabels = concept.recipe.from !== 'rows'
  const counts = concept.classes.map(({ name, instanceCount }) => `${instanceCount.toLocaleString('en-US')} ${name}`)
  const total = concept.classes.reduce((sum, { instanceCount }) => sum + instanceCount, 0)
  const recipe = fromLabels ? ": each sensor's first reading and each actuator's mean" : ''
  return {
    classes: concept.classes
      .filter(({ regions }) => regions.length > 0)
      .map(({ name, regions }) => ({
        title: fromLabels ? concept.name : `${concept.name} is ${name}`,
        regions: regions.map(({ bounds, support }) => ({
          conditions: bounds.map((bound, index) => ({ ...sensors[index], ...describeBound(bound) })),
          support: counted(support, 'example'),
        })),
      })),
    otherwise: `Otherwise ${concept.otherwise ?? 'the class of the nearest region'}.`,
    summary: [`Learned from ${counted(total, 'example')} (${counts.join(', ')})${recipe}.`, describeSearch(concept)],
  }
}

function conditionText({ text, unit, low, high, orMissing }: Condition): string {
  if (low === null) return `${text} has no value`
  const comparison = low === high ? `${text} = ${low}` : `${low} ≤ ${text} ≤ ${high}`
  return `${comparison}${unit && ` ${unit}`}${orMissing ? ' (or no value)' : ''}`
}

/** The rule and its summary as lines for a terminal, with no newline at the end. */
export function conceptText(concept: Concept): string {
  const { classes, otherwise, summary } = describeConcept(concept)
  const lines = classes.flatMap(({ title, regions }) =>
    regions.flatMap(({ conditions, support }, index) => [
      `${index === 0 ? title : 'or'} when (${support})`,
      ...conditions.map((condition, place) => `  ${place === 0 ? '   ' : 'and'} ${conditionText(condition)}`),
    ]),
  )
  return [...lines, otherwise, '', ...summary].map(printable).join('\n')
}
