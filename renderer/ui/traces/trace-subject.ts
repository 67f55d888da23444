import type { Overlay } from '../../../core/robot/driving'
import type { TraceQuery, Traces } from '../../../core/sessions/traces'
import type { Channel } from '../../../core/signals/channel'
import type { Envelope } from '../../../core/signals/downsample'
import type { TimeRange } from './time-range'
import type { LineDrawing } from './trace-chart'

export interface PaneRows {
  traces: Traces
  envelope: Envelope
  words?: string[]
}

/** Something computed from channels that is plotted like one. */
export interface DerivedTrace {
  title: string
  unit: string
  /** A formula to compute row by row, or a function that brings rows from reactive state. */
  query: TraceQuery['derived'][number] | (() => PaneRows | undefined)
  bands?: LineDrawing['bands']
}

export interface TraceSubject {
  /** Null shows the live stream. */
  sessionId: string | null
  /** All of them, in the session's order. The person chooses which are plotted. */
  channels: Channel[]
  derived?: DerivedTrace[]
  view: TimeRange
  /** All that there is to see. With it, the stack shows an overview strip. */
  extent?: TimeRange
  /** Drawn dashed, in the panes of the channels that it shares. */
  overlay?: Overlay
}
