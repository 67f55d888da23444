import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads'
import { toProblem, type Problem, type Result } from '../../core/errors'
import type { WriteName } from '../../core/lab/changes'
import { DAMAGED, isStorageFailure } from '../../db/connection'
import { reply, type Reply, type Request } from '../jobs/threads'
import { Writer, type Opening, type FileFault } from './writer'

export interface WriterSetup {
  path: string
  dataDir: string
  recorderPort: MessagePort
  /** Carries each `WriterEvent`. */
  eventPort: MessagePort
}

export type WriterEvent = { saved: WriteName } | { failure: Problem; isRecorder: boolean } | { fault: FileFault }

const CHECK_INTERVAL_MS = 500

const { path, dataDir, recorderPort, eventPort } = workerData as WriterSetup
const writer = new Writer(path, dataDir)
const emit = (event: WriterEvent): void => eventPort.postMessage(event)

function write({ name, input }: Request, isRecorder = false): unknown {
  try {
    const value = writer.write(name, input, isRecorder ? undefined : serveRecorder)
    emit({ saved: name as WriteName })
    return value
  } catch (error) {
    const failure = toProblem(error)
    if (failure.code === DAMAGED) emit({ fault: 'damaged' })
    else if (isStorageFailure(failure)) emit({ failure, isRecorder })
    else if (failure.code === 'lab-overwritten') emit({ fault: 'overwritten' })
    throw error
  }
}

function serve(port: MessagePort, work: (request: Request) => unknown): void {
  port.on('message', (request: Request) => {
    serveRecorder()
    reply(port, request, () => work(request))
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
    result = { ok: true, value: write(request, true) }
  } catch (error) {
    result = { ok: false, problem: toProblem(error) }
  }
  recorderPort.postMessage({ id: request.id, result } satisfies Reply)
}

setInterval(() => {
  const fault = writer.checkFile()
  if (fault) emit({ fault })
}, CHECK_INTERVAL_MS)
recorderPort.on('message', answerRecorder)
serve(parentPort!, (request) => {
  if (request.name === 'open') return writer.open(request.input as Opening)
  if (request.name === 'recover') return writer.recover()
  if (request.name === 'handleFault') return writer.handleFault(request.input as FileFault)
  if (request.name === 'close') return writer.close()
  if (request.name === 'connect') return serve(request.input as MessagePort, write)
  return write(request)
})
