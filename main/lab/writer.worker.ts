import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads'
import { OaklingError, toProblem, type Problem } from '../../core/errors'
import { transact, type Database } from '../../db/connection'
import { inspectLab, openForWriting, type WritableLab } from '../../db/lab-file'
import { writes } from '../../db/writes'
import { reply, type Request } from '../jobs/threads'
import type { LabAccess } from './lab'

export interface WriterSetup {
  path: string
  recorderPort: MessagePort
  /** Told the subject of each write. */
  changePort: MessagePort
}

const { path, recorderPort, changePort } = workerData as WriterSetup
let lab: WritableLab | null = null
let refusal: Problem = { code: 'read-only', message: `${path} was opened for reading only.`, remedy: '' }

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

function close(): void {
  lab?.close()
  lab = null
}

function write({ name, input }: Request): unknown {
  if (!lab) throw new OaklingError(refusal.code, refusal.message, refusal.remedy)
  const { db } = lab
  const operation = writes[name as keyof typeof writes] as (db: Database, input: unknown) => unknown
  const value = transact(db, () => operation(db, input))
  changePort.postMessage(name.split('.')[0])
  return value
}

function serve(port: MessagePort, work: (request: Request) => unknown): void {
  port.on('message', (request: Request) => {
    if (port !== recorderPort) serveRecorder()
    reply(port, request, () => work(request))
  })
}

/** The recorder goes first, since its data cannot be had again. */
function serveRecorder(): void {
  const waiting = receiveMessageOnPort(recorderPort)?.message as Request | undefined
  if (waiting) reply(recorderPort, waiting, () => write(waiting))
}

serve(recorderPort, write)
serve(parentPort!, (request) => {
  if (request.name === 'open') return open(request.input as LabAccess)
  if (request.name === 'close') return close()
  if (request.name === 'connect') return serve(request.input as MessagePort, write)
  return write(request)
})
