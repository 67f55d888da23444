import { type Concept, usedRecipe } from '../../../core/concepts/concept'
import { type ClassRun, classRuns } from '../../../core/concepts/detection/events'
import { channelMismatch } from '../../../core/concepts/instances/inputs'
import type { Proposal, Proposals } from '../../../core/concepts/lanes/lane'
import { proposalsAmong } from '../../../core/concepts/lanes/proposer'
import { laneState, plottedSensors, UNKNOWN } from '../../../core/concepts/lanes/runner'
import { INVALID } from '../../../core/signals/channel'
import { Summary } from '../../../core/signals/pages'
import { counted } from '../../../core/wording'
import type { Database } from '../../../db/connection'
import { listExamples } from '../../../db/labels'
import { listSessions } from '../../../db/sessions'
import { openStream } from '../../../db/streams'
import type { JobContext } from '../../jobs/job'
import { type LaneRows, laneRows } from './lane-buffer'

/** Every row is judged, but a longer lane is kept as the extremes of runs of rows. */
const MAX_LANE_ROWS = 100_000
const MAX_PROPOSALS = 1000

type LanePlan = { concept: Concept; sessionId: string }

/** Two values for each run of `stride`: its least and its greatest, in the order that its ends suggest. */
function extremes(values: Float64Array, stride: number): Float64Array {
  const kept = new Float64Array(2 * Math.ceil(values.length / stride)).fill(INVALID)
  const summary = new Summary()
  for (let row = 0, at = 0; row < values.length; row += stride, at += 2) {
    summary.clear().addValues(values, row, Math.min(values.length, row + stride))
    const { first, last, min, max } = summary
    if (!Number.isNaN(first)) kept.set(first <= last ? [min, max] : [max, min], at)
  }
  return kept
}

/** The greatest known state from each time up to the next, so that thinning hides no event. */
function statesAt(concept: Concept, runs: ClassRun[], timesS: Float64Array): Float64Array {
  let at = 0
  return timesS.map((timeS, row) => {
    while (runs[at + 1]?.startS <= timeS) at++
    let state = laneState(concept, runs[at].classIndex)
    for (let next = at + 1; runs[next]?.endS < timesS[row + 1]; next++) {
      const other = laneState(concept, runs[next].classIndex)
      if (other !== UNKNOWN && (state === UNKNOWN || other > state)) state = other
    }
    return state
  })
}

/** A concept over a whole stored session, with hindsight: its events lie on the motions that they are about. */
export function storedLane(
  db: Database,
  { concept, sessionId }: LanePlan,
  progress?: JobContext['progress'],
): LaneRows[] {
  const stream = openStream(db, sessionId)
  const { rowCount } = stream.signals.time
  const stride = concept.recipe.hopS || rowCount <= MAX_LANE_ROWS ? 1 : Math.ceil((2 * rowCount) / MAX_LANE_ROWS)
  const kept = (column: Float64Array): number[] => [...(stride === 1 ? column : extremes(column, stride))]
  const plotted = plottedSensors(concept)
  const rows: { timeS: number; values: number[] }[] = []
  const runs = classRuns(concept, stream, ({ timesS, sensors }, row) => {
    const columns = plotted.map((place) => kept(sensors[place]))
    kept(timesS).forEach((timeS, at) => rows.push({ timeS, values: columns.map((column) => column[at]) }))
    progress?.(row / rowCount)
  })
  // Each run needs a row at its own start, and the lane one at its end. They repeat the nearest values.
  const edgesS = [
    ...(runs.length <= MAX_LANE_ROWS / 10 ? runs : runs.slice(0, 1)).map(({ startS }) => startS),
    ...runs.slice(-1).map(({ endS }) => endS),
  ]
  let next = 0
  const edges = edgesS.map((timeS) => {
    while (next + 1 < rows.length && rows[next + 1].timeS - timeS <= timeS - rows[next].timeS) next++
    return { timeS, values: rows.at(next)?.values ?? [] }
  })
  const all = [...rows, ...edges].sort((one, other) => one.timeS - other.timeS)
  const timesS = Float64Array.from(all, ({ timeS }) => timeS)
  const sensors = plotted.map((_, place) => Float64Array.from(all, ({ values }) => values[place]))
  return [laneRows({ timesS, states: statesAt(concept, runs, timesS), sensors })]
}

export function laneJob({ db, progress }: JobContext, plan: LanePlan): LaneRows[] {
  return storedLane(db, plan, progress)
}

/** Null `sessionIds` takes every session. */
export function proposeJob(
  { db, progress }: JobContext,
  { concept, sessionIds }: { concept: Concept; sessionIds: string[] | null },
): Proposals {
  const recipe = usedRecipe(concept)
  const labels = listExamples(db, concept)
  const sessions = listSessions(db).filter(
    ({ id, status }) => status !== 'recording' && (sessionIds?.includes(id) ?? true),
  )
  const totalRows = sessions.reduce((sum, { rowCount }) => sum + rowCount, 0)
  const proposals: Proposal[] = []
  const mismatches: string[] = []
  let [doneRows, foundCount] = [0, 0]
  const keepLeastConfident = (): void =>
    void proposals.sort((one, other) => one.confidence - other.confidence).splice(MAX_PROPOSALS)

  for (const { id: sessionId, name, channels, rowCount } of sessions) {
    const mismatch = channelMismatch(recipe, channels, `The session "${name}"`, 'convertible')
    if (mismatch) {
      mismatches.push(mismatch.message)
      continue
    }
    const labelled = labels.filter((label) => label.sessionId === sessionId)
    const runs = classRuns(concept, openStream(db, sessionId), (_, row) => progress((doneRows + row) / totalRows))
    doneRows += rowCount
    for (const interval of proposalsAmong(concept, runs, labelled)) {
      foundCount++
      if (proposals.push({ ...interval, sessionId }) > 2 * MAX_PROPOSALS) keepLeastConfident()
    }
  }
  keepLeastConfident()
  const notes = mismatches.slice(0, 1)
  if (mismatches.length > 1) notes.unshift(`Left out ${counted(mismatches.length, 'session')} with other channels.`)
  if (foundCount > MAX_PROPOSALS) notes.unshift(`These are the least confident of ${counted(foundCount, 'proposal')}.`)
  return { proposals, notes }
}
