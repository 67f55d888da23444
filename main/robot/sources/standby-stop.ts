import { type ChildProcess, spawn } from 'node:child_process'
import { workerPath } from '../../jobs/threads'

export interface OpenPort {
  path: string
  baud: number
  /** Null on Windows, where a port cannot be shared. */
  fd: number | null
}

/** Its input ends only when this process does. Nobody hears an answer then, so the stop is sent three times. */
const SCRIPT = `trap '' HUP INT TERM; read -r line; for try in 1 2 3; do printf "$1" >&3; sleep 0.1; done`

function start({ path, baud, fd }: OpenPort, stop: Uint8Array): ChildProcess {
  // In a process group of its own, it outlives whatever is sent to ours.
  const options = { detached: true, windowsHide: true }
  if (fd === null) {
    const args = [workerPath('standby-stop'), path, String(baud), Buffer.from(stop).toString('hex')]
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
    return spawn(process.execPath, args, { ...options, env, stdio: ['pipe', 'ignore', 'ignore'] })
  }
  const octal = [...stop].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')
  const args = ['-c', SCRIPT, 'oakling-standby-stop', octal]
  return spawn('/bin/sh', args, { ...options, env: { PATH: '/usr/bin:/bin' }, stdio: ['pipe', 'ignore', 'ignore', fd] })
}

/** A separate process that sends a robot its stop if this one dies, however that happens. */
export class StandbyStop {
  private readonly child: ChildProcess
  private readonly ended: Promise<unknown>

  constructor(port: OpenPort, stop: Uint8Array) {
    this.child = start(port, stop)
    this.ended = new Promise((resolve) => this.child.on('exit', resolve).on('error', resolve))
    this.child.unref()
  }

  get isWaiting(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null
  }

  /** It sends nothing, and has let go of the port when this resolves. */
  async dismiss(): Promise<void> {
    this.child.ref()
    this.child.kill('SIGKILL')
    await this.ended
  }
}
