import type { EventKind, SessionEvent } from '../signals/batch'

/** Of each kind. Further ones are reported as one event with their count, and stay in the raw bytes. */
export const MAX_EVENTS_PER_S = 100

const MAX_TEXT_LENGTH = 1000

interface Window {
  startS: number
  shown: number
  surplus: number
}

/** A decoder's events until they are drained. */
export class EventLog {
  /** The host time of the read being decoded, which new events take. */
  nowS = 0
  readonly counts: Record<EventKind, number> = { console: 0, rejected: 0, dropped: 0, gap: 0, reboot: 0, note: 0 }
  private readonly windows = new Map<EventKind, Window>()
  private events: SessionEvent[] = []

  add(kind: EventKind, text: string, count = 1, timeS = this.nowS): void {
    this.counts[kind] += count
    this.closeWindows(this.nowS)
    const window = this.windows.get(kind) ?? { startS: this.nowS, shown: 0, surplus: 0 }
    this.windows.set(kind, window)
    if (window.shown++ >= MAX_EVENTS_PER_S) window.surplus += count
    else this.events.push({ kind, timeS, count, text: shorten(text) })
  }

  /** Every gap is listed, since decoding again needs them all. */
  addGap(timeS: number, durationS: number, text: string): void {
    this.counts.gap++
    this.events.push({ kind: 'gap', timeS, durationS, text, count: 1 })
  }

  drain(nowS: number): SessionEvent[] {
    this.closeWindows(nowS)
    const { events } = this
    this.events = []
    return events
  }

  private closeWindows(nowS: number): void {
    for (const [kind, { startS, surplus }] of this.windows) {
      if (nowS < startS + 1) continue
      this.windows.delete(kind)
      if (surplus === 0) continue
      this.events.push({
        kind,
        timeS: this.nowS,
        count: surplus,
        text: `${surplus} more in the same second are not listed`,
      })
    }
  }
}

function shorten(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text
}
