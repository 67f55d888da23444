import { isDeepStrictEqual } from 'node:util'
import { checkInputs, wheelsOf } from '../../../core/behaviours/on-robot'
import type { Concept } from '../../../core/concepts/concept'
import { OaklingError } from '../../../core/errors'
import { MAX_WHEEL_SPEED_CM_PER_S } from '../../../core/robot/driving'
import { RobotWorld } from '../../../core/worlds/robot/robot-world'
import { type RobotSetup, withLatest } from '../../../core/worlds/robot/setup'
import type { Observation, Reset, World } from '../../../core/worlds/world'
import type { Lab } from '../../lab/lab'
import { isRecording, type RobotParts } from '../../robot/robot-parts'
import { LiveBody } from './live-body'
import { checkFacts, performedConcepts, sightOf } from './sight'

/** What a person has just asked for. */
export interface Engagement {
  /** With one it may drive, and is recorded. */
  permit: number | undefined
  /** Step follows step until the world is closed. */
  goesOn: boolean
  /** Each trial begins somewhere new, where the robot is the window's simulated one. */
  isScattered: boolean
}

export interface RobotWorldRequest {
  memoryId: string
  name: string
  setup: RobotSetup
}

/** An agent that is silent for longer in mid-run has stalled, and must not set off again unasked. */
const STALL_MS = 5000
/** Single steps within this time of each other share a recording. */
const RECORDING_TAIL_MS = 30_000

const ROBOT = 'The robot'

/** The main thread's end of a memory's robot world. */
export class LiveWorld implements World {
  private readonly body: LiveBody
  private world: RobotWorld
  private readonly performed = new Map<string, Concept>()
  private ownSessionId: string | undefined
  private tail: NodeJS.Timeout | undefined
  private answeredAtMs = 0
  private isClosed = false

  constructor(
    private readonly parts: RobotParts,
    private readonly lab: Lab,
    private readonly request: RobotWorldRequest,
  ) {
    this.body = new LiveBody(parts, request.name, request.setup)
    this.world = this.newWorld()
  }

  /** Begins each thing that a person asks for. */
  async engage({ permit, goesOn, isScattered }: Engagement): Promise<Observation> {
    const { pilot, stations } = this.parts
    const { memoryId, name } = this.request
    const { body } = this
    clearTimeout(this.tail)
    const concepts = await this.lab.read('concepts.list')
    // Its concepts, conditions and behaviours may have changed since the world was opened.
    const stored = (await this.lab.read('memories.get', { memoryId })).robot!
    const setup = withLatest(stored, await this.lab.read('behaviours.list'))
    if (!isDeepStrictEqual(setup, body.setup)) {
      body.setup = setup
      this.world = this.newWorld()
    }
    Object.assign(body, { permit: undefined, goesOn, isScattered, sight: sightOf(setup, concepts) })
    if (permit !== undefined) pilot.checkMayTake({ kind: 'agent', label: name })
    await body.learnChassis()
    const seen = await this.world.look()
    const { described, wheelOf } = body
    checkFacts(setup, body.sight, described.channels, ROBOT)
    for (const { behaviour } of setup.behaviours) {
      wheelsOf(behaviour, described)
      checkInputs(behaviour, described)
    }
    for (const entry of performedConcepts(setup, concepts, { name: ROBOT, channels: described.channels, wheelOf }))
      this.performed.set(...entry)
    if (permit === undefined) return this.answered(seen)
    const isNew = !stations.status().recording
    this.body.sessionId = (await stations.startRecording(this.lab, `Run of ${name}`)).sessionId
    if (isNew) this.ownSessionId = this.body.sessionId
    if (this.isClosed) await this.endRecording()
    this.body.permit = permit
    return this.answered(await this.world.look())
  }

  async reset(reset: Reset): Promise<Observation> {
    return this.answered(await this.world.reset(reset))
  }

  async act(action: string): Promise<Observation> {
    clearTimeout(this.tail)
    if (performance.now() - this.answeredAtMs > STALL_MS) {
      throw new OaklingError(
        'run-ended',
        'The agent stopped responding, so the run has ended.',
        'What was learned is kept.',
      )
    }
    return this.answered(await this.world.act(action))
  }

  press(key: string): void {
    this.body.keys.add(key)
  }

  async close(): Promise<void> {
    this.isClosed = true
    clearTimeout(this.tail)
    this.body.close()
    await this.endRecording()
  }

  private newWorld(): RobotWorld {
    return new RobotWorld(this.body.setup, this.body, this.performed, MAX_WHEEL_SPEED_CM_PER_S)
  }

  private answered(observation: Observation): Observation {
    this.answeredAtMs = performance.now()
    clearTimeout(this.tail)
    // A recording that fails says so in the robot's status.
    this.tail = setTimeout(() => void this.endRecording().catch(() => undefined), RECORDING_TAIL_MS).unref()
    return observation
  }

  /** One that the person started goes on. */
  private async endRecording(): Promise<void> {
    if (this.ownSessionId && isRecording(this.parts, this.ownSessionId)) await this.parts.stations.stopRecording()
  }
}
