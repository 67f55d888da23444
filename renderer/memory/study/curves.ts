import type { Figure, FigurePoint } from '../../../core/figures/figure'
import type { Measures } from '../../../core/memory/study/measures'
import type { TrialRecord } from '../../../core/memory/study/trial'

export interface Learner {
  name: string
  trials: TrialRecord[]
  /** In order of trial; empty until it has been measured. */
  measures: (Measures & { trial: number })[]
}

const MAX_POINTS = 400

/** The mean of the latest tenth of the trials at each point, so that a long run stays readable. */
function smoothed(values: number[]): FigurePoint[] {
  const span = Math.max(1, Math.min(values.length, Math.max(9, Math.round(values.length / 10))))
  const stride = Math.ceil(values.length / MAX_POINTS)
  const points: FigurePoint[] = []
  let sum = 0
  values.forEach((value, index) => {
    sum += value - (values[index - span] ?? 0)
    if ((values.length - 1 - index) % stride === 0) points.push({ x: index + 1, y: sum / Math.min(span, index + 1) })
  })
  return points
}

function figureOf(
  title: string,
  yTitle: string,
  learners: Learner[],
  points: (learner: Learner) => FigurePoint[],
  max?: number,
): Figure {
  const series = learners.map((learner, color) => ({
    name: learner.name,
    color,
    style: 'line' as const,
    points: points(learner),
  }))
  return {
    title,
    x: { title: 'Training trials', min: 0, isCount: true },
    panels: [{ y: { title: yTitle, min: 0, max }, series }],
  }
}

/** What happened during training, then how the frozen memory did in tests. Plots with nothing in them are left out. */
export function learningCurves(learners: Learner[]): Figure[] {
  const tested =
    (pick: (measures: Measures) => number | null) =>
    (learner: Learner): FigurePoint[] =>
      (learner.trials.length > 0 ? learner.measures : []).flatMap((measures) =>
        pick(measures) === null ? [] : [{ x: measures.trial, y: pick(measures)! }],
      )
  const trained =
    (pick: (trial: TrialRecord) => number) =>
    (learner: Learner): FigurePoint[] =>
      smoothed(learner.trials.map(pick))
  return [
    figureOf(
      'Success in tests',
      'Share of tests',
      learners,
      tested(({ success }) => success),
      1,
    ),
    figureOf(
      'Steps to need in tests',
      'Mean steps',
      learners,
      tested(({ statesExamined }) => statesExamined.mean),
    ),
    figureOf(
      'Length of a training trial',
      'Steps (moving mean)',
      learners,
      trained(({ steps }) => steps),
    ),
    figureOf(
      'Training trials that met a need',
      'Share (moving mean)',
      learners,
      trained(({ satisfied }) => Number(satisfied)),
      1,
    ),
    figureOf(
      'Size of the memory',
      'States',
      learners,
      trained(({ stateCount }) => stateCount),
    ),
  ].filter(({ panels }) => panels[0].series.some(({ points }) => points.length > 0))
}
