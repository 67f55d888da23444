import { type Concept, usedRecipe } from '../../../core/concepts/concept'
import { type Stream, streamWith } from '../../../core/concepts/instances/cells'
import { channelMismatch } from '../../../core/concepts/instances/inputs'
import type { Lane, LaneQuery } from '../../../core/concepts/lanes/lane'
import { ConceptRunner, statesByName, UNKNOWN } from '../../../core/concepts/lanes/runner'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { RecentMap } from '../../../core/recent-map'
import type { LiveBuffer } from '../../sessions/live-buffer'
import { LaneBuffer, laneRows } from './lane-buffer'

/** A lane that nobody asked about for longer skips ahead, since the main thread must stay free for the port. */
const MAX_CATCH_UP_ROWS = 5000
const MAX_LANES = 32

type Running = Pick<StoredConcept, 'id' | 'concept'>

interface LiveLane {
  epoch: number
  runner: ConceptRunner
  buffer: LaneBuffer
  nextRow: number
  state: number
}

const lanesOfStreams = new WeakMap<LiveBuffer, RecentMap<string, LiveLane>>()

export function streamOf(live: LiveBuffer): Stream {
  return streamWith(live.signals(), live.marks.kept)
}

function earliestRow({ signals: { time, firstRow } }: Stream, { recipe }: Concept): number {
  const row = time.rowCount - MAX_CATCH_UP_ROWS
  return row <= firstRow ? firstRow : Math.max(firstRow, time.rowAt(time.at(row) - (recipe.windowS ?? 0)))
}

/** Runs a concept over the rows that have arrived since it was last asked, or says why it cannot. */
function catchUp(live: LiveBuffer, { id, concept }: Running): LiveLane | string {
  const stream = streamOf(live)
  const { channels, time } = stream.signals
  const mismatch = channelMismatch(usedRecipe(concept), channels, 'The live stream', 'convertible')
  if (mismatch) return mismatch.message
  const lanes = lanesOfStreams.get(live) ?? new RecentMap<string, LiveLane>(MAX_LANES)
  lanesOfStreams.set(live, lanes)
  const { epoch } = live.state()
  const nextRow = earliestRow(stream, concept)
  let lane = lanes.get(id)
  if (lane?.epoch !== epoch || lane.nextRow < nextRow) {
    lane = { epoch, runner: new ConceptRunner(concept), buffer: new LaneBuffer(), nextRow, state: UNKNOWN }
    lanes.set(id, lane)
  }
  if (lane.nextRow < time.rowCount) {
    const verdicts = lane.runner.advance(stream, lane.nextRow, time.rowCount)
    lane.buffer.append(laneRows(verdicts))
    lane.state = verdicts.states[verdicts.states.length - 1]
    lane.nextRow = time.rowCount
  }
  return lane
}

export function liveLane(live: LiveBuffer, running: Running, query: LaneQuery): Lane {
  const lane = catchUp(live, running)
  return typeof lane === 'string' ? { refusal: lane } : { traces: lane.buffer.traces(query) }
}

/**
 * By name, whether each concept, and each class of a set, holds at the newest live row, or null where that is unknown.
 * A name's own concept prevails over its set's.
 */
export function conceptsHoldingNow(live: LiveBuffer, concepts: Running[]): Map<string, boolean | null> {
  const isOwn = ({ concept }: Running): number => Number(concept.otherwise !== null)
  return new Map(
    concepts
      .toSorted((one, other) => isOwn(one) - isOwn(other))
      .flatMap((running) => {
        const lane = catchUp(live, running)
        const now = typeof lane === 'string' ? UNKNOWN : lane.state
        return [...statesByName(running.concept)].map(
          ([name, state]) => [name, now === UNKNOWN ? null : now === state] as const,
        )
      }),
  )
}
