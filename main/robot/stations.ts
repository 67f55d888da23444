import { EventEmitter } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import { DateTime } from 'luxon'
import { OaklingError, type Problem, toProblem } from '../../core/errors'
import { type Chassis, isForPort, type RobotProfile } from '../../core/robot/profile'
import { NO_DEVICE, type RecentInput, type RobotStatus, type RobotTarget } from '../../core/robot/status'
import { sessionDecoding } from '../../core/sessions/devices'
import type { Attribute } from '../../core/sessions/session'
import type { RawChunk, RowBatch } from '../../core/signals/batch'
import { simulatedDecoding } from '../../core/simulator/recorded-world'
import type { Simulation } from '../../core/simulator/simulation'
import { codecFor } from '../../core/wire/codecs'
import type { Lab } from '../lab/lab'
import type { LiveBuffer } from '../sessions/live-buffer'
import { Recording } from '../sessions/recording'
import { Link } from './link'
import { Links, type StationsEvents } from './links'
import type { BoardIdentity, ByteSource } from './sources/byte-source'
import { type PortOptions, SerialSource } from './sources/serial-source'
import { Simulator } from './sources/simulator'
import type { Station } from './station'

const STATUS_INTERVAL_MS = 200

export type OpenPort = (path: string, baud: number, options: PortOptions) => Promise<ByteSource>

const timeAsName = (): string => DateTime.now().toFormat('yyyy-MM-dd HH:mm:ss')
const notConnected = (): OaklingError =>
  new OaklingError('not-connected', 'No robot is connected.', 'Connect to a port or to the simulated robot.')

/**
 * The connected devices, on one clock, and where their rows go: to the live buffer and the recording. One of them is
 * driven, and `station`, `profile`, `board` and `isConnected` are that one's. One is shown in the console.
 * The window and the command line both work through it. Changes of connection and recording take turns.
 */
export class Stations extends EventEmitter<StationsEvents> {
  readonly simulator = new Simulator()
  private readonly links: Links
  private recording: Recording | undefined
  private problem: Problem | null = null
  private ticker: NodeJS.Timeout | undefined
  private turn: Promise<unknown> = Promise.resolve()

  constructor(
    live?: LiveBuffer,
    private readonly openPort: OpenPort = SerialSource.open,
  ) {
    super()
    this.links = new Links(live, this, () => this.announce())
  }

  /** Connects in place of the device that is there, or else of all. */
  connect(target: RobotTarget, profile: RobotProfile | null = null): Promise<void> {
    return this.inTurn(async () => {
      // An unknown codec is refused before a port is opened, which resets many boards.
      codecFor(profile?.device)
      const there = this.links.open.find((link) => link.isAt(target))
      if (there?.isOpenFor(target, profile)) return this.adopt(there, profile)
      this.refuseWhileRecording()
      const wasDriven = there === this.links.driven
      await (there ? this.closeOne(there) : this.closeAll())
      const link = await this.openOne(target, profile)
      if (wasDriven) this.links.handOver(link)
    })
  }

  /** Connects beside the others, and shows that device. The driven one stays so, unless only the new one can move. */
  add(target: RobotTarget, profile: RobotProfile | null = null): Promise<void> {
    return this.inTurn(async () => {
      codecFor(profile?.device)
      this.refuseWhileRecording()
      this.links.checkMayAdd(target)
      await this.openOne(target, profile)
    })
  }

  remove(name: string): Promise<void> {
    return this.inTurn(async () => {
      this.refuseWhileRecording()
      await this.closeOne(this.links.named(name))
    })
  }

  /** Ends any motion first. */
  drive(name: string): Promise<void> {
    return this.inTurn(async () => this.links.drive(this.links.named(name)))
  }

  show(name: string | null): void {
    this.links.shown = name === null ? undefined : this.links.named(name)
    this.announce()
  }

  /**
   * The session begins in its turn, not when the lab has answered, and live time is session time from then on.
   * Where a recording is under way already, answers with that one.
   */
  startRecording(lab: Lab, name = timeAsName(), attributes: Attribute[] = []): Promise<{ sessionId: string }> {
    return this.inTurn(async () => {
      this.connected()
      this.problem = null
      if (this.recording) return { sessionId: this.recording.sessionId }
      this.links.shown ??= this.links.driven
      const links = this.links.all
      const kind = links.some(({ target }) => target.kind === 'serial') ? 'serial' : 'simulator'
      const detail = links.map(({ name, place }) => (links.length > 1 ? `${name}: ${place}` : place)).join(', ')
      /** What arrives while the session is being created. */
      const backlog: [RowBatch, RawChunk[]][] = []
      let save = (batch: RowBatch, rawChunks: RawChunk[]): unknown => backlog.push([batch, rawChunks])
      this.links.restart((batch, rawChunks) => save(batch, rawChunks))
      const decoding = sessionDecoding(
        links.map(({ name, target, station: { decoding } }) => ({
          name,
          decoding: target.kind === 'simulator' ? simulatedDecoding(this.simulator.simulation, decoding) : decoding,
        })),
      )
      const recording = await Recording.start(lab, { name, attributes, source: { kind, detail }, decoding }).finally(
        () => (save = (): void => undefined),
      )
      save = (batch, rawChunks): void => recording.append(batch, rawChunks)
      for (const [batch, rawChunks] of backlog.splice(0)) save(batch, rawChunks)
      recording.onFailure = (problem): void => {
        if (this.recording === recording) this.recording = undefined
        this.problem = problem
        this.adoptWanted()
        this.announce()
      }
      this.recording = recording
      return { sessionId: recording.sessionId }
    })
  }

  stopRecording(): Promise<{ sessionId: string } | null> {
    return this.inTurn(async () => {
      if (this.recording) for (const { station } of this.links.open) station.flush()
      return this.finishRecording()
    })
  }

  /** Disconnects every device. */
  disconnect(): Promise<void> {
    return this.inTurn(() => this.closeAll())
  }

  /** Disconnects the device on that port, or without one every device, but never ends a recording. */
  release(path?: string): Promise<void> {
    return this.inTurn(async () => {
      this.refuseWhileRecording()
      const there = this.links.open.find(({ place }) => place === path)
      // It is about to be set up anew.
      if (there) this.links.shown = undefined
      if (there) await this.closeOne(there)
      else if (path === undefined) await this.closeAll()
    })
  }

  /**
   * For the driven device. It applies at once, but a recording that is under way keeps its decoding and its drive lines
   * to its end.
   */
  useProfile(profile: RobotProfile | null): Promise<void> {
    return this.inTurn(async () => this.links.driven && this.adopt(this.links.driven, profile))
  }

  /** Each device that has this profile takes it on. So does the one that is shown, if it has none and is on its port. */
  profileSaved(profile: RobotProfile): Promise<void> {
    return this.inTurn(async () => {
      for (const link of this.links.open) {
        const isFree = link === this.links.shown && isForPort(profile, link.station.source.board?.path ?? '')
        if (link.profile ? link.profile.id === profile.id : isFree) this.adopt(link, profile)
      }
    })
  }

  profileDeleted(id: string): Promise<void> {
    return this.inTurn(async () => {
      for (const link of this.links.open) if (link.profile?.id === id) this.adopt(link, null)
    })
  }

  /** Gives the simulator another room or robot, connected or not. Ends any motion of it first. */
  changeSimulation(changes: Partial<Simulation>, keepsPlace = false): Promise<void> {
    return this.inTurn(async () => {
      const { room = this.simulator.simulation.room, model = this.simulator.simulation.model } = changes
      const link = this.links.open.find(({ target }) => target.kind === 'simulator')
      if (link && !this.simulator.mayRecordChangeTo({ room, model })) this.refuseWhileRecording('the room or the robot')
      if (link) this.emit('closing')
      this.simulator.change({ room, model }, keepsPlace, () => {
        link!.station.forgetChannels(link!.profile)
        this.links.restart()
      })
    })
  }

  /** Fills in a guess that is in use already, so it stops nothing. */
  declareChassis(chassis: Chassis): void {
    const { driven } = this.links
    if (!driven) return
    driven.profile &&= { ...driven.profile, chassis }
    driven.wantedProfile &&= { ...driven.wantedProfile, chassis }
  }

  get station(): Station | undefined {
    return this.links.driven?.state === 'open' ? this.links.driven.station : undefined
  }

  /** In force for the robot which is connected, or was last. */
  get profile(): RobotProfile | null {
    return this.links.driven?.profile ?? null
  }

  /** The one that the console and the profile dialog are about. */
  get shownStation(): Station | undefined {
    return this.links.shown?.state === 'open' ? this.links.shown.station : undefined
  }

  connected(): Station {
    if (this.station) return this.station
    throw notConnected()
  }

  /** The shown station, for a line that a person typed. STOP would not reach a robot that is not the driven one. */
  stationForLine(): Station {
    const { shown } = this.links
    if (shown?.state !== 'open') throw notConnected()
    if (shown === this.links.driven || !shown.canMove) return shown.station
    const message = `A line could move ${shown.name}, and STOP reaches only the device that is driven.`
    throw new OaklingError('not-driven', message, 'Make it the driven device first.')
  }

  get isConnected(): boolean {
    return this.station !== undefined && !this.station.loss
  }

  get board(): BoardIdentity | undefined {
    return this.station?.source.board
  }

  /** From every device. */
  get receivedBytes(): number {
    return this.receivedBytesEach.reduce((sum, count) => sum + count, 0)
  }

  /** In the order of the status's `devices`. */
  get receivedBytesEach(): number[] {
    return this.links.open.map(({ station }) => station.receivedBytes)
  }

  recentInput(whose: 'station' | 'shownStation' = 'station'): RecentInput {
    const station = this[whose]
    return {
      lines: station?.recent.lines() ?? [],
      traffic: station?.recent.traffic() ?? [],
      known: station?.codec.handOver(station.nowS).decoding,
    }
  }

  status(): RobotStatus {
    const { station, recording } = this
    const links = this.links.all
    const devices = links.map((link) => link.status())
    const driven = devices[links.indexOf(this.links.driven!)] ?? NO_DEVICE
    return {
      ...driven,
      devices,
      shownName: this.links.shown?.name ?? '',
      recording: station && recording ? { sessionId: recording.sessionId, durationS: station.nowS } : null,
      problem: this.problem ?? driven.problem,
    }
  }

  private async openOne(target: RobotTarget, profile: RobotProfile | null): Promise<Link> {
    const link = new Link(target, profile)
    const isFirst = !this.station
    if (isFirst) this.links.beginWith(link)
    this.problem = null
    this.announce()
    try {
      const { controlLines } = link
      const isPort = target.kind === 'serial'
      this.links.attach(
        link,
        isPort ? await this.openPort(target.path, target.baud, controlLines) : this.simulator.start(),
      )
    } catch (error) {
      link.state = 'closed'
      // Beside other devices, it is no problem of theirs.
      if (isFirst) this.problem = toProblem(error)
      throw error
    }
    if (isFirst) this.ticker = setInterval(() => this.announce(), STATUS_INTERVAL_MS)
    return link
  }

  private adopt(link: Link, wanted: RobotProfile | null): void {
    const { recording } = this
    if (link.state !== 'open') return
    link.wantedProfile = wanted
    // A session's commands are read back through the one set of drive lines that it began with.
    const profile = wanted && recording ? { ...wanted, driving: link.station.decoding.driving ?? null } : wanted
    // A moving robot is stopped in the words that set it moving.
    if (link === this.links.driven && !isDeepStrictEqual(profile, link.profile)) this.emit('closing')
    const isRenamed = this.links.all.length > 1 && profile?.name !== link.profile?.name
    link.profile = profile
    if (!recording && (isRenamed || !link.station.decodesBy(profile))) this.links.restart()
  }

  private adoptWanted(): void {
    for (const link of this.links.open) this.adopt(link, link.wantedProfile)
  }

  private async finishRecording(): Promise<{ sessionId: string } | null> {
    const { recording } = this
    this.links.feed?.finish()
    this.recording = undefined
    const finished = recording?.finish()
    this.adoptWanted()
    await finished
    return recording ? { sessionId: recording.sessionId } : null
  }

  private refuseWhileRecording(what = 'the connection'): void {
    if (this.recording) {
      throw new OaklingError('recording', 'A recording is under way.', `Stop it before changing ${what}.`)
    }
  }

  private closeOne(link: Link): Promise<void> {
    return this.links.open.length > 1 ? this.links.close(link) : this.closeAll()
  }

  private async closeAll(): Promise<void> {
    if (!this.station) return
    clearInterval(this.ticker)
    await this.links.closeAll()
    await this.finishRecording()
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.turn.then(work).finally(() => this.announce())
    this.turn = result.catch(() => undefined)
    return result
  }

  private announce(): void {
    this.emit('status', this.status())
  }
}
