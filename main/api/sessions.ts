import type { sessionCalls } from '../../core/api/sessions'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { ApiContext, Handlers } from './context'

/** Other edits, and a cancel, get their turn between writes. */
const SESSIONS_PER_ERASE = 20

export function sessionHandlers(context: ApiContext): Handlers<typeof sessionCalls> {
  const latest = new Map<string, AbortController>()

  /** The quick answer or else the job's, which the next question under the same title cancels. */
  async function measure<Value>(
    title: string,
    quick: Promise<Value | null>,
    job: (options: JobOptions) => Promise<Value>,
  ): Promise<Value> {
    const own = new AbortController()
    latest.get(title)?.abort()
    latest.set(title, own)
    const run = ({ signal, onProgress }: JobOptions): Promise<Value> =>
      job({ signal: AbortSignal.any([own.signal, signal!]), onProgress })
    return (await quick) ?? context.jobs.track(title, run)
  }

  return {
    'sessions.list': () => context.lab.read('sessions.list'),
    'sessions.update': (update) => context.lab.write('sessions.update', update),
    'sessions.updateChannel': (update) => context.lab.write('sessions.updateChannel', update),
    'sessions.delete': (session) => context.lab.write('sessions.delete', session),
    'sessions.labelCounts': () => context.lab.read('sessions.labelCounts'),
    'sessions.trash': () => context.lab.read('sessions.trash'),
    'sessions.restore': (session) => context.lab.write('sessions.restore', session),
    'sessions.emptyTrash': ({ ids }) =>
      context.jobs.track('Emptying the trash', async ({ signal, onProgress }) => {
        const { lab } = context
        for (let done = 0; done < ids.length && !signal?.aborted; done += SESSIONS_PER_ERASE) {
          onProgress?.(done / ids.length)
          await lab.write('sessions.erase', { ids: ids.slice(done, done + SESSIONS_PER_ERASE) })
        }
      }),
    'sessions.statistics': (query) =>
      measure('Computing statistics', context.lab.read('sessions.statistics', query), (options) =>
        runJob(context.lab, 'statistics', query, options),
      ),
    'sessions.xy': (query) =>
      measure('Plotting XY', context.lab.read('sessions.xy', query), (options) =>
        runJob(context.lab, 'xy', query, options),
      ),
    'sessions.events': (query) => context.lab.read('sessions.events', query),
  }
}
