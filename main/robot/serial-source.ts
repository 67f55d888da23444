import { setTimeout as sleep } from 'node:timers/promises'
import { SerialPort } from 'serialport'
import { toProblem } from '../../core/errors'
import type { ByteListener, ByteSource } from './byte-source'
import { openingError, unpluggedError } from './port-errors'

type Port = Awaited<ReturnType<typeof SerialPort.binding.open>>

const READ_BYTES = 65_536
const MAX_UNSENT_BYTES = 4096
const PROBE_INTERVAL_MS = 250
/** The library's writes and its `close` can hang on a device that has gone. */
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

async function withDeadline(work: Promise<unknown>): Promise<void> {
  const done = new AbortController()
  await Promise.race([work, sleep(DEADLINE_MS, undefined, { signal: done.signal })]).catch(() => undefined)
  done.abort()
}

/** A serial port, through the library's binding: its stream would buffer without limit. Main thread only. */
export class SerialSource implements ByteSource {
  private readonly port: Port
  private readonly path: string
  private listener: ByteListener | undefined
  private probe: NodeJS.Timeout | undefined
  private writing: Promise<void> = Promise.resolve()
  private unsentBytes = 0
  private closing: Promise<void> | undefined

  private constructor(port: Port, path: string) {
    this.port = port
    this.path = path
    pollBothWays(port)
  }

  static async open(path: string, baud: number): Promise<SerialSource> {
    const port = await SerialPort.binding.open({ path, baudRate: baud }).catch((error: unknown) => {
      throw openingError(path, baud, error)
    })
    return new SerialSource(port, path)
  }

  listen(listener: ByteListener): void {
    this.listener = listener
    // On Linux an unplug in mid-stream raises nothing, and reading spins. Asking for the baud rate does fail.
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

  close(): Promise<void> {
    clearInterval(this.probe)
    return (this.closing ??= withDeadline(this.writing).then(() => withDeadline(this.port.close())))
  }

  private async readUntilClosed(listener: ByteListener): Promise<void> {
    const buffer = Buffer.alloc(READ_BYTES)
    while (this.port.isOpen) {
      const read = await this.port.read(buffer, 0, READ_BYTES).catch(() => undefined)
      if (!read) return this.lose()
      listener.onBytes(new Uint8Array(buffer.subarray(0, read.bytesRead)))
    }
  }

  private lose(): void {
    if (this.closing) return
    void this.close()
    this.listener?.onLost(toProblem(unpluggedError(this.path)))
  }
}
