import { EventEmitter } from 'node:events'
import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel, receiveMessageOnPort, type MessagePort, type Worker } from 'node:worker_threads'
import { OaklingError, settle, toProblem, type Problem } from '../../core/errors'
import { subjectOf, type ChangeSubject } from '../../core/lab/changes'
import type { Session } from '../../core/sessions/session'
import { fileId, SIDECARS } from '../../db/file/sidecars'
import type { Writes } from '../../db/writes'
import { dataDir } from '../disk/data-dir'
import { moveVideoFolder } from '../disk/video-folder'
import { Caller, startWorker, type Remote } from '../jobs/threads'
import type { LabAccess, Opening, FileFault, LabLocation } from './writer'
import type { WriterEvent, WriterSetup } from './writer.worker'

/** Every quick question to a lab, by name. `main/workers/reads.ts` fills it in. */
export interface Reads {}

interface LabEvents {
  changed: [subject: ChangeSubject]
  /** The lab goes on in another file, or can no longer be written. The problem says which, and why. */
  displaced: [Problem]
}

const WATCH_INTERVAL_MS = 500
const SESSION_READS = new Set(['sessions.find', 'sessions.get', 'sessions.list'])

const openLabs = new Set<Lab>()

/** An open lab file. All of its disk work happens in two workers, so the calling thread never waits on it. */
export class Lab extends EventEmitter<LabEvents> {
  /** The lab as a person knows it. It changes if the file is renamed or deleted while it is open. */
  path: string
  /** The file to read: `path`, or an upgraded copy of a lab from an earlier release that cannot be written. */
  filePath: string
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
  /** Each closes a connection to the file, before the lab closes or changes files. The lab can still be written. */
  readonly beforeClosing = new Set<() => Promise<void>>()
  /** Recordings that have ended, where the disk has not let us say so. */
  private readonly unmarkedIds = new Set<string>()
  private allOrNothingCount = 0
  private readonly eventPort: MessagePort
  private closing: Promise<void> | null = null
  /** While the lab changes files, whatever would open one waits for this. */
  relocating: Promise<void> | null = null
  private checking: Promise<void> | null = null
  private readonly workers: Worker[]
  private readonly reader: Caller
  private readonly writer: Caller

  private constructor(path: string) {
    super()
    this.path = this.filePath = path
    const recorder = new MessageChannel()
    const events = new MessageChannel()
    this.eventPort = events.port1
    const workerData: WriterSetup = { path, dataDir: dataDir(), recorderPort: recorder.port2, eventPort: events.port2 }
    this.workers = [
      startWorker('writer', { workerData, transferList: [recorder.port2, events.port2] }),
      startWorker('reader'),
    ]
    this.writer = new Caller(this.workers[0])
    this.reader = new Caller(this.workers[1])
    this.read = this.query.bind(this) as Remote<Reads>
    this.write = (async (name: string, input?: unknown) => {
      const value = await this.writer.call(name, input)
      // Whoever follows changes hears of this one before its author goes on.
      this.receiveWaiting()
      return value
    }) as Remote<Writes>
    this.writeFirst = new Caller(recorder.port1).call as Remote<Writes>
    events.port1.on('message', (message: WriterEvent) => this.receive(message))
  }

  static async open(path: string, access: LabAccess, { hasBackups = true } = {}): Promise<Lab> {
    const lab = new Lab(canonicalPath(path))
    const opening: Opening = { access, hasBackups, isOpenHere: [...openLabs].some(({ path }) => path === lab.path) }
    openLabs.add(lab)
    try {
      await lab.useLocation(await lab.writer.call('open', opening))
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

  get isClosing(): boolean {
    return this.closing !== null
  }

  /** Whether `path` is the lab's file or one of those beside it, under any name or link. */
  owns(path: string): boolean {
    const id = fileId(path)
    return ['', '-lock', ...SIDECARS].some((suffix) => {
      return id ? id === fileId(this.path + suffix) : canonicalPath(path) === this.path + suffix
    })
  }

  /** A channel on which a job sends its writes, without passing through this thread. */
  async openWritePort(): Promise<MessagePort> {
    await this.relocating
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
      if (!this.isClosing) setTimeout(() => void this.interrupt(sessionId), WATCH_INTERVAL_MS).unref()
    }
  }

  /** For work that takes back all its writes where one fails, such as an import. That leaves nothing unsaved. */
  async allOrNothing<Value>(work: () => Promise<Value>): Promise<Value> {
    this.allOrNothingCount++
    try {
      return await work()
    } finally {
      this.receiveWaiting()
      this.allOrNothingCount--
    }
  }

  setSaveProblem(problem: Problem | null): void {
    if (problem?.code === this.saveProblem?.code) return
    this.saveProblem = problem
    this.emit('changed', 'saving')
  }

  /** Takes any failure of work on the lab. One that tells of damage has the lab checked, since it may be another file's. */
  noteFailure(error: unknown): void {
    if (toProblem(error).code !== 'lab-damaged' || this.refusal?.code === 'lab-damaged' || this.isClosing) return
    this.checking ??= settle(() => this.reader.call('lab.check')).then((result) => {
      if (!result.ok && result.problem.code === 'lab-damaged') this.receive({ fault: 'damaged' })
      this.checking = null
    })
  }

  /** The writer closes last, so that it can fold the WAL into the file. Rejects only where the data has no file left. */
  close(): Promise<void> {
    return (this.closing ??= this.closeWorkers())
  }

  private async closeWorkers(): Promise<void> {
    await this.relocating
    await this.closeConnections()
    const result = await settle<LabLocation>(() => this.writer.call('close'))
    await Promise.all(this.workers.map((worker) => worker.terminate()))
    openLabs.delete(this)
    if (result.ok && result.value.notice) {
      await moveVideoFolder(this.path, result.value.path)
      this.path = result.value.path
      this.emit('displaced', result.value.notice)
    } else if (!result.ok && !existsSync(this.path)) {
      const { message, remedy } = this.notSaved(result.problem)
      throw new OaklingError('lab-gone', message, remedy)
    }
  }

  private async closeConnections(): Promise<void> {
    await Promise.allSettled([...this.beforeClosing].map((finish) => finish()))
    await settle(() => this.reader.call('close'))
  }

  private async useLocation({ path, refusal, notice }: LabLocation): Promise<void> {
    this.filePath = path
    this.refusal = refusal
    if (notice) {
      await moveVideoFolder(this.path, path)
      this.path = path
    }
    await this.reader.call('open', path)
  }

  private notSaved({ message }: Problem): Problem {
    const cause = `${this.path} is gone or damaged, and its data could not be saved to a new file. ${message}`
    return { code: 'lab-gone', message: cause, remedy: 'Free some space before you close Oakling.' }
  }

  private receiveWaiting(): void {
    for (let next; (next = receiveMessageOnPort(this.eventPort));) this.receive(next.message as WriterEvent)
  }

  private receive(event: WriterEvent): void {
    if ('fault' in event) {
      if (!this.isClosing && !this.refusal?.code.match(/^lab-(?:damaged|overwritten)$/)) {
        this.relocating ??= this.handleFault(event.fault).finally(() => (this.relocating = null))
      }
    } else if ('failure' in event) {
      if (event.isRecorder || this.allOrNothingCount === 0) this.setSaveProblem(event.failure)
    } else {
      // Cleaning up after a failure is no sign that saving works again.
      if (!event.saved.includes('.abandon') && this.saveProblem?.code !== 'lab-gone') this.setSaveProblem(null)
      this.emit('changed', subjectOf(event.saved))
    }
  }

  /** Where this fails, the writer reports the fault again, so it is tried again. */
  private async handleFault(fault: FileFault): Promise<void> {
    const result = await settle(async () => {
      await this.closeConnections()
      const location: LabLocation = await this.writer.call('handleFault', fault)
      await this.useLocation(location)
      return location.notice ?? location.refusal
    })
    if (!result.ok && this.saveProblem?.code !== 'lab-gone') this.emit('displaced', this.notSaved(result.problem))
    this.setSaveProblem(result.ok ? null : this.notSaved(result.problem))
    if (result.ok && result.value) this.emit('displaced', result.value)
  }

  private async query(name: string, input?: unknown): Promise<unknown> {
    if (this.relocating) await this.relocating
    const answer: unknown = await this.reader.call(name, input).catch((error: unknown) => {
      this.noteFailure(error)
      throw error
    })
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
    while (!this.isClosing && existsSync(this.path)) {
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
    if (this.isClosing) return
    // What this name's WAL holds no longer fits the file.
    await this.closeConnections()
    this.emit('displaced', {
      code: 'no-lab',
      message: `${this.path} was moved or deleted.`,
      remedy: 'Open another lab.',
    })
  }
}

/** One spelling per file, so that two links to a lab share its lock. */
export function canonicalPath(path: string): string {
  const absolute = resolve(path)
  if (existsSync(absolute)) return realpathSync(absolute)
  const folder = dirname(absolute)
  return existsSync(folder) ? join(realpathSync(folder), basename(absolute)) : absolute
}

/** For the command line, whose standard error is told if the lab has to go on in another file. */
export async function withLab<Value>(
  path: string,
  access: LabAccess,
  work: (lab: Lab) => Promise<Value>,
  options?: Pick<Opening, 'hasBackups'>,
): Promise<Value> {
  const lab = await Lab.open(path, access, options)
  lab.on('displaced', ({ message, remedy }) => process.stderr.write(`${`${message} ${remedy}`.trim()}\n`))
  try {
    return await work(lab)
  } finally {
    await lab.close()
  }
}
