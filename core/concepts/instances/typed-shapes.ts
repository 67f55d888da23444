import { OaklingError } from '../../errors'
import { rowsBetween } from '../../signals/signals'
import { writeShape } from '../measures/signal/likeness'
import type { ConceptInput } from '../recipe'
import type { LabelledSession } from './examples'
import { signalReader } from './window-instances'
import { WindowMeasurer } from './window-measurer'

const [LEAST_POINTS, MAX_POINTS] = [5, 32]
/** A shape keeps its points at a rate where rounding each to whole samples changes its length by less than this share. */
const LENGTH_SLACK = 0.05
/** When a shape gets other points, each is the mean of this many places along it. */
const PLACES_A_POINT = 8

/** As the `args` of likeness: the time a point, and then the points. */
function shapeArgs(values: Float64Array, step: number, stepS: number): number[] {
  const points = new Float64Array(Math.floor(values.length / step))
  writeShape(values, 0, step, points)
  return [stepS, ...Array.from(points, (point) => Number(point.toFixed(3)) + 0)]
}

/** The shape of an input's signal over a stretch of a session. */
export function cutShape(session: LabelledSession, input: ConceptInput, [startS, endS]: [number, number]): number[] {
  const { time } = session.signals
  const refusal = (cause: string, remedy: string): OaklingError =>
    new OaklingError('bad-shape', `From ${startS} to ${endS} s, "${session.name}" ${cause}.`, remedy)
  const [fromRow, toRow] = rowsBetween(session.signals, startS, endS)
  const stepS = toRow - fromRow < LEAST_POINTS + 1 ? 0 : (time.at(toRow - 1) - time.at(fromRow)) / (toRow - 1 - fromRow)
  if (stepS === 0)
    throw refusal(`has fewer than ${LEAST_POINTS + 1} rows`, 'Choose a longer interval within the session.')
  if (session.breakRows.some((row) => row > fromRow && row < toRow)) {
    throw refusal('has a gap', 'Choose an interval on one side of it.')
  }
  const measurer = new WindowMeasurer([{ ...input, part: undefined }], 1 / stepS)
  const [samples] = measurer.samplesOf(signalReader(session, measurer.sources, 1 / stepS)(fromRow, toRow))
  if (!samples) throw refusal(`has no reading of "${input.channel}"`, 'Choose another interval.')
  const step = Math.ceil(samples.values.length / MAX_POINTS)
  const args = shapeArgs(samples.values, step, Number((step * stepS).toPrecision(6)))
  if (args.slice(1).every((point) => point === 0))
    throw refusal('is flat', 'Choose an interval in which the readings change.')
  return args
}

/** The same shape, just as long, with points that each span a whole number of samples at this rate. */
export function shapeAtRate(args: number[], rateHz: number): number[] {
  const [pointS, ...points] = args
  const step = Math.max(1, Math.round(pointS * rateHz))
  if (Math.abs(step / (pointS * rateHz) - 1) < LENGTH_SLACK) return args
  const count = Math.max(2, Math.round((points.length * pointS * rateHz) / step))
  const values = Float64Array.from({ length: count * PLACES_A_POINT }, (_, at) => {
    const place = ((at + 0.5) * points.length) / (count * PLACES_A_POINT) - 0.5
    const below = Math.max(0, Math.min(points.length - 2, Math.floor(place)))
    return points[below] + (place - below) * (points[below + 1] - points[below])
  })
  return shapeArgs(values, PLACES_A_POINT, step / rateHz)
}
