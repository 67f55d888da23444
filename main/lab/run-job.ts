import { CANCELLED, OaklingError, unwrap, type Result } from '../../core/errors'
import type { Jobs, JobOptions, JobMessage, JobSetup } from '../jobs/job'
import { startWorker } from '../jobs/threads'
import type { Lab } from './lab'

const CUT_SHORT = new OaklingError(
  'lab-closed',
  'The lab’s file was closed or moved during this task.',
  'Start the task again.',
)

/** Runs a job in a thread of its own. When this settles, the thread has ended and sends no more writes. */
export async function runJob<Name extends keyof Jobs>(
  lab: Lab | null,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
  { signal, onProgress }: JobOptions = {},
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const access = lab ? { writePort: await lab.openWritePort(), path: lab.filePath } : undefined
  const workerData: JobSetup = { name, input, lab: access }
  const worker = startWorker('job', { workerData, transferList: access ? [access.writePort] : [] })
  const ended = new AbortController()
  const activity = { description: 'the work shown in the status bar' }
  lab?.activities.add(activity)
  let isCutShort = false
  const leaveFile = async (): Promise<void> => {
    isCutShort = true
    await worker.terminate()
  }
  lab?.beforeClosing.add(leaveFile)
  try {
    const result = await new Promise<Result<unknown>>((resolve, reject) => {
      const cancel = (): void => reject(new OaklingError(CANCELLED, 'Cancelled.'))
      if (signal?.aborted) cancel()
      signal?.addEventListener('abort', cancel, { signal: ended.signal })
      worker.on('message', (message: JobMessage) => {
        if ('result' in message) resolve(message.result)
        else onProgress?.(message.fraction)
      })
      worker.on('error', reject)
      worker.on('exit', () => reject(isCutShort ? CUT_SHORT : new Error('The work ended without a result.')))
    })
    return unwrap(result) as Awaited<ReturnType<Jobs[Name]>>
  } catch (error) {
    lab?.noteFailure(error)
    throw error
  } finally {
    ended.abort()
    await worker.terminate()
    lab?.activities.delete(activity)
    lab?.beforeClosing.delete(leaveFile)
  }
}
