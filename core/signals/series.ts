import { ABSENT } from './channel'
import {
  BLOCK_ROWS,
  FIRST,
  LAST,
  LEVEL_ROWS,
  SUMMARIES_PER_PAGE,
  summarisedRows,
  Summary,
  SUMMARY_LENGTH,
  TOP_LEVEL,
} from './pages'

/** Finds a page. One that was never written holds only absent values. */
export type PageSource = (level: number, position: number) => Float64Array | undefined

const NO_PAGE = new Float64Array(0)

/** Reads a series as it was at `rowCount` rows. Row ranges include their start and exclude their end. */
export class Series {
  readonly rowCount: number
  private readonly source: PageSource
  private readonly summarised: number
  private readonly positions: number[] = LEVEL_ROWS.map(() => -1)
  private readonly pages: Float64Array[] = LEVEL_ROWS.map(() => NO_PAGE)

  constructor(source: PageSource, rowCount: number) {
    this.source = source
    this.rowCount = rowCount
    this.summarised = summarisedRows(rowCount)
  }

  at(row: number): number {
    return this.page(0, Math.floor(row / BLOCK_ROWS))[row % BLOCK_ROWS] ?? ABSENT
  }

  slice(fromRow: number, toRow: number): Float64Array {
    const values = new Float64Array(Math.max(0, toRow - fromRow)).fill(ABSENT)
    for (let row = fromRow; row < toRow;) {
      const at = row % BLOCK_ROWS
      const count = Math.min(BLOCK_ROWS - at, toRow - row)
      values.set(this.page(0, Math.floor(row / BLOCK_ROWS)).subarray(at, at + count), row - fromRow)
      row += count
    }
    return values
  }

  /** Exact for any range, and reads no block where both ends fall on the edges of summaries. */
  summarise(fromRow: number, toRow: number, summary: Summary = new Summary()): Summary {
    summary.clear()
    const limit = Math.min(toRow, this.summarised)
    for (let row = fromRow; row < toRow;) {
      let level = 0
      while (level < TOP_LEVEL && row % LEVEL_ROWS[level + 1] === 0 && row + LEVEL_ROWS[level + 1] <= limit) level++
      if (level === 0) {
        const block = this.page(0, Math.floor(row / BLOCK_ROWS))
        const at = row % BLOCK_ROWS
        const count = Math.min(LEVEL_ROWS[1] - (row % LEVEL_ROWS[1]), toRow - row)
        summary.addValues(block, at, Math.min(at + count, block.length))
        row += count
      } else {
        const page = this.summaryPage(level, row)
        if (page !== NO_PAGE) summary.addSummary(page, summaryOffset(level, row))
        row += LEVEL_ROWS[level]
      }
    }
    return summary
  }

  /**
   * For a series that never decreases: the first row with at least `value`, or `rowCount` where there is none.
   * With a `tolerance`, the answer may be an earlier row within it, chosen so that fewer blocks are read.
   */
  rowAt(value: number, tolerance = 0): number {
    return this.search((candidate) => candidate < value, value - tolerance)
  }

  /** For a series that never decreases: the first row with more than `value`, or `rowCount` where there is none. */
  rowAfter(value: number): number {
    return this.search((candidate) => candidate <= value, Infinity)
  }

  private search(isBefore: (value: number) => boolean, nearEnough: number): number {
    let low = 0
    let high = this.rowCount
    for (let level = TOP_LEVEL; level > 0; level--) {
      const rows = LEVEL_ROWS[level]
      for (; low + rows <= this.summarised; low += rows) {
        const page = this.summaryPage(level, low)
        const at = summaryOffset(level, low)
        if (page === NO_PAGE || isBefore(page[at + LAST])) continue
        if (page[at + FIRST] >= nearEnough) return low
        high = low + rows
        break
      }
    }
    while (low < high) {
      const middle = Math.floor((low + high) / 2)
      if (isBefore(this.at(middle))) low = middle + 1
      else high = middle
    }
    return low
  }

  private summaryPage(level: number, row: number): Float64Array {
    return this.page(level, Math.floor(row / (LEVEL_ROWS[level] * SUMMARIES_PER_PAGE)))
  }

  private page(level: number, position: number): Float64Array {
    if (this.positions[level] !== position) {
      this.pages[level] = this.source(level, position) ?? NO_PAGE
      this.positions[level] = position
    }
    return this.pages[level]
  }
}

function summaryOffset(level: number, row: number): number {
  return ((row / LEVEL_ROWS[level]) % SUMMARIES_PER_PAGE) * SUMMARY_LENGTH
}
