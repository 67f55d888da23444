import { readSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { SerialPort } from 'serialport'
import { type Problem, toProblem } from '../../../core/errors'
import type { BoardIdentity, ByteListener, ByteSource } from './byte-source'
import { controlLinesError, openingError, unpluggedError } from './port-errors'
import { identify, type ListPorts, locate, type PortIdentity } from './port-identity'
import { StandbyStop } from './standby-stop'

type Port = Awaited<ReturnType<typeof SerialPort.binding.open>>

export interface PortOptions {
  /** Both lines are raised by default, as opening a port does. */
  dtr?: boolean
  rts?: boolean
  /** Stands in for the system's list of ports. */
  list?: ListPorts
}

const READ_BYTES = 65_536
/** A terminal hands over at most 4 KB at a time. After a read this long, more is probably waiting. */
const BACKLOG_BYTES = 1024
const MAX_UNSENT_BYTES = 4096
const PROBE_INTERVAL_MS = 250
/** The library's `write`, `drain` and `close` can hang on a device that has gone. */
const DEADLINE_MS = 500
/** libuv's poll flags. */
const [READABLE, WRITABLE] = [1, 2]

/** The library's poller watches only for the newest request, so a blocked write would stop all reading. */
function pollBothWays(port: Port): void {
  if (!('poller' in port)) return
  const { poller } = port
  const poll = poller.poll.bind(poller)
  const awaited = (event: string, flag: number): number => (poller.listenerCount(event) > 0 ? flag : 0)
  poller.poll = (flags = 0): void => poll(flags | awaited('readable', READABLE) | awaited('writable', WRITABLE))
}

/** Takes a flood in few, large reads, since each costs a turn of the event loop and a buffer. Throws as `readSync` does. */
function readBacklog(fd: number, buffer: Buffer): number {
  let byteCount = readSync(fd, buffer)
  try {
    for (let added = byteCount; added >= BACKLOG_BYTES && byteCount < buffer.length; byteCount += added) {
      added = readSync(fd, buffer, byteCount, buffer.length - byteCount, null)
    }
  } catch {
    // Nothing more is waiting, or the port has gone, which the next read finds too.
  }
  return byteCount
}

/** Answers 0 after a hang-up, which the library's own read would retry in a busy loop. */
async function read(port: Port, buffer: Buffer): Promise<number> {
  if (!('poller' in port)) return (await port.read(buffer, 0, buffer.length)).bytesRead
  while (port.isOpen) {
    const failure = await new Promise((resolve) => port.poller.once('readable', resolve))
    if (port.fd === null) break
    try {
      // The descriptor never blocks.
      return readBacklog(port.fd, buffer)
    } catch (error) {
      if (failure || (error as NodeJS.ErrnoException).code !== 'EAGAIN') break
    }
  }
  return 0
}

async function withDeadline(work: Promise<unknown>): Promise<void> {
  const done = new AbortController()
  await Promise.race([work, sleep(DEADLINE_MS, undefined, { signal: done.signal })]).catch(() => undefined)
  done.abort()
}

/** A serial port, through the library's binding: its stream would buffer without limit. Main thread only. */
export class SerialSource implements ByteSource {
  controlLinesProblem: Problem | undefined
  private listener: ByteListener | undefined
  private probe: NodeJS.Timeout | undefined
  private writing: Promise<void> = Promise.resolve()
  private unsentBytes = 0
  private closing: Promise<void> | undefined
  private standby: StandbyStop | undefined

  private constructor(
    private readonly port: Port,
    private readonly identity: PortIdentity,
    private readonly options: PortOptions,
  ) {
    pollBothWays(port)
  }

  static async open(path: string, baud: number, options: PortOptions = {}): Promise<SerialSource> {
    return SerialSource.openBoard(await identify(path, options.list), baud, options)
  }

  private static async openBoard(identity: PortIdentity, baud: number, options: PortOptions): Promise<SerialSource> {
    const { binding } = (await import('serialport')).SerialPort
    const port = await binding.open({ path: identity.path, baudRate: baud }).catch((error: unknown) => {
      throw openingError(identity.path, baud, error)
    })
    const source = new SerialSource(port, identity, options)
    const { dtr = true, rts = true } = options
    // Always both: Windows opens a port with RTS low and DTR high, which holds many ESP32 boards in their bootloader.
    const setting = port.set({ dtr, rts }).catch((error: unknown) => {
      const isPseudoTerminal = identity.linkedAtMs !== undefined
      if (!isPseudoTerminal) source.controlLinesProblem = toProblem(controlLinesError(identity.path, error))
    })
    await withDeadline(setting)
    return source
  }

  get board(): BoardIdentity {
    const { path, listed, hasTwin } = this.identity
    const usbId = [listed?.vendorId, listed?.productId, listed?.serialNumber].filter(Boolean).join(':')
    return { path, usbId, isUnique: Boolean(listed?.serialNumber) && !hasTwin }
  }

  get isSending(): boolean {
    return this.unsentBytes > 0
  }

  async reopen(): Promise<SerialSource | undefined> {
    await this.close()
    const identity = await locate(this.identity, this.options.list)
    // A port that has just appeared may be busy or forbidden for a moment, while the system sets it up.
    return (
      identity && SerialSource.openBoard(identity, this.port.openOptions.baudRate, this.options).catch(() => undefined)
    )
  }

  /** Unlike opening the port again, this resets no board. False where the port cannot do that rate. */
  setBaud(baud: number): Promise<boolean> {
    return this.port.update({ baudRate: baud }).then(
      () => true,
      () => false,
    )
  }

  listen(listener: ByteListener): void {
    this.listener = listener
    // Some drivers wake no reader at an unplug. Asking for the baud rate does fail.
    if (process.platform === 'linux') {
      this.probe = setInterval(() => void this.port.getBaudRate().catch(() => this.lose()), PROBE_INTERVAL_MS)
    }
    void this.readUntilClosed(listener)
  }

  write(bytes: Uint8Array): boolean {
    if (this.closing || this.unsentBytes >= MAX_UNSENT_BYTES) return false
    this.unsentBytes += bytes.length
    this.writing = this.writing
      .then(() => this.port.write(Buffer.from(bytes)))
      .then(
        () => void (this.unsentBytes -= bytes.length),
        () => this.lose(),
      )
    return true
  }

  stopIfKilled(stop: Uint8Array | null): void {
    const { port, standby } = this
    if (this.closing) return
    if (!stop) {
      this.standby = undefined
      this.writing = this.writing.then(() => standby?.dismiss())
    } else if (!standby?.isWaiting) {
      const fd = 'poller' in port ? port.fd : null
      this.standby = new StandbyStop({ path: this.identity.path, baud: port.openOptions.baudRate, fd }, stop)
    }
  }

  close(): Promise<void> {
    clearInterval(this.probe)
    // macOS may discard what has not left when a port closes, and the last bytes are often a stop.
    this.closing ??= withDeadline(this.writing.then(() => this.port.drain())).then(() =>
      Promise.all([this.standby?.dismiss(), withDeadline(this.port.close())]).then(() => undefined),
    )
    return this.closing
  }

  private async readUntilClosed(listener: ByteListener): Promise<void> {
    const buffer = Buffer.alloc(READ_BYTES)
    while (this.port.isOpen) {
      const byteCount = await read(this.port, buffer).catch(() => 0)
      if (byteCount === 0) return this.lose()
      listener.onBytes(new Uint8Array(buffer.subarray(0, byteCount)))
    }
  }

  private lose(): void {
    if (this.closing) return
    void this.close()
    this.listener?.onLost(toProblem(unpluggedError(this.identity.path)))
  }
}
