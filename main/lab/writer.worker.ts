import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads'
import { OaklingError, toProblem, type Problem, type Result } from '../../core/errors'
import { isStorageFailure, transact, type Database } from '../../db/connection'
import { givingWayTo } from '../../db/give-way'
import { inspectLab, openForWriting, type WritableLab } from '../../db/lab-file'
import { trimWal } from '../../db/wal'
import { writes } from '../../db/writes'
import { reply, type Reply, type Request } from '../jobs/threads'
import type { LabAccess } from './lab'

export interface WriterSetup {
  path: string
  recorderPort: MessagePort
  /** Told the `WriteOutcome` of each write. */
  changePort: MessagePort
}

export type WriteOutcome = { saved: string } | { failure: Problem }

const TRIM_INTERVAL_MS = 500

const { path, recorderPort, changePort } = workerData as WriterSetup
let lab: WritableLab | null = null
let refusal: Problem = { code: 'opened-to-read', message: `${path} was opened for reading only.`, remedy: '' }

/** Returns why the lab cannot be written, or null where it can. */
function open(access: LabAccess): Problem | null {
  const condition = inspectLab(path)
  if (condition === 'empty' && access === 'read') {
    throw new OaklingError('no-lab', `There is no lab at ${path}.`, 'Check the path, or record or import to make one.')
  }
  if (access === 'read' && condition === 'ready') return refusal
  try {
    lab = openForWriting(path)
  } catch (error) {
    if (access === 'write' || condition === 'empty') throw error
    return (refusal = toProblem(error))
  }
  // A reader holds the lock only to recover, so that it never keeps a recording from starting.
  if (access === 'read') close()
  return lab ? null : refusal
}

/** Ends the sessions of another process, if it has died. */
function recover(): void {
  if (inspectLab(path) === 'untidy') openForWriting(path).close()
}

function close(): void {
  lab?.close()
  lab = null
}

function write({ name, input }: Request): unknown {
  if (!lab) throw new OaklingError(refusal.code, refusal.message, refusal.remedy)
  const { db } = lab
  const operation = writes[name as keyof typeof writes] as (db: Database, input: unknown) => unknown
  try {
    const value = transact(db, () => operation(db, input))
    changePort.postMessage({ saved: name } satisfies WriteOutcome)
    return value
  } catch (error) {
    const failure = toProblem(error)
    if (isStorageFailure(failure)) changePort.postMessage({ failure } satisfies WriteOutcome)
    throw error
  }
}

function serve(port: MessagePort, work: (request: Request) => unknown): void {
  port.on('message', (request: Request) => {
    serveRecorder()
    reply(port, request, () => givingWayTo(serveRecorder, () => work(request)))
  })
}

/** The recorder goes first, since its data cannot be had again. */
function serveRecorder(): void {
  const waiting = receiveMessageOnPort(recorderPort)?.message as Request | undefined
  if (waiting) answerRecorder(waiting)
}

/** Answers at once, even from within a long write, since the recorder's next commit waits for the answer. */
function answerRecorder(request: Request): void {
  let result: Result<unknown>
  try {
    result = { ok: true, value: write(request) }
  } catch (error) {
    result = { ok: false, problem: toProblem(error) }
  }
  recorderPort.postMessage({ id: request.id, result } satisfies Reply)
}

setInterval(() => lab && trimWal(lab.db), TRIM_INTERVAL_MS)
recorderPort.on('message', answerRecorder)
serve(parentPort!, (request) => {
  if (request.name === 'open') return open(request.input as LabAccess)
  if (request.name === 'recover') return recover()
  if (request.name === 'close') return close()
  if (request.name === 'connect') return serve(request.input as MessagePort, write)
  return write(request)
})
