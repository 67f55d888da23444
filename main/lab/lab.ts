import { EventEmitter } from 'node:events'
import { existsSync, realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads'
import type { Problem } from '../../core/errors'
import type { Writes } from '../../db/writes'
import { Caller, startWorker, type Remote } from '../jobs/threads'
import type { Reads } from './reads'
import type { WriterSetup } from './writer.worker'

/** `write` creates a missing lab, and fails where it cannot be written. `write-if-possible` then reads instead. */
export type LabAccess = 'read' | 'write' | 'write-if-possible'

/** An open lab file. All of its disk work happens in two workers, so the calling thread never waits on it. */
export class Lab extends EventEmitter<{ changed: [subject: string] }> {
  readonly path: string
  readonly read: Remote<Reads>
  readonly write: Remote<Writes>
  /** Like `write`, but served before everything else. For the recorder alone. */
  readonly writeFirst: Remote<Writes>
  /** Why nothing can be written, or null where it can. */
  refusal: Problem | null = null
  /** What would be cut short by closing, such as "a recording". Whoever adds an entry removes it. */
  readonly activities = new Set<{ description: string }>()
  /** Each runs as the lab closes, while it can still be written. */
  readonly beforeClosing = new Set<() => Promise<void>>()
  private readonly workers: Worker[]
  private readonly reader: Caller
  private readonly writer: Caller

  private constructor(path: string) {
    super()
    this.path = path
    const recorder = new MessageChannel()
    const changes = new MessageChannel()
    const workerData: WriterSetup = { path, recorderPort: recorder.port2, changePort: changes.port2 }
    this.workers = [
      startWorker('writer', { workerData, transferList: [recorder.port2, changes.port2] }),
      startWorker('reader', { workerData: path }),
    ]
    this.writer = new Caller(this.workers[0])
    this.reader = new Caller(this.workers[1])
    this.read = this.reader.call as Remote<Reads>
    this.write = this.writer.call as Remote<Writes>
    this.writeFirst = new Caller(recorder.port1).call as Remote<Writes>
    changes.port1.on('message', (subject: string) => this.emit('changed', subject))
  }

  static async open(path: string, access: LabAccess): Promise<Lab> {
    const lab = new Lab(canonicalPath(path))
    try {
      lab.refusal = await lab.writer.call('open', access)
      return lab
    } catch (error) {
      await lab.close()
      throw error
    }
  }

  /** A channel on which a job sends its writes, without passing through this thread. */
  async openWritePort(): Promise<MessagePort> {
    const { port1, port2 } = new MessageChannel()
    await this.writer.call('connect', port2, [port2])
    return port1
  }

  /** The writer closes last, so that it can fold the WAL into the file. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.beforeClosing].map((finish) => finish()))
    for (const caller of [this.reader, this.writer]) await caller.call('close').catch(() => undefined)
    await Promise.all(this.workers.map((worker) => worker.terminate()))
  }
}

/** One spelling per file, so that two links to a lab share its lock. */
export function canonicalPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path)
}

export async function withLab<Value>(
  path: string,
  access: LabAccess,
  work: (lab: Lab) => Promise<Value>,
): Promise<Value> {
  const lab = await Lab.open(path, access)
  try {
    return await work(lab)
  } finally {
    await lab.close()
  }
}
