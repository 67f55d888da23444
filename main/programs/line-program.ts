import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process'
import { setTimeout as delay } from 'node:timers/promises'
import { OaklingError } from '../../core/errors'
import { printable } from '../../core/wording'

const QUOTED_LENGTH = 300
const MAX_LINE_LENGTH = 1_000_000
const KEPT_STDERR_LENGTH = 2000
const EXIT_GRACE_MS = 2000
const LAST_OUTPUT_MS = 200
const IS_WINDOWS = process.platform === 'win32'

/** What a program is called in messages, and at the start of their codes. */
type Noun = 'world' | 'controller'

function quoted(line: string): string {
  return printable(line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line)
}

export function wrongLine(noun: Noun, cause: string, line: string): OaklingError {
  const remedy = 'It must answer each request with one line of JSON, and print anything else to stderr.'
  return new OaklingError(`${noun}-reply`, `The ${noun} ${cause}: ${quoted(line)}`, remedy)
}

/** A user's program that answers each line with one line. After its first fault, every request fails with that fault. */
export class LineProgram {
  private readonly child: ChildProcessWithoutNullStreams
  private readonly ended: Promise<unknown>
  private waiting: { resolve: (line: string) => void; reject: (fault: Error) => void } | null = null
  private fault: Error | null = null
  private closing: Promise<void> | null = null
  private request = ''
  private unfinishedLine = ''
  private stderr = ''

  constructor(
    private readonly noun: Noun,
    command: string,
    onStderr?: (text: string) => void,
  ) {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
    // A process group of its own lets us end all that the shell starts, and keeps Ctrl-C for us to handle.
    const child = spawn(command, { shell: true, detached: !IS_WINDOWS, windowsHide: true, env })
    this.child = child
    process.once('exit', this.killTree)
    // A broken pipe means that the program has gone, which its exit reports better.
    child.stdin.on('error', () => undefined)
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.receive(text))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR_LENGTH)
      onStderr?.(text)
    })
    this.ended = new Promise<string>((resolve) => {
      const exited = (): void => resolve(`exited with ${child.signalCode ?? `status ${child.exitCode}`}`)
      child.on('error', (error) => resolve(`could not be started (${error.message})`))
      // What it left running may hold its pipes open, so that they never close.
      child.on('close', exited).on('exit', () => setTimeout(exited, LAST_OUTPUT_MS).unref())
    }).then((how) => this.failSilent(how, 'Run the command in a terminal to see why.'))
  }

  /** Closes its stdin, gives it a moment to finish, and ends whatever is left of it. */
  close(): Promise<void> {
    this.fail(new OaklingError(`${this.noun}-closed`, `The ${this.noun} has been closed.`))
    this.child.stdin.end()
    return (this.closing ??= Promise.race([this.ended, delay(EXIT_GRACE_MS, null, { ref: false })]).then(() => {
      this.killTree()
      process.off('exit', this.killTree)
      this.child.stdout.destroy()
      this.child.stderr.destroy()
    }))
  }

  /** One request at a time. What `parse` throws is the program's fault. */
  async ask<Answer>(request: object, timeoutS: number, parse: (line: string) => Answer): Promise<Answer> {
    if (this.fault) throw this.fault
    this.request = JSON.stringify(request)
    const hang = (): void =>
      this.failSilent(`did not answer within ${timeoutS} s`, 'It must end each answer with a newline, and flush it.')
    const timer = setTimeout(hang, Math.min(timeoutS * 1000, 2 ** 31 - 1))
    try {
      const line = await new Promise<string>((resolve, reject) => {
        this.waiting = { resolve, reject }
        this.child.stdin.write(`${this.request}\n`)
      })
      return parse(line)
    } catch (error) {
      this.fail(error as Error)
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  private receive(text: string): void {
    if (this.fault) return
    const lines = text.split('\n')
    lines[0] = this.unfinishedLine + lines[0]
    if (lines[0].length > MAX_LINE_LENGTH) {
      return this.fail(wrongLine(this.noun, `sent a line of over ${MAX_LINE_LENGTH} characters`, lines[0]))
    }
    this.unfinishedLine = lines.pop()!
    for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
      if (!this.waiting) return this.fail(wrongLine(this.noun, 'sent a line that was not requested', line))
      this.waiting.resolve(line)
      this.waiting = null
    }
  }

  private failSilent(how: string, remedy: string): void {
    const lastLine = this.unfinishedLine.trim() || this.stderr.trim().split('\n').pop()
    const asked = this.request && ` after the request ${quoted(this.request)}`
    const quote = lastLine ? ` Its last line was: ${quoted(lastLine)}` : ''
    this.fail(new OaklingError(`${this.noun}-silent`, `The ${this.noun} ${how}${asked}.${quote}`, remedy))
  }

  private fail(fault: Error): void {
    if (this.fault) return
    this.fault = fault
    this.waiting?.reject(fault)
    this.waiting = null
    // Later, since `close` itself comes through here.
    queueMicrotask(() => void this.close())
  }

  private readonly killTree = (): void => {
    const { pid, exitCode } = this.child
    if (pid === undefined) return
    if (IS_WINDOWS) {
      if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
      return
    }
    try {
      process.kill(-pid, 'SIGKILL')
    } catch {
      // Nothing of it is left.
    }
  }
}
