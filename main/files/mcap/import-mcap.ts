import { basename, parse } from 'node:path'
import { MAX_NAME_LENGTH } from '../../../core/api/contract'
import type { Session } from '../../../core/api/sessions'
import { quote, type TableNote } from '../../../core/tables/notes'
import type { JobOptions } from '../../jobs/job'
import { runJob } from '../../jobs/run-job'
import type { Lab } from '../../lab/lab'
import type { ImportedMcap } from './mcap-jobs'
import type { McapTopic } from './topics'

export type { McapTopic }

/** Every topic of the file, with its count and why it would be skipped. */
export function offerMcap(path: string, options?: JobOptions): Promise<McapTopic[]> {
  return runJob(null, 'offerMcap', { path }, options)
}

/**
 * Imports the chosen topics, or all that can be read, as a session that appears whole or not at all. Several sessions
 * that Oakling exported into one file come back as several; the report is of the first, and its notes name the others.
 */
export async function importMcap(
  lab: Lab,
  path: string,
  { name, topics: wanted }: { name?: string; topics?: string[] },
  options?: JobOptions,
): Promise<{ session: Session; notes: TableNote[] }> {
  const { topics, sessions } = await runJob(null, 'planMcap', { path, wanted }, { signal: options?.signal })
  const notes = topics
    .filter(({ topic, count, skipped }) => skipped && (wanted?.includes(topic) ?? count > 0))
    .map(({ topic, count, skipped }) => ({ text: `Skipped ${quote(topic)}, as ${skipped}.`, count, lossy: count > 0 }))
  const ids: string[] = []
  try {
    const filled: ImportedMcap[] = []
    for (const [at, planned] of sessions.entries()) {
      const title = (sessions.length === 1 ? name : undefined) ?? planned.ownName ?? parse(path).name
      const sessionId = await lab.write('sessions.begin', {
        name: title.normalize().slice(0, MAX_NAME_LENGTH).trim() || 'Imported MCAP',
        source: { kind: 'file', detail: basename(path) },
        startedAt: null,
        status: 'importing',
      })
      ids.push(sessionId)
      const onProgress = (fraction: number): void => options?.onProgress?.((at + fraction) / sessions.length)
      filled.push(await runJob(lab, 'importMcap', { ...planned, sessionId, path }, { ...options, onProgress }))
    }
    for (const [at, { labels, startedAt, notes: more }] of filled.entries()) {
      await lab.write('sessions.finish', { sessionId: ids[at], labels, startedAt })
      notes.push(...more)
    }
  } catch (error) {
    // Where even this fails, the next opening of the lab clears the hidden sessions away.
    for (const sessionId of ids) await lab.write('sessions.abandon', { sessionId }).catch(() => undefined)
    throw error
  }
  const [session, ...others] = await Promise.all(ids.map((id) => lab.read('sessions.get', id)))
  for (const other of others) notes.push({ text: `Also imported ${quote(other.name)}.`, count: 1, lossy: false })
  return { session, notes }
}
