import { parentPort, workerData } from 'node:worker_threads'
import { openForReading } from '../../db/connection'
import { reply, type Request } from '../jobs/threads'
import { operations, type WordsContext } from './operations'

const PROGRESS_INTERVAL_MS = 100

const db = openForReading(workerData as string)
let reportedAtMs = 0

function progress(fraction: number): void {
  if (performance.now() - reportedAtMs < PROGRESS_INTERVAL_MS) return
  reportedAtMs = performance.now()
  parentPort!.postMessage({ fraction })
}

parentPort!.on('message', (request: Request) => {
  const operation = operations[request.name as keyof typeof operations] as (
    context: WordsContext,
    input: unknown,
  ) => unknown
  reportedAtMs = performance.now()
  reply(parentPort!, request, () => operation({ db, progress }, request.input))
})
