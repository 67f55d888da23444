import { setTimeout } from 'node:timers/promises'
import { CANCELLED, OaklingError, toProblem, type Problem } from '../../core/errors'
import { offerOf } from '../../core/memory/acting/offer'
import { banOn } from '../../core/memory/graph/bans'
import { quoted } from '../../core/memory/graph/checks'
import type { Experience } from '../../core/memory/graph/experience'
import type { Explanation, Macro, MacroOutcome, Manner } from '../../core/memory/graph/views'
import { explainNext } from '../../core/memory/inspection/explain'
import { hasSomethingToPerform } from '../../core/memory/inspection/state-view'
import { performMacro } from '../../core/memory/macros/perform-macro'
import type { AgentStatus } from '../../core/memory/study/agent-status'
import { FORBIDDEN, type Trial } from '../../core/memory/study/trial'
import type { World } from '../../core/worlds/world'
import type { RunInput, HostContext } from './host-context'
import { worldOf } from './memory-world'
import type { RemoteRobot } from './remote-worlds'
import type { StoredMemory } from './stored-memory'
import { beginStoredTrial, playTrials, StoredAgent } from './training'
import { watched } from './watched-world'

const STUCK: Problem = {
  code: FORBIDDEN,
  message: 'Every available action was forbidden, so the trial has ended.',
  remedy: 'Allow one of them to let it go on from there.',
}

/** A memory's agent in its world. Stepping, running and training all take the same steps. */
export class Runner {
  private activity: AgentStatus['activity'] = 'idle'
  private world: { playing: World; command?: string; robot?: RemoteRobot } | null = null
  private trial: Trial | null = null
  private readonly agent: StoredAgent
  /** Null until a person chooses. */
  private chosenManner: Manner | null = null
  /** A run keeps the manner that it began in, so that exploring does not end with the first success. */
  private runManner: Manner | null = null
  private isWaiting = false
  private lastStep: Experience | null = null
  private problem: Problem | null = null
  private stopping = new AbortController()
  private queue: Promise<unknown> = Promise.resolve()
  private queued = 0

  constructor(
    private readonly stored: StoredMemory,
    private readonly context: HostContext,
    private readonly onChange: () => void,
  ) {
    this.agent = new StoredAgent(stored)
  }

  get manner(): Manner {
    if (this.activity === 'training') return 'explore'
    const { info, memory } = this.stored
    return this.chosenManner ?? this.runManner ?? (info.robot || hasSomethingToPerform(memory) ? 'perform' : 'explore')
  }

  setManner(manner: Manner): void {
    this.chosenManner = manner
    this.announce()
  }

  /** The next step, as it will be taken. Null between trials. */
  explain(): Explanation | null {
    return this.trial && !this.trial.done ? explainNext(this.agent.current, this.trial.observation, this.manner) : null
  }

  /** Whether a ban holds for the action: everywhere, or where the agent is. */
  forbids(action: string): boolean {
    const { memory } = this.stored
    const offer = this.trial && offerOf(memory, this.trial.observation, action)
    return offer?.isForbidden ?? banOn(memory.graph, action) !== undefined
  }

  /** Whether closing it would cut something short. */
  get isEngaged(): boolean {
    return this.queued > 0 || (this.trial !== null && !this.trial.done && this.trial.result.steps > 0)
  }

  status(): AgentStatus {
    const { activity, trial, lastStep, problem, stored } = this
    return {
      memoryId: stored.info.id,
      activity,
      manner: this.manner,
      isWaiting: this.isWaiting,
      isInTrial: trial !== null && !trial.done,
      trial: trial?.result.trial ?? stored.trialCount,
      step: trial?.result.steps ?? 0,
      observation: trial?.observation ?? null,
      state: trial && stored.memory.match(trial.observation),
      lastAction: lastStep?.action ?? null,
      hasMissed: lastStep?.unseen === 'missed',
      problem,
    }
  }

  announce(): void {
    this.context.announce({ name: 'agent.status', payload: this.status() })
  }

  newTrial(input: RunInput): Promise<void> {
    return this.perform('idle', input, async () => void (await this.beginTrial()))
  }

  step({ action, ...input }: RunInput & { action?: string }): Promise<void> {
    // Steps that waited their turn would move the robot long after the person asked.
    if (this.stored.info.robot && this.queued > 0)
      throw new OaklingError('agent-busy', 'The robot is still busy.', 'Wait for its step to end.')
    return this.perform('idle', input, async () => {
      if (this.trial?.done ?? true) await this.beginTrial()
      await this.takeStep(action)
    })
  }

  /** It counts as a run, so that Pause ends it. */
  async doMacro(macro: Macro, input: RunInput): Promise<MacroOutcome> {
    let outcome: MacroOutcome | undefined
    await this.perform('running', input, async (signal) => {
      const trial = this.trial && !this.trial.done ? this.trial : await this.beginTrial()
      outcome = await performMacro(macro, {
        memory: () => this.stored.memory,
        scene: () => (signal.aborted || trial.done ? null : trial.observation),
        take: async (action) => {
          await this.takeStep(action)
          this.announce()
          return trial.observation
        },
      })
    })
    if (!outcome) throw new OaklingError(CANCELLED, 'Cancelled.')
    return outcome
  }

  /** Returns at once. What ends the run shows in the status. */
  run({ stepsPerS, ...input }: RunInput & { stepsPerS: number }): void {
    this.perform('running', input, async (signal) => {
      this.runManner = this.manner
      while (!signal.aborted) {
        const tick = setTimeout(this.world?.robot ? 0 : 1000 / stepsPerS, null, { signal }).catch(() => undefined)
        await ((this.trial?.done ?? true) ? this.beginTrial() : this.takeStep())
        this.announce()
        this.onChange()
        await this.stored.flush()
        await tick
      }
    }).catch(() => undefined)
  }

  /** A trial that is under way counts as the first. */
  train({ trials, ...input }: RunInput & { trials: number }): Promise<void> {
    const { stored, context } = this
    return this.perform('training', input, (signal) =>
      playTrials(stored, {
        count: trials,
        signal,
        next: async () => (this.trial && !this.trial.done ? this.trial : this.beginTrial()),
        onStep: (experience) => (this.lastStep = experience),
        onPause: (endedCount) => {
          this.onChange()
          context.announce({ name: 'progress', payload: { memoryId: stored.info.id, fraction: endedCount / trials } })
        },
      }),
    )
  }

  /** Resolves when the agent has stopped and its steps are stored. */
  async pause(): Promise<void> {
    this.stopping.abort()
    // A cancel must not wait for a program's answer, nor a pause for the end of a robot's motion.
    if (this.activity === 'training' || this.world?.robot || this.isWaiting) await this.endRemoteWorld()
    await this.idle()
  }

  async idle(): Promise<void> {
    await this.queue
  }

  async close(): Promise<void> {
    this.stopping.abort()
    await this.endRemoteWorld()
    await this.idle()
    await this.endRemoteWorld()
  }

  /** Throws at once where the agent is busy. Single steps wait their turn. */
  private perform(
    activity: AgentStatus['activity'],
    input: RunInput,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    if (this.activity !== 'idle')
      throw new OaklingError('agent-busy', `The agent is ${this.activity}.`, 'Stop it first.')
    this.activity = activity
    if (this.stopping.signal.aborted) this.stopping = new AbortController()
    const { signal } = this.stopping
    this.queued++
    const outcome = this.queue.then(async () => {
      this.problem = null
      this.announce()
      try {
        if (!signal.aborted) await this.attempt(input, () => work(signal), signal)
        await (activity === 'idle' ? this.stored.flush() : this.stored.settle())
      } catch (error) {
        this.problem = toProblem(error)
        throw error
      } finally {
        if (activity === 'training' || (activity === 'running' && this.world?.robot)) await this.endRemoteWorld()
        if (activity !== 'idle') this.activity = 'idle'
        this.runManner = null
        this.queued--
        this.announce()
        this.onChange()
      }
    })
    this.queue = outcome.catch(() => undefined)
    return outcome
  }

  /** A failure ends the trial and keeps what was learned, unless it is only an action that is forbidden or not on offer. */
  private async attempt(input: RunInput, work: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { command, permit, isSimulated } = input
    try {
      if (isSimulated || (command !== undefined && this.world?.command !== command)) await this.endRemoteWorld()
      this.world ??= await this.openWorld(input)
      const engagement = { permit, goesOn: this.activity !== 'idle', isScattered: this.manner === 'explore' }
      const seen = await this.world.robot?.engage(engagement)
      if (seen && this.trial && !this.trial.done) this.trial.observation = seen
      await work()
    } catch (error) {
      const { code } = toProblem(error)
      if (code === 'world-action' || code === FORBIDDEN) throw error
      this.trial = this.lastStep = null
      await this.endRemoteWorld()
      await this.stored.flush()
      if (!signal.aborted || !code.startsWith('world')) throw error
    }
  }

  private async openWorld({ command, isSimulated }: RunInput): Promise<NonNullable<Runner['world']>> {
    const { id: memoryId, name, robot: setup } = this.stored.info
    if (!setup || isSimulated) {
      const world = await worldOf(this.context, { memoryId, command })
      return world.command === undefined ? world : { ...world, playing: watched(world.playing, this.onWaiting) }
    }
    const robot = await this.context.worlds.openRobot({ memoryId, name, setup })
    return { playing: robot, robot }
  }

  private readonly onWaiting = (isWaiting: boolean): void => {
    this.isWaiting = isWaiting
    // A pause that came before the program was found to be slow is still waiting for it.
    if (isWaiting && this.stopping.signal.aborted) this.endRemoteWorld().catch(() => undefined)
    this.announce()
  }

  private async endRemoteWorld(): Promise<void> {
    const { world } = this
    if (!world || (world.command === undefined && !this.stored.info.robot)) return
    this.world = this.trial = null
    await world.playing.close?.()
  }

  private async beginTrial(): Promise<Trial> {
    this.lastStep = null
    const number = Math.max(this.stored.trialCount, (this.trial?.result.trial ?? -1) + 1)
    const trial = await beginStoredTrial(
      this.stored,
      { world: this.world!.playing, trial: number, test: false },
      this.agent,
    )
    this.trial = this.world && trial
    return trial
  }

  private async takeStep(action?: string): Promise<void> {
    if (action !== undefined && this.forbids(action))
      throw new OaklingError(FORBIDDEN, `${quoted(action)} is forbidden here.`, 'Allow it first.')
    const experience = await this.trial?.step(action, this.manner)
    this.lastStep = experience ?? null
    this.problem = experience === null ? STUCK : null
  }
}
