import { ABSENT } from './channel'
import { BLOCK_ROWS, LEVEL_ROWS, pageLength, SUMMARIES_PER_PAGE, Summary, SUMMARY_LENGTH, TOP_LEVEL } from './pages'
import type { PageSource } from './series'

/** Receives a page, replacing any earlier state of it. `values` is only valid during the call. */
export type PageSink = (level: number, position: number, values: Float64Array, isFinal: boolean) => void

interface OpenPage {
  values: Float64Array
  position: number
  length: number
  isDirty: boolean
}

/** Cuts one series into blocks and builds its summaries. Rows before `startRow` are absent. */
export class SeriesWriter {
  private readonly sink: PageSink
  private readonly pages: OpenPage[]
  private readonly summary = new Summary()
  private rowCount: number

  constructor(sink: PageSink, startRow = 0) {
    this.sink = sink
    this.rowCount = startRow
    this.pages = LEVEL_ROWS.map((rows, level) => ({
      values: new Float64Array(pageLength(level)).fill(ABSENT),
      position: Math.floor(startRow / (level === 0 ? BLOCK_ROWS : rows * SUMMARIES_PER_PAGE)),
      length: 0,
      isDirty: false,
    }))
  }

  /** Takes up the open pages of a series that has rows before `startRow` after all. Call it before any `append`. */
  resume(source: PageSource): void {
    this.pages.forEach((page, level) => {
      const stored = source(level, page.position) ?? []
      page.values.set(stored)
      page.length = stored.length
    })
  }

  append(values: Float64Array): void {
    const block = this.pages[0]
    for (let taken = 0; taken < values.length;) {
      const at = this.rowCount % BLOCK_ROWS
      const count = Math.min(BLOCK_ROWS - at, values.length - taken)
      block.values.set(values.subarray(taken, taken + count), at)
      block.length = at + count
      block.isDirty = true
      taken += count
      this.rowCount += count
      if (block.length === BLOCK_ROWS) this.sealBlock()
    }
  }

  /** Hands over the pages that are not full yet. With `isFinal`, nothing more will be appended. */
  flush(isFinal: boolean): void {
    this.pages.forEach((page, level) => {
      if (page.length > 0 && (page.isDirty || isFinal)) {
        this.sink(level, page.position, page.values.subarray(0, page.length), isFinal)
      }
      page.isDirty = false
    })
  }

  private sealBlock(): void {
    const rows = LEVEL_ROWS[1]
    for (let from = 0; from < BLOCK_ROWS; from += rows) {
      this.summary.clear().addValues(this.pages[0].values, from, from + rows)
      this.putSummary(1, (this.rowCount - BLOCK_ROWS + from) / rows)
    }
    this.turnPage(0)
  }

  private putSummary(level: number, index: number): void {
    const page = this.pages[level]
    const at = (index % SUMMARIES_PER_PAGE) * SUMMARY_LENGTH
    this.summary.writeTo(page.values, at)
    page.length = at + SUMMARY_LENGTH
    page.isDirty = true

    const siblings = level < TOP_LEVEL ? LEVEL_ROWS[level + 1] / LEVEL_ROWS[level] : Infinity
    if ((index + 1) % siblings === 0) {
      this.summary.clear()
      for (let back = siblings - 1; back >= 0; back--) this.summary.addSummary(page.values, at - back * SUMMARY_LENGTH)
      this.putSummary(level + 1, (index + 1) / siblings - 1)
    }
    if (page.length === page.values.length) this.turnPage(level)
  }

  private turnPage(level: number): void {
    const page = this.pages[level]
    this.sink(level, page.position, page.values, true)
    page.values.fill(ABSENT)
    page.position++
    page.length = 0
    page.isDirty = false
  }
}
