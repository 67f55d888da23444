import type { Problem } from '../errors'

export interface LabInfo {
  name: string
  path: string
  /** It is the tour's lab or the example, and not one of the person's own. */
  isPractice: boolean
  /** Why nothing can be changed, or null where it can. */
  readOnlyReason: string | null
  /** Why the lab asked for at the start is not the one that is open. */
  startProblem: Problem | null
  /** A lab that was found damaged, for which Rescue is offered. */
  damagedPath: string | null
  recent: Pick<LabInfo, 'name' | 'path' | 'isPractice'>[]
}

/** What Undo and Redo would do, in words, or null where there is nothing to do. */
export interface History {
  undo: string | null
  redo: string | null
}
