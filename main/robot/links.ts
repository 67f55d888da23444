import type { EventEmitter } from 'node:events'
import { OaklingError } from '../../core/errors'
import type { RobotStatus, RobotTarget } from '../../core/robot/status'
import { deviceNames, MAX_DEVICES } from '../../core/sessions/devices'
import type { LiveBuffer } from '../sessions/live-buffer'
import type { Link } from './link'
import { createRowFeed, type RowFeed, type SaveRows } from './row-feed'
import { type ByteSource, hostTimeS } from './sources/byte-source'
import { Station } from './station'

/** All but `status` are about the device that is driven. */
export interface StationsEvents {
  status: [RobotStatus]
  /** A port is open, at the first connection or after an unplug, or another device is driven from now on. */
  opened: [{ isReconnect: boolean }]
  /** The board went away, and can be sent nothing. */
  lost: []
  /** The port is about to close, or its profile or the driven device to change. What is sent at once still goes out. */
  closing: []
  /** The board acknowledged the command of that number. */
  ack: [number]
}

/** The devices that share a clock. One of them is driven, and one is shown in the console. */
export class Links {
  /** Those that are connected, or were last. */
  all: Link[] = []
  driven: Link | undefined
  shown: Link | undefined
  feed: RowFeed | undefined

  constructor(
    private readonly live: LiveBuffer | undefined,
    private readonly events: EventEmitter<StationsEvents>,
    private readonly onChange: () => void,
  ) {}

  get open(): Link[] {
    return this.all.filter(({ state }) => state === 'open')
  }

  named(name: string): Link {
    const link = this.open.find((each) => each.name === name)
    if (link) return link
    throw new OaklingError('not-connected', `No device "${name}" is connected.`)
  }

  checkMayAdd(target: RobotTarget): void {
    const { open } = this
    const there = open.find((link) => link.isAt(target))
    if (there) throw new OaklingError('port-taken', `${there.place} is connected already.`, 'Choose another port.')
    if (open.length >= MAX_DEVICES)
      throw new OaklingError('too-many', `At most ${MAX_DEVICES} devices can be connected.`, 'Remove one first.')
    if (target.kind === 'simulator' && open.length > 0)
      throw new OaklingError('not-first', 'The simulated robot can only be the first device.', 'Disconnect first.')
  }

  /** Forgets the last connection. The first device is listed while its port opens. */
  beginWith(link: Link): void {
    this.all = [(this.driven = this.shown = link)]
  }

  attach(link: Link, source: ByteSource): void {
    const { events } = this
    link.station = new Station(source, link.profile, {
      onRows: (batch, rawChunks) => this.all.includes(link) && this.feed?.push(link, batch, rawChunks),
      isAwaited: () => this.live?.follower !== undefined,
      onAck: (number) => link === this.driven && events.emit('ack', number),
      onLost: () => {
        if (link === this.driven) events.emit('lost')
        this.onChange()
      },
      onReopened: () => {
        const { board } = link.station.source
        if (link.target.kind === 'serial' && board) link.target = { ...link.target, path: board.path }
        if (link === this.driven) events.emit('opened', { isReconnect: true })
        this.onChange()
      },
    })
    link.state = 'open'
    this.shown = link
    if (link === this.driven) {
      this.startFeed()
      events.emit('opened', { isReconnect: false })
    } else {
      this.all.push(link)
      this.restart()
      const { canMove, target, station } = this.driven!
      if (link.canMove && !canMove && target.kind === 'serial' && !station.loss) this.handOver(link)
    }
  }

  drive(link: Link): void {
    const driven = this.driven!
    if (link === driven) return
    // What is safe for the simulated robot must never be sent to a real one.
    if (driven.target.kind === 'simulator')
      throw new OaklingError(
        'simulated',
        'No other device can be driven while the simulated robot is connected.',
        'Remove it first.',
      )
    if (driven.station.loss) {
      const message = `${driven.name} is unplugged, and may need a stop command when it reconnects.`
      throw new OaklingError('away', message, 'Plug it in again, or remove it.')
    }
    this.handOver(link)
  }

  handOver(link: Link): void {
    if (link === this.driven) return
    this.events.emit('closing')
    this.driven = link
    if (this.live) this.live.drivenDevice = link.name
    this.events.emit('opened', { isReconnect: false })
  }

  /** Every device goes on from now as time 0. */
  restart(save?: SaveRows): void {
    const startS = hostTimeS()
    for (const { station, profile } of this.all) station.restart(profile, startS)
    this.startFeed(save)
  }

  /** For one of several. */
  async close(link: Link): Promise<void> {
    const others = this.open.filter((other) => other !== link)
    if (link === this.driven) this.handOver(others.find(({ canMove }) => canMove) ?? others[0])
    if (link === this.shown) this.shown = this.driven
    link.state = 'closed'
    this.all = others
    this.restart()
    await link.station.close()
  }

  async closeAll(): Promise<void> {
    const { open } = this
    this.events.emit('closing')
    for (const link of open) link.state = 'closed'
    await Promise.all(open.map(({ station }) => station.close()))
    this.feed?.close()
  }

  private startFeed(save?: SaveRows): void {
    const { all, live } = this
    deviceNames(all.map(({ title }) => title)).forEach((name, place) => (all[place].name = name))
    live?.reset({ keepsChannels: save !== undefined })
    if (live) live.drivenDevice = this.driven!.name
    this.feed?.close()
    this.feed = createRowFeed(all, live, save)
  }
}
