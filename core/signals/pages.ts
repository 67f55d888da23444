/**
 * The layout of a series. Level 0 holds the values, in blocks. Each higher level holds one summary per
 * `LEVEL_ROWS[level]` rows, so that any range is covered by a few dozen summaries however long it is.
 */
export const BLOCK_ROWS = 4096
export const LEVEL_ROWS = [1, 64, 512, 4096, 32_768, 262_144, 2_097_152] as const
export const TOP_LEVEL = LEVEL_ROWS.length - 1
export const SUMMARIES_PER_PAGE = 512

/** A summary is five doubles. The first four are of the valid readings, and NaN where there are none. */
export const FIRST = 0
export const MIN = 1
export const MAX = 2
export const LAST = 3
export const INVALID_COUNT = 4
export const SUMMARY_LENGTH = 5

export function pageLength(level: number): number {
  return level === 0 ? BLOCK_ROWS : SUMMARIES_PER_PAGE * SUMMARY_LENGTH
}

/** Summaries exist only for full blocks. */
export function summarisedRows(rowCount: number): number {
  return rowCount - (rowCount % BLOCK_ROWS)
}

/** Gathers values and summaries, in row order, into one summary. */
export class Summary {
  first = NaN
  min = NaN
  max = NaN
  last = NaN
  invalidCount = 0

  clear(): this {
    this.first = this.min = this.max = this.last = NaN
    this.invalidCount = 0
    return this
  }

  addValues(values: Float64Array, from: number, to: number): void {
    let min = Infinity
    let max = -Infinity
    let first = NaN
    let last = NaN
    for (let index = from; index < to; index++) {
      const value = values[index]
      if (Number.isFinite(value)) {
        if (Number.isNaN(first)) first = value
        if (value < min) min = value
        if (value > max) max = value
        last = value
      } else if (!Number.isNaN(value)) this.invalidCount++
    }
    this.include(first, min, max, last)
  }

  addSummary(page: Float64Array, at: number): void {
    if (page[at + INVALID_COUNT] > 0) this.invalidCount += page[at + INVALID_COUNT]
    this.include(page[at + FIRST], page[at + MIN], page[at + MAX], page[at + LAST])
  }

  writeTo(page: Float64Array, at: number): void {
    page[at + FIRST] = this.first
    page[at + MIN] = this.min
    page[at + MAX] = this.max
    page[at + LAST] = this.last
    page[at + INVALID_COUNT] = this.invalidCount
  }

  private include(first: number, min: number, max: number, last: number): void {
    if (Number.isNaN(first)) return
    if (Number.isNaN(this.first)) this.first = first
    if (!(this.min <= min)) this.min = min
    if (!(this.max >= max)) this.max = max
    this.last = last
  }
}
