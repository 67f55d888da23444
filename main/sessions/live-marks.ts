import {
  byTime,
  endOf,
  type MarkQuery,
  type MarkTally,
  type NextMarkQuery,
  tallyOf,
  type TallyQuery,
} from '../../core/sessions/marks'
import type { SessionEvent } from '../../core/signals/batch'

/** Of each kind, so that a flood of one kind never pushes out a gap. */
const KEPT_MARKS = 500

/** The marks of the live stream. It answers as `db/marks.ts` does for a stored session. */
export class LiveMarks {
  /** In the order of their times. */
  kept: SessionEvent[] = []
  private totals: MarkTally[] = []

  add(events: SessionEvent[]): void {
    const marks = events.filter(({ kind }) => kind !== 'console' && kind !== 'note')
    if (marks.length === 0) return
    this.totals = tallyOf([...this.totals, ...marks])
    const byKind = Map.groupBy([...this.kept, ...marks], ({ kind }) => kind)
    this.kept = [...byKind.values()].flatMap((alike) => alike.slice(-KEPT_MARKS)).sort(byTime)
  }

  /** With every gap, since a line runs on to the next row beyond the view. */
  ofView({ fromS, toS }: MarkQuery): SessionEvent[] {
    return this.kept.filter(({ kind, timeS }) => kind === 'gap' || (fromS <= timeS && timeS <= toS))
  }

  tally({ range }: TallyQuery): MarkTally[] {
    return range
      ? tallyOf(this.kept.filter((mark) => endOf(mark) >= range.fromS && mark.timeS <= range.toS))
      : this.totals
  }

  nextS({ afterS }: NextMarkQuery): number | null {
    return this.kept.find(({ timeS }) => timeS > (afterS ?? -Infinity))?.timeS ?? null
  }
}
