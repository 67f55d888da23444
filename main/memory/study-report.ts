// A study's results as text for the terminal.
import * as results from '../../core/memory/study/results'
import { estimateMean, mean } from '../../core/statistics'

const { SUCCESS, STATES_EXAMINED, estimateText } = results

const WORST_STEPS: results.Quantity[] = [
  { ...STATES_EXAMINED, title: '  worst test', of: ({ statesExamined }) => statesExamined.max },
  { ...STATES_EXAMINED, title: '  95th percentile', of: ({ statesExamined }) => statesExamined.maxOfBest95 },
]

const PHASES = { demonstration: 'Demonstrations', train: 'Training trials', test: 'Test trials' }

/** The first column to the left, and the figures to the right. */
function aligned(table: string[][]): string[] {
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)))
  return table.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column] + 3))).join(''),
  )
}

function phaseFigures(runs: results.StudyRun[], phase: string): { count: number; figures: [string, string][] } {
  const bySeed = runs.map(({ rows }) => rows.filter((row) => row.phase === phase))
  const figure = (digits: number, of: (row: results.StudyRow) => number, range?: [number, number]): string => {
    const means = bySeed.map((rows) => mean(rows.map(of)))
    return estimateText(estimateMean(means, range), digits)
  }
  const figures: [string, string][] = [
    ['share with need met', figure(3, (row) => Number(row.satisfied), SUCCESS.range)],
    ['mean steps', figure(1, (row) => row.steps, STATES_EXAMINED.range)],
  ]
  if (bySeed.flat().some(results.wentUnseen))
    figures.push(['mean observations', figure(1, (row) => row.looks, STATES_EXAMINED.range)])
  if (bySeed.flat().some((row) => row.reward !== null))
    figures.push(['mean return', figure(3, (row) => row.reward ?? 0)])
  return { count: bySeed[0].length, figures }
}

function phaseLines(runs: results.StudyRun[]): string[] {
  return Object.entries(PHASES).flatMap(([phase, title]) => {
    const { count, figures } = phaseFigures(runs, phase)
    return count > 0 ? [`${title}: ${count}; ${figures.map((figure) => figure.join(' ')).join(', ')}`] : []
  })
}

/** A memory may have been trained by earlier runs, so "before" does not mean untrained. */
function beforeAndAfter(runs: results.StudyRun[]): string[] {
  if (!runs[0].after) return phaseLines(runs)
  const times = (['before', 'after'] as const).filter((time) => runs[0][time])
  const lines = results.quantitiesOf(runs).flatMap((each) => (each === STATES_EXAMINED ? [each, ...WORST_STEPS] : each))
  const rows = lines.map((line) => [
    line.title,
    ...times.map((time) =>
      estimateText(
        results.estimateOf(
          line,
          runs.map((run) => run[time]!),
        ),
        line.digits,
      ),
    ),
  ])
  return [...phaseLines(runs), '', ...aligned([['Test results', ...times.map((time) => `${time} this run`)], ...rows])]
}

function comparison(runs: results.StudyRun[]): string[] {
  const groups = [...Map.groupBy(runs, ({ varied }) => varied!.value)]
  return [
    ...groups.flatMap(([value, own]) => [
      `${runs[0].varied!.name}=${value}`,
      ...phaseLines(own).map((line) => `  ${line}`),
    ]),
    '',

    ...aligned(results.comparisonTable(runs)),
  ]
}

export function studyText(runs: results.StudyRun[]): string {
  const lines = runs[0].varied ? comparison(runs) : beforeAndAfter(runs)
  const seedCount = new Set(runs.map(({ seed }) => seed)).size
  const notes = [
    ...(seedCount > 1 || runs[0].varied ? results.intervalNotes(seedCount, lines) : []),
    ...(runs[0].after ? results.measureNotes(runs) : []),
  ]
  return [...lines, ...(notes.length > 0 ? ['', ...notes] : [])].map((line) => `${line}\n`).join('')
}
