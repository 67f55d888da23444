// What a study found, as tables and a figure. The seed is the unit: every interval is over seeds.
import type { Figure } from '../../figures/figure'
import { type Estimate, estimateMean } from '../../statistics'
import { counted } from '../../wording'
import { type Condition, conditionName } from './conditions'
import { FAILURE_STEPS, MAX_HALF_LIFE, type Measures, summarize } from './measures'
import type { TrialResult } from './trial'

export interface StudyRow extends TrialResult {
  phase: 'demonstration' | 'train' | 'test'
  stateCount: number
}

export const wentUnseen = ({ looks, steps }: StudyRow): boolean => looks < steps

/** One memory's part in a study. It fills as trials end, so that it outlasts a failure. */
export interface StudyRun extends Pick<Condition, 'varied'> {
  seed: number
  rows: StudyRow[]
  before: Measures | null
  after: Measures | null
}

export function emptyRun(seed: number, varied: StudyRun['varied'] = null): StudyRun {
  return { varied, seed, rows: [], before: null, after: null }
}

export interface Quantity {
  title: string
  /** What it is, as a phrase that follows its title. */
  help: string
  /** Why a world may not give it. */
  whyMissing?: string
  digits: number
  range: [number, number]
  of(measures: Measures): number | null
}

export const SUCCESS: Quantity = {
  title: 'Success',
  help: 'the share of tests that met the need in the fewest possible steps',
  whyMissing: 'this world does not say what the fewest possible steps are',
  digits: 3,
  range: [0, 1],
  of: ({ success }) => success,
}
export const STATES_EXAMINED: Quantity = {
  title: 'Steps to need',
  help: `the mean steps until the need was met (the paper’s “states examined”). A failed test counts as at least ${FAILURE_STEPS}`,
  digits: 1,
  range: [0, Infinity],
  of: ({ statesExamined }) => statesExamined.mean,
}
export const HALF_LIFE: Quantity = {
  title: 'Half-life',
  help: `with needs that keep rising, the steps until their mean level reaches 0.5 (at most ${MAX_HALF_LIFE}; higher is better)`,
  whyMissing: 'this world cannot run on without trials while its needs rise',
  digits: 1,
  range: [0, MAX_HALF_LIFE],
  of: ({ halfLife }) => halfLife,
}
export const NEED_MET: Quantity = {
  title: 'Need met',
  help: 'the share of tests that met the need at all',
  digits: 3,
  range: [0, 1],
  of: ({ needMet }) => needMet,
}

const isGiven = (quantity: Quantity, runs: StudyRun[]): boolean =>
  runs.every(({ after }) => after && quantity.of(after) !== null)

/** Those that the world gives. Where the fewest steps are not known, as on a robot, meeting the need at all counts. */
export function quantitiesOf(runs: StudyRun[]): Quantity[] {
  return [isGiven(SUCCESS, runs) ? SUCCESS : NEED_MET, STATES_EXAMINED, HALF_LIFE].filter((each) => isGiven(each, runs))
}

/** A sentence on each measure: what it is, or why it is left out. */
export function measureNotes(runs: StudyRun[]): string[] {
  const missing = [SUCCESS, HALF_LIFE].filter((each) => !isGiven(each, runs))
  return [
    ...quantitiesOf(runs).map(({ title, help }) => `${title}: ${help}.`),
    ...missing.map(({ title, whyMissing }) => `${title} is left out, because ${whyMissing}.`),
  ]
}

/** Every run must give the quantity. */
export function estimateOf(quantity: Quantity, measured: Measures[]): Estimate {
  return estimateMean(
    measured.map((measures) => quantity.of(measures)!),
    quantity.range,
  )
}

const NO_INTERVAL = '[no interval]'

/** As in "0.853 [0.831, 0.875]". A narrow interval gets the digits that tell its ends apart. */
export function estimateText({ mean, count, interval }: Estimate, leastDigits: number): string {
  if (!interval) return mean.toFixed(leastDigits) + (count > 1 ? ` ${NO_INTERVAL}` : '')
  const [low, high] = interval
  let digits = leastDigits
  while (digits < 15 && low.toFixed(digits) === high.toFixed(digits)) digits++
  return `${mean.toFixed(digits)} [${low.toFixed(digits)}, ${high.toFixed(digits)}]`
}

/** What the brackets in these texts mean. */
export function intervalNotes(seedCount: number, texts: string[]): string[] {
  if (seedCount < 2) return ['There is one seed, so there are no confidence intervals.']
  const equal = `${NO_INTERVAL}: every seed gave the same value, so its uncertainty cannot be estimated. Other seeds may differ.`
  return [
    `Figures are means over ${counted(seedCount, 'seed')}, with 95% confidence intervals in brackets.`,
    ...(texts.some((text) => text.includes(NO_INTERVAL)) ? [equal] : []),
  ]
}

/** Each condition's value with its estimate of each quantity after training. */
function compared(runs: StudyRun[]): { value: string; estimates: Estimate[] }[] {
  return [...Map.groupBy(runs, ({ varied }) => varied?.value ?? '')].map(([value, own]) => {
    const measured = own.map(({ after }) => after!)
    return { value, estimates: quantitiesOf(runs).map((quantity) => estimateOf(quantity, measured)) }
  })
}

/** A header, then a row for each condition. `name` is what the varied setting is called. */
export function comparisonTable(runs: StudyRun[], name = runs[0].varied?.name ?? ''): string[][] {
  return [
    [name, ...quantitiesOf(runs).map(({ title }) => title)],
    ...compared(runs).map(({ value, estimates }) => [
      value,
      ...estimates.map((estimate, at) => estimateText(estimate, quantitiesOf(runs)[at].digits)),
    ]),
  ]
}

/** A panel for each measure that the world gives. */
export function comparisonFigure(runs: StudyRun[], name = runs[0].varied?.name ?? ''): Figure {
  const conditions = compared(runs)
  const panels = quantitiesOf(runs).map(({ title }, at) => {
    const points = conditions.map(
      (
        {
          estimates: {
            [at]: { mean, interval },
          },
        },
        x,
      ) => ({ x, y: mean, low: interval?.[0], high: interval?.[1] }),
    )
    return { y: { title }, series: [{ name: title, color: 0, style: 'dots' as const, points }] }
  })
  return {
    title: `The effect of ${name}`,
    x: { title: name, min: -0.5, max: conditions.length - 0.5, categories: conditions.map(({ value }) => value) },
    panels,
  }
}

type Column = [name: string, cell: (row: StudyRow, run: StudyRun) => string | number | null]

const TRIAL_COLUMNS: Column[] = [
  ['seed', (_, run) => run.seed],
  ['phase', (row) => row.phase],
  ['trial', (row) => row.trial + 1],
  ['steps', (row) => row.steps],
  ['satisfied', (row) => Number(row.satisfied)],
  ['steps_to_need', (row) => row.stepsToNeed],
  ['optimal_steps', (row) => row.optimalSteps],
  ['cost', (row) => row.cost],
  ['return', (row) => row.reward],
  ['states', (row) => row.stateCount],
]

/** The measures stand in test rows alone, so that a column's mean over a condition is the figure in its table. */
const CONDITION_COLUMNS: Column[] = [
  ['condition', (_, run) => conditionName(run)],
  ['success', (row) => (row.phase === 'test' ? summarize([row]).success : null)],
  ['states_examined', (row) => (row.phase === 'test' ? summarize([row]).statesExamined.mean : null)],
  ['half_life', (row, run) => (row.phase === 'test' ? (run.after?.halfLife ?? null) : null)],
]

/** A header, then a row for each trial. */
export function trialTable(runs: StudyRun[]): (string | number)[][] {
  const columns = [...TRIAL_COLUMNS, ...(runs[0]?.varied ? CONDITION_COLUMNS : [])]
  if (runs.some(({ rows }) => rows.some(wentUnseen))) columns.push(['looks', (row) => row.looks])
  return [
    columns.map(([name]) => name),
    ...runs.flatMap((run) => run.rows.map((row) => columns.map(([, cell]) => cell(row, run) ?? ''))),
  ]
}
