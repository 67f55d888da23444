import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

const CLI = join(import.meta.dirname, '..', '..', 'out', 'main', 'cli.js')

export interface CliOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
  /** In a process group of its own. */
  detached?: boolean
}

export interface CliResult {
  stdout: string
  /** stdout as it was written, for binary output. */
  bytes: Buffer
  stderr: string
  /** Null when a signal ended the command. */
  status: number | null
}

export interface RunningCli {
  child: ChildProcessWithoutNullStreams
  finished: Promise<CliResult>
  /** Resolves once stderr matches, and rejects if the command ends first. */
  waitForStderr(pattern: RegExp): Promise<void>
}

/** Starts the built command line. Call it inside a test: a command still running when the test ends is killed. */
export function spawnCli(args: string[], { cwd, env, detached }: CliOptions = {}): RunningCli {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, detached, env: { ...process.env, ...env } })
  onTestFinished(() => void child.kill('SIGKILL'))
  const chunks: Buffer[] = []
  let stderr = ''
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk))
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text))
  const finished = new Promise<CliResult>((resolve, reject) => {
    child.on('error', reject).on('close', (status) => {
      const bytes = Buffer.concat(chunks)
      resolve({ stdout: bytes.toString(), bytes, stderr, status })
    })
  })
  const waitForStderr = (pattern: RegExp) =>
    new Promise<void>((resolve, reject) => {
      const check = () => pattern.test(stderr) && resolve()
      child.stderr.on('data', check)
      check()
      finished.then(() => reject(new Error(`The command ended without printing ${pattern}:\n${stderr}`)), reject)
    })
  return { child, finished, waitForStderr }
}

/** Runs the built command line to its end, with `input` on its stdin. */
export function runCli(args: string[], options: CliOptions & { input?: string } = {}): Promise<CliResult> {
  const { child, finished } = spawnCli(args, options)
  child.stdin.end(options.input)
  return finished
}
