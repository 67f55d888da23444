import { usedRecipe } from '../../../core/concepts/concept'
import { channelMismatch } from '../../../core/concepts/instances/inputs'
import type { Lane, LaneQuery } from '../../../core/concepts/lanes/lane'
import type { StoredConcept } from '../../../core/concepts/stored-concept'
import { CANCELLED, toProblem } from '../../../core/errors'
import { RecentMap } from '../../../core/recent-map'
import type { Session } from '../../../core/sessions/session'
import type { JobList } from '../../jobs/job-list'
import type { Lab } from '../../lab/lab'
import { runJob } from '../../lab/run-job'
import { LaneBuffer } from './lane-buffer'

/** Up to here the reader answers sooner than a job's thread could start. */
const MAX_QUICK_CELLS = 100_000
const MAX_LANES = 32

/** Lanes of stored sessions. Each is computed once, away from this thread. */
export class StoredLanes {
  /** Null stands for a cancelled lane, which must not start again by itself. */
  private readonly lanes = new RecentMap<string, Promise<LaneBuffer | null>>(MAX_LANES)
  private cancelled: { sessionId: string; key: string }[] = []

  constructor(private readonly jobs: JobList) {}

  async get(lab: Lab, stored: StoredConcept, session: Session, query: LaneQuery): Promise<Lane> {
    if (session.status === 'recording') return { refusal: 'Predictions appear here once the recording has ended.' }
    const mismatch = channelMismatch(usedRecipe(stored.concept), session.channels, 'This session', 'convertible')
    if (mismatch) return { refusal: mismatch.message }
    for (const { sessionId, key } of this.cancelled) if (sessionId !== session.id) this.lanes.delete(key)
    this.cancelled = this.cancelled.filter(({ sessionId }) => sessionId === session.id)

    const units = session.channels.map(({ unit }) => unit).join()
    const key = `${stored.id} ${session.rowsId} ${session.rowCount} ${session.durationS} ${units}`
    if (!this.lanes.has(key)) this.lanes.set(key, this.compute(lab, stored, session, key))
    const buffer = await this.lanes.get(key)
    return buffer ? { traces: buffer.traces(query) } : { refusal: 'Cancelled. Open the session again to run it.' }
  }

  private async compute(
    lab: Lab,
    { concept }: StoredConcept,
    session: Session,
    key: string,
  ): Promise<LaneBuffer | null> {
    const plan = { concept, sessionId: session.id }
    try {
      const pieces = await (session.rowCount * usedRecipe(concept).inputs.length <= MAX_QUICK_CELLS
        ? lab.read('lanes.compute', plan)
        : this.jobs.track(`Running ${concept.name} over ${session.name}`, (job) => runJob(lab, 'lane', plan, job)))
      const buffer = new LaneBuffer()
      for (const piece of pieces) buffer.append(piece)
      return buffer
    } catch (error) {
      if (toProblem(error).code === CANCELLED) {
        this.cancelled.push({ sessionId: session.id, key })
        return null
      }
      this.lanes.delete(key)
      throw error
    }
  }
}
