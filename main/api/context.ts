import type { z } from 'zod'
import type { ApiEvents, EventName } from '../../core/api'
import type { Call, OutputOf } from '../../core/api/contract'
import type { Desktop } from '../desktop'
import type { IncomingFiles } from '../files/incoming-files'
import type { JobList } from '../jobs/job-list'
import type { CurrentLab } from '../lab/current-lab'
import type { Lab } from '../lab/lab'
import type { Pilot } from '../robot/driving/pilot'
import type { Robot } from '../robot/robot'
import type { LiveBuffer } from '../sessions/live-buffer'
import type { Replay } from '../sessions/replay'

/** What the handlers of calls share. */
export interface ApiContext {
  /** Read it anew in each call, since the person may open another. */
  readonly lab: Lab
  currentLab: CurrentLab
  /** The per-user folder for settings. */
  dataDir: string
  desktop: Desktop
  incoming: IncomingFiles
  jobs: JobList
  live: LiveBuffer
  replay: Replay
  robot: Robot
  pilot: Pilot
  emit<Name extends EventName>(name: Name, payload: ApiEvents[Name]): void
  /** `cleanUp` runs when the app quits, before the lab closes. */
  onClose(cleanUp: () => unknown): void
}

/** One function for each call of a subject. Its input has been validated. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
  ) => OutputOf<Calls[Name]> | Promise<OutputOf<Calls[Name]>>
}
