import { OaklingError } from '../../errors'
import { type Formula, input } from '../../signals/formula'
import { formulaText } from '../../signals/formula-text'
import { percent } from '../../wording'
import type { SearchReport } from '../concept'
import { requireAgreement } from '../conflicts'
import type { Dataset } from '../dataset'
import type { Fit } from '../fit'
import type { LearnSettings } from '../settings'
import { MAX_CLASSES } from './cuts'
import { regionsOf } from './regions'
import { Splitter } from './splitter'
import { type Branch, growTree, majorityClass, prune, splitsOf } from './tree'

/** The search tree shows the way to this many sensors. */
const SHOWN_SENSORS = 6
/** Up to this many instances, a concept that tells nothing apart is checked for conflicting labels. */
const CONFLICT_CHECK_SIZE = 10_000
const PLAIN_COUNT_SIZE = 4000

function searchTree(root: Branch, formulas: Formula[], dataset: Dataset): SearchReport['tree'] {
  const primitives = dataset.recipe.inputs.map(({ name }) => input(name))
  const tree: SearchReport['tree'] = [{ parent: null, formulas: primitives, verdict: 'the inputs', taken: true }]
  const verdict = (share: number): string => `explains ${percent(share, 0)}`
  const splits = splitsOf(root)
  for (const name of formulas.slice(0, SHOWN_SENSORS).map((formula) => formulaText(formula))) {
    const trails = splits.filter(({ formula }) => formulaText(formula) === name).map(({ trail }) => trail)
    let parent = 0
    for (const { formula, gainShare, rivals } of trails.sort((one, other) => other.length - one.length)[0]) {
      const place = tree.push({ parent, formulas: [formula], verdict: verdict(gainShare), taken: true }) - 1
      for (const rival of rivals) {
        tree.push({ parent, formulas: [rival.formula], verdict: verdict(rival.gainShare), taken: false })
      }
      parent = place
    }
  }
  return tree
}

/** What is left where no threshold helps: every instance is of the commonest class. */
function majorityFit(root: Branch, dataset: Dataset, formula: Formula): Pick<Fit, 'formulas' | 'regions'> {
  const { classOf, classNames, otherwise, columns } = dataset
  if (classOf.length <= CONFLICT_CHECK_SIZE) requireAgreement(dataset, { columns, scales: [] })
  const majority = majorityClass(root)
  const isOtherwise = classNames[majority] === otherwise
  const classIndex = isOtherwise ? classNames.findIndex((name) => name !== otherwise) : majority
  const rows = isOtherwise ? [] : [...classOf.keys()].filter((row) => classOf[row] === majority)
  return {
    formulas: [formula],
    regions: [{ classIndex, rows, bounds: [{ range: isOtherwise ? null : [null, null], orMissing: !isOtherwise }] }],
  }
}

/**
 * The default mode: grows a small tree, searching for a formula at each branch, prunes it, and reads its leaves as
 * regions. With `only`, it places thresholds on those formulas and searches for none.
 */
export function guidedFit(
  dataset: Dataset,
  settings: LearnSettings,
  onProgress: (fraction: number) => void,
  only?: Formula[],
): Fit {
  if (dataset.classNames.length > MAX_CLASSES) {
    throw new OaklingError('too-many-classes', `"${dataset.name}" has more than ${MAX_CLASSES} classes.`)
  }
  const splitter = new Splitter(dataset, settings, only)
  const root = growTree(dataset, splitter, onProgress)
  prune(root)
  const found = regionsOf(root, dataset)
  const isBlank = found.formulas.length === 0
  const { inputs } = dataset.recipe
  const stand = inputs.find(({ role }) => role === 'actuator') ?? inputs[0]
  const hasFormula = found.formulas.some(({ kind }) => kind !== 'input')
  return {
    ...(isBlank ? majorityFit(root, dataset, input(stand.name)) : found),
    search: {
      outcome: hasFormula ? 'found' : isBlank ? 'exhausted' : 'not-needed',
      setsTried: splitter.formulasTried,
      regionsBefore: hasFormula && !only ? plainRegionCount(dataset, settings) : found.regions.length,
      tree: searchTree(root, found.formulas, dataset),
    },
    notes: isBlank ? ['These channels do not separate the classes. Add examples, or other channels.'] : [],
  }
}

/** The regions that thresholds on single inputs would need. Of a large table, evenly spaced instances are counted. */
function plainRegionCount(dataset: Dataset, settings: LearnSettings): number {
  const stride = Math.ceil(dataset.classOf.length / PLAIN_COUNT_SIZE)
  const isTaken = (_: number, row: number): boolean => row % stride === 0
  const columns = dataset.columns.map((column) =>
    Float64Array.from({ length: Math.ceil(column.length / stride) }, (_, place) => column[place * stride]),
  )
  const plain = { ...dataset, columns, classOf: dataset.classOf.filter(isTaken), typedSensors: [], isCommand: false }
  const root = growTree(plain, new Splitter(plain, { ...settings, formulaSize: 1 }), () => {})
  prune(root)
  const count = (branch: Branch): number =>
    branch.split
      ? count(branch.split.sides[0]) + count(branch.split.sides[1])
      : Number(dataset.classNames[majorityClass(branch)] !== dataset.otherwise)
  return count(root)
}
