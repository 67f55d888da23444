import type { Series } from './series'

/** One decoding of some bytes: each row's time, and where its line starts. */
export interface Timing {
  time: Series
  byteOffsets: Series
}

/** Further off than this, a shared line says less about a moment than the host's time does, which both follow. */
const MAX_SEARCH_ROWS = 1000

interface Anchor {
  oldS: number
  newS: number
}

/** The nearest line, from `fromRow` on in one direction, that is a row in both. */
function sharedLine(before: Timing, after: Timing, fromRow: number, step: 1 | -1): Anchor | undefined {
  for (let count = 0, row = fromRow; count < MAX_SEARCH_ROWS && row >= 0 && row < before.time.rowCount; count++) {
    const byteOffset = before.byteOffsets.at(row)
    const newRow = after.byteOffsets.rowAt(byteOffset)
    const isShared = newRow < after.time.rowCount && after.byteOffsets.at(newRow) === byteOffset
    if (isShared) return { oldS: before.time.at(row), newS: after.time.at(newRow) }
    row += step
  }
  return undefined
}

/** The moment `timeS`, which lies between `nextRow` and the row before it, keeps its place between the same lines. */
function retime(before: Timing, after: Timing, timeS: number, nextRow: number): number {
  const earlier = sharedLine(before, after, nextRow - 1, -1)
  const later = sharedLine(before, after, nextRow, 1)
  if (later?.oldS === timeS) return later.newS
  if (earlier?.oldS === timeS) return earlier.newS
  if (!earlier || !later) {
    const only = earlier ?? later
    return only ? Math.max(0, timeS + (only.newS - only.oldS)) : timeS
  }
  const fraction = (timeS - earlier.oldS) / (later.oldS - earlier.oldS)
  return timeS + (earlier.newS - earlier.oldS) * (1 - fraction) + (later.newS - later.oldS) * fraction
}

/** The same stretch of the received bytes, in the times of another decoding of them. */
export function retimeSpan(before: Timing, after: Timing, startS: number, endS: number): [number, number] {
  const newStartS = retime(before, after, startS, before.time.rowAt(startS))
  return [newStartS, Math.max(newStartS, retime(before, after, endS, before.time.rowAfter(endS)))]
}
