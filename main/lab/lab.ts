import { EventEmitter } from 'node:events'
import { existsSync, realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads'
import type { Session } from '../../core/api/sessions'
import type { Problem } from '../../core/errors'
import type { Writes } from '../../db/writes'
import { Caller, startWorker, type Remote } from '../jobs/threads'
import type { Reads } from './reads'
import type { WriteOutcome, WriterSetup } from './writer.worker'

/** `write` creates a missing lab, and fails where it cannot be written. `write-if-possible` then reads instead. */
export type LabAccess = 'read' | 'write' | 'write-if-possible'

const WATCH_INTERVAL_MS = 500
const SESSION_READS = new Set(['sessions.find', 'sessions.get', 'sessions.list'])

/** An open lab file. All of its disk work happens in two workers, so the calling thread never waits on it. */
export class Lab extends EventEmitter<{ changed: [subject: string] }> {
  readonly path: string
  readonly read: Remote<Reads>
  readonly write: Remote<Writes>
  /** Like `write`, but served before everything else. For the recorder alone. */
  readonly writeFirst: Remote<Writes>
  /** Why nothing can be written, or null where it can. */
  refusal: Problem | null = null
  /** Why the latest change is not on the disk. Announced as the subject `saving`. */
  saveProblem: Problem | null = null
  /** What would be cut short by closing, such as "a recording". Whoever adds an entry removes it. */
  readonly activities = new Set<{ description: string }>()
  /** Each runs as the lab closes, while it can still be written. */
  readonly beforeClosing = new Set<() => Promise<void>>()
  /** Recordings that have ended, where the disk has not let us say so. */
  private readonly unmarkedIds = new Set<string>()
  private isClosed = false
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
    this.read = this.readTruthfully.bind(this) as Remote<Reads>
    this.write = this.writer.call as Remote<Writes>
    this.writeFirst = new Caller(recorder.port1).call as Remote<Writes>
    changes.port1.on('message', (outcome: WriteOutcome) => this.noteOutcome(outcome))
  }

  static async open(path: string, access: LabAccess): Promise<Lab> {
    const lab = new Lab(canonicalPath(path))
    try {
      lab.refusal = (await lab.writer.call('open', access)) as Problem | null
      if (lab.refusal && lab.refusal.code !== 'lab-in-use' && lab.refusal.code !== 'opened-to-read') {
        for (const { id } of await lab.recordings()) lab.unmarkedIds.add(id)
      }
      if (lab.refusal && access === 'write-if-possible') void lab.follow()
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

  /** Marks a recording as interrupted. On a full disk it shows as such at once, and is marked when there is room. */
  async interrupt(sessionId: string): Promise<void> {
    try {
      await this.writeFirst('sessions.abandon', { sessionId })
    } catch {
      if (!this.unmarkedIds.has(sessionId)) {
        this.unmarkedIds.add(sessionId)
        this.emit('changed', 'sessions')
      }
      if (!this.isClosed) setTimeout(() => void this.interrupt(sessionId), WATCH_INTERVAL_MS).unref()
    }
  }

  setSaveProblem(problem: Problem | null): void {
    if (problem?.code === this.saveProblem?.code) return
    this.saveProblem = problem
    this.emit('changed', 'saving')
  }

  /** The writer closes last, so that it can fold the WAL into the file. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.beforeClosing].map((finish) => finish()))
    this.isClosed = true
    for (const caller of [this.reader, this.writer]) await caller.call('close').catch(() => undefined)
    await Promise.all(this.workers.map((worker) => worker.terminate()))
  }

  private noteOutcome(outcome: WriteOutcome): void {
    if ('failure' in outcome) return this.setSaveProblem(outcome.failure)
    // Cleaning up after a failure is no sign that saving works again.
    if (!outcome.saved.includes('.abandon')) this.setSaveProblem(null)
    this.emit('changed', outcome.saved.split('.')[0])
  }

  private async readTruthfully(name: string, input?: unknown): Promise<unknown> {
    const answer: unknown = await this.reader.call(name, input)
    if (SESSION_READS.has(name)) {
      for (const session of [answer].flat() as Session[]) {
        if (session.status === 'recording' && this.unmarkedIds.has(session.id)) session.status = 'interrupted'
      }
    }
    return answer
  }

  private async recordings(): Promise<Session[]> {
    return (await this.read('sessions.list')).filter(({ status }) => status === 'recording')
  }

  /** Announces what another process writes, and ends its recording if it dies. */
  private async follow(): Promise<void> {
    let seenVersion: number | undefined
    while (!this.isClosed) {
      try {
        const version = await this.read('lab.version')
        if (version !== seenVersion) this.emit('changed', 'history')
        else if ((await this.recordings()).length > 0) await this.writer.call('recover')
        seenVersion = version
      } catch {
        // The other process is alive, or has the file for a moment.
      }
      await sleep(WATCH_INTERVAL_MS, undefined, { ref: false })
    }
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
