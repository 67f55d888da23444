import type { Concept } from '../../core/acorn/concept'
import { DEFAULT_CHOICES } from '../../core/acorn/recipe'
import { DEFAULT_SETTINGS } from '../../core/acorn/settings'
import type { LearnPlan } from '../../core/api/concepts'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { Lab } from '../lab/lab'

/**
 * Learns a label name in a worker, and stores the concept as one edit that can be undone. A lab with a `refusal` is
 * only read. `conceptText` in core/acorn/rule prints the result.
 */
export async function learnLabel(
  lab: Lab,
  { name, settings = DEFAULT_SETTINGS, choices = DEFAULT_CHOICES }: Partial<LearnPlan> & { name: string },
  options: JobOptions = {},
): Promise<Concept> {
  const learned = await runJob(lab, 'learnLabel', { name, settings, choices }, options)
  if (!lab.refusal) await lab.write('concepts.add', learned)
  return learned.concept
}
