import { BLOCK_ROWS } from './pages'
import type { Series } from './series'
import { rowsBetween, type Signals } from './signals'

/** Of the readings only. What they do not define is NaN. */
export interface Statistics {
  count: number
  min: number
  max: number
  mean: number
  /** The sample standard deviation. */
  deviation: number
}

export interface XyPoint {
  x: number
  y: number
}

export interface XyCloud {
  points: XyPoint[]
  /** How many pairs the points stand for. */
  pairCount: number
}

export interface Span {
  fromS: number
  toS: number
}

type Progress = (fraction: number) => void

const GRID_CELLS = 64
export const MAX_XY_POINTS = GRID_CELLS ** 2 + 4

export function statisticsOf(signals: Signals, channels: string[], span: Span, progress?: Progress): Statistics[] {
  const [fromRow, toRow] = rowsBetween(signals, span.fromS, span.toS)
  return channels.map((name, index) =>
    seriesStatistics(signals.series(name), fromRow, toRow, (part) => progress?.((index + part) / channels.length)),
  )
}

/** Welford's method on distances from the first reading, so that a large offset costs no precision. */
function seriesStatistics(series: Series, fromRow: number, toRow: number, progress: Progress): Statistics {
  let [count, origin, mean, squares, min, max] = [0, NaN, 0, 0, Infinity, -Infinity]
  for (let row = fromRow; row < toRow; row += BLOCK_ROWS) {
    for (const value of series.slice(row, Math.min(toRow, row + BLOCK_ROWS))) {
      if (!Number.isFinite(value)) continue
      if (count++ === 0) origin = value
      const step = value - origin - mean
      mean += step / count
      squares += step * (value - origin - mean)
      if (value < min) min = value
      if (value > max) max = value
    }
    progress((row - fromRow) / (toRow - fromRow))
  }
  if (count === 0) return { count, min: NaN, max: NaN, mean: NaN, deviation: NaN }
  return { count, min, max, mean: origin + mean, deviation: Math.sqrt(squares / (count - 1)) }
}

/**
 * A pair for each row that has either channel; the other keeps its reading before. Past `MAX_XY_POINTS` rows, one pair
 * stands for each cell of a grid, so no outlier is lost, and the pairs with the least and greatest x and y are kept.
 */
export function xyCloudOf(signals: Signals, channels: string[], span: Span, progress?: Progress): XyCloud {
  const [fromRow, toRow] = rowsBetween(signals, span.fromS, span.toS)
  const series = channels.map((name) => signals.series(name))
  const [cellOfX, cellOfY] = series.map((each) => {
    const { min, max } = each.summarise(fromRow, toRow)
    return (value: number): number =>
      Math.max(0, Math.min(GRID_CELLS - 1, Math.floor(((value - min) / (max - min)) * GRID_CELLS) || 0))
  })
  const keepsAll = toRow - fromRow <= MAX_XY_POINTS
  const taken = new Uint8Array(GRID_CELLS ** 2)
  const points: XyPoint[] = []
  let extremes: XyPoint[] = []
  let pairCount = 0
  let [x, y] = series.map((each) => each.summarise(signals.firstRow, fromRow).last)
  for (let row = fromRow; row < toRow; row += BLOCK_ROWS) {
    const [xs, ys] = series.map((each) => each.slice(row, Math.min(toRow, row + BLOCK_ROWS)))
    for (let at = 0; at < xs.length; at++) {
      if (Number.isNaN(xs[at]) && Number.isNaN(ys[at])) continue
      if (!Number.isNaN(xs[at])) x = xs[at]
      if (!Number.isNaN(ys[at])) y = ys[at]
      if (!Number.isFinite(x) || !Number.isFinite(y)) continue
      const point = { x, y }
      if (pairCount++ === 0) extremes = [point, point, point, point]
      if (x < extremes[0].x) extremes[0] = point
      if (x > extremes[1].x) extremes[1] = point
      if (y < extremes[2].y) extremes[2] = point
      if (y > extremes[3].y) extremes[3] = point
      const cell = cellOfX(x) * GRID_CELLS + cellOfY(y)
      if (keepsAll || !taken[cell]) points.push(point)
      taken[cell] = 1
    }
    progress?.((row - fromRow) / (toRow - fromRow))
  }
  return { points: [...new Set([...points, ...extremes])], pairCount }
}
