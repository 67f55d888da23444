import type { Emit } from '../../core/api'
import { settle, CANCELLED, OaklingError } from '../../core/errors'
import type { ChangeSubject } from '../../core/lab/changes'
import type { Measures } from '../../core/memory/study/measures'
import type { StudyRun } from '../../core/memory/study/results'
import type { JobOptions } from '../jobs/job'
import type { Lab } from '../lab/lab'
import type { RobotParts } from '../robot/robot-parts'
import type { HostEvent, RunInput } from './host-context'
import { MemoryHost } from './memory-host'
import type { StudyInput } from './study-series'

export interface MemoryServiceContext extends RobotParts {
  readonly lab: Lab
  emit: Emit
}

/** The memories of whichever lab is open. Their thread starts when it is first needed. */
export class MemoryService {
  private readonly context: MemoryServiceContext
  private readonly hosts = new WeakMap<Lab, Promise<MemoryHost>>()
  private following: Promise<unknown> = Promise.resolve()
  private readonly progressListeners = new Map<string, JobOptions['onProgress']>()

  constructor(context: MemoryServiceContext) {
    this.context = context
  }

  readonly ask = (async (name: never, input: never) => {
    await this.following
    return (await this.host()).call(name, input)
  }) as unknown as MemoryHost['call']

  /** As `ask`, for what adds to the lab: where it cannot be written, the agent must not begin to act. */
  readonly change = (async (name: never, input: never) => {
    const { refusal } = this.context.lab
    if (refusal) throw new OaklingError(refusal.code, refusal.message, refusal.remedy)
    return this.ask(name, input)
  }) as unknown as MemoryHost['call']

  /** Follows a change of the lab. Whatever fails here fails again, and is reported, at the next use of that memory. */
  follow(subject: ChangeSubject): void {
    if (subject !== 'history' && subject !== 'memories' && subject !== 'lessons') return
    const { lab } = this.context
    const catchUp = async (): Promise<void> => {
      const host = await this.hosts.get(lab)
      if (host && !host.hasEnded) await host.call('catchUp')
      if (lab.refusal || lab.isClosing || (await lab.read('memories.list')).length === 0) return
      await (await this.host()).call('adoptClasses')
    }
    this.following = this.following.then(() => settle(catchUp))
  }

  async press(key: string): Promise<void> {
    const { worlds } = await this.host()
    worlds.press(key)
  }

  /** Resolves once the agent runs. It then keeps the lab busy until it stops. */
  async run(input: RunInput & { stepsPerS: number }): Promise<void> {
    await this.change('run', input)
    void this.busyWith('a running agent', () => this.ask('idle', input)).catch(() => undefined)
  }

  /** A cancel keeps what was learned until then. */
  async train(input: RunInput & { trials: number }, { signal, onProgress }: JobOptions): Promise<void> {
    const { memoryId } = input
    signal?.addEventListener('abort', () => void this.ask('pause', { memoryId }).catch(() => undefined))
    if (!this.progressListeners.has(memoryId)) this.progressListeners.set(memoryId, onProgress)
    try {
      await this.busyWith('training an agent', () => this.change('train', input))
    } finally {
      if (this.progressListeners.get(memoryId) === onProgress) this.progressListeners.delete(memoryId)
    }
    if (signal?.aborted) throw new OaklingError(CANCELLED, 'Cancelled.')
  }

  async measure(input: RunInput & { checkpoints: number }, job: JobOptions): Promise<(Measures & { trial: number })[]> {
    return this.apart('testing a memory', input, job, (host) => host.call('measure', input))
  }

  async study(input: StudyInput, job: JobOptions): Promise<StudyRun[]> {
    return this.apart('a study', input, job, (host) => host.call('study', input))
  }

  /** Works on a memory in a thread of its own, so that the editor stays free and a cancel is instant. */
  private async apart<Value>(
    description: string,
    input: RunInput,
    { signal, onProgress }: JobOptions,
    work: (host: MemoryHost) => Promise<Value>,
  ): Promise<Value> {
    return this.busyWith(description, async () => {
      await this.ask('flush', input)
      const host = await MemoryHost.start(this.context.lab, (event) => {
        if (event.name === 'progress') onProgress?.(event.payload.fraction)
      })
      signal?.addEventListener('abort', () => void host.end())
      try {
        signal?.throwIfAborted()
        return await work(host)
      } catch (error) {
        throw signal?.aborted ? new OaklingError(CANCELLED, 'Cancelled.') : error
      } finally {
        await host.end()
      }
    })
  }

  private async busyWith<Value>(description: string, work: () => Promise<Value>): Promise<Value> {
    const { activities } = this.context.lab
    const activity = { description }
    activities.add(activity)
    try {
      return await work()
    } finally {
      activities.delete(activity)
    }
  }

  private async host(): Promise<MemoryHost> {
    const { lab } = this.context
    if (!this.hosts.has(lab)) this.hosts.set(lab, this.startHost(lab))
    const starting = this.hosts.get(lab)!
    if ((await starting).hasEnded && this.hosts.get(lab) === starting) this.hosts.set(lab, this.startHost(lab))
    return this.hosts.get(lab)!
  }

  private startHost(lab: Lab): Promise<MemoryHost> {
    return MemoryHost.start(
      lab,
      (event: HostEvent) => {
        if (event.name === 'progress') this.progressListeners.get(event.payload.memoryId)?.(event.payload.fraction)
        else this.context.emit(event.name, event.payload)
      },
      this.context,
    )
  }
}
