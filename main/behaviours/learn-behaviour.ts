import type { Behaviour } from '../../core/behaviours/behaviour'
import type { BehaviourPlan } from '../../core/behaviours/plan'
import { OaklingError } from '../../core/errors'
import { counted } from '../../core/wording'
import type { JobOptions } from '../jobs/job'
import type { Lab } from '../lab/lab'
import { runJob } from '../lab/run-job'

/** Learns in a worker, and stores a version as one edit. A lab with a `refusal` is only read, and the id is null. */
export async function learnAndStore(
  lab: Lab,
  plan: BehaviourPlan,
  options: JobOptions = {},
  knownId?: string,
): Promise<{ id: string | null; behaviour: Behaviour }> {
  const { behaviour, sessionIds, correctionCount } = await runJob(lab, 'learnBehaviour', plan, options)
  if (lab.refusal) return { id: null, behaviour }
  const source = `${plan.label === undefined ? '' : `"${plan.label}" in `}${counted(sessionIds.length, 'session')}`
  const change = `Learned from ${source}${correctionCount > 0 ? ` and ${counted(correctionCount, 'correction')}` : ''}`
  // "Every session" would come to include the behaviour's own runs.
  const kept = plan.label === undefined ? { ...plan, sessionIds: plan.sessionIds ?? sessionIds } : plan
  return {
    id: await lab.write('behaviours.add', { id: knownId, verb: 'Learn', behaviour, plan: kept, change }),
    behaviour,
  }
}

/** From the behaviour's corrections, and the same demonstrations or those of `newPlan`. What was typed stays in the earlier versions. */
export async function relearn(lab: Lab, id: string, options: JobOptions = {}, newPlan?: BehaviourPlan): Promise<void> {
  const { behaviour, correctionLabel, ...stored } = await lab.read('behaviours.get', { id })
  const plan = newPlan ?? stored.plan
  if (!plan) {
    const message = `"${behaviour.name}" was not learned from demonstrations in this lab.`
    throw new OaklingError('no-demonstration', message, 'Edit its states by hand, or learn a new behaviour.')
  }
  await learnAndStore(lab, { ...plan, correctionLabel }, options, id)
}
