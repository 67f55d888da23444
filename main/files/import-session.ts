import { basename, parse } from 'node:path'
import { MAX_NAME_LENGTH } from '../../core/api/contract'
import type { ImportChoices, ImportReport } from '../../core/api/files'
import type { NewLabel } from '../../db/label-writes'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { Lab } from '../lab/lab'

export function sessionNameFor(path: string): string {
  return parse(path).name.normalize().slice(0, MAX_NAME_LENGTH).trim() || 'Imported table'
}

/** Imports a delimited table. The session appears whole, with its labels, or not at all. */
export async function importSession(
  lab: Lab,
  path: string,
  choices: ImportChoices,
  options?: JobOptions,
): Promise<ImportReport> {
  const fileName = basename(path)
  const sessionId = await lab.write('sessions.begin', {
    name: choices.name ?? sessionNameFor(path),
    source: { kind: 'file', detail: fileName },
    startedAt: null,
    status: 'importing',
  })
  try {
    const { startedAt, classSet, runs, notes } = await runJob(lab, 'importTable', { sessionId, path, choices }, options)
    const labels = runs.map((run): NewLabel => ({ ...run, polarity: 'positive', classSet, author: fileName }))
    await lab.write('sessions.finish', { sessionId, labels, startedAt })
    return { session: await lab.read('sessions.get', sessionId), notes }
  } catch (error) {
    // Where even this fails, the next opening of the lab clears the hidden session away.
    await lab.write('sessions.abandon', { sessionId }).catch(() => undefined)
    throw error
  }
}
