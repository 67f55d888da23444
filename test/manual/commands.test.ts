// Types each page's commands into a shell, in order, and compares what they print with the page.
import { execFile } from 'node:child_process'
import { copyFileSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { spawnCli } from '../support/cli'
import { scratchFolder } from '../support/lab'
import { NO_PTY, openPty, openPtyPair } from '../support/pty'
import { blocksOf, captures, commandsOf, find, MANUAL, read, ROOT } from './pages'

const PYTHON = process.env.OAKLING_PANDAS_PYTHON
/** Set it to try the manual on an installed `oakling`. */
const COMMAND = process.env.OAKLING_COMMAND ?? `"${process.execPath}" "${join(ROOT, 'out', 'main', 'cli.js')}"`
const ROBOT_PORT = '/dev/ttyUSB0'

const sharedFolder = mkdtempSync(join(tmpdir(), 'oakling-manual-'))
afterAll(() => rmSync(sharedFolder, { recursive: true, force: true }))

async function typed(command, cwd) {
  const PATH = [PYTHON && dirname(PYTHON), process.env.PATH].filter(Boolean).join(delimiter)
  const script = `set -o pipefail; exec 2>&1; oakling() { ${COMMAND} "$@"; }; ${command}`
  // An installed command must run its own workers, or two copies of SQLite would share one lab's locks.
  const env = { ...process.env, PATH, OAKLING_WORKERS_DIR: undefined }
  const { stdout } = await promisify(execFile)('bash', ['-c', script], { cwd, env }).catch((error) =>
    expect.fail(`${command}\n${error.stdout}`),
  )
  return stdout
}

/** Most guides begin by generating the example lab. That is slow, so it is done once and copied. */
let example
async function exampleLab(name, cwd) {
  const printed = await (example ??= typed('oakling example first.oakling', sharedFolder))
  copyFileSync(join(sharedFolder, 'first.oakling'), join(cwd, name))
  return printed.replace('first.oakling', name)
}

async function boardPrinting(lines) {
  const board = await openPty()
  const timer = setInterval(() => void board.write(lines), 100)
  onTestFinished(() => (clearInterval(timer), board.close()))
  return board.path
}

async function simulatedRobot() {
  const cable = await openPtyPair()
  onTestFinished(cable.close)
  await spawnCli(['simulate', '--port', cable.paths[0], '--robot', 'rover', '--room', '7']).waitForStderr(/\n/)
  return cable.paths[1]
}

/** Saves the page's files, and plugs in its devices. Gives the real port for each one that the page names. */
async function setUp(page, cwd) {
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'))
  const ports = new Map()
  for (const { name, text } of blocksOf(page)) {
    if (name.startsWith('/dev/')) ports.set(name, await boardPrinting(text))
    else if (name) writeFileSync(join(cwd, name), text)
  }
  if (read(page).includes(`--port ${ROBOT_PORT}`)) ports.set(ROBOT_PORT, await simulatedRobot())
  return ports
}

/** A line of "…" stands for lines that the page leaves out. */
const patternOf = (output) => new RegExp(`^${output.split(/^…\n/m).map(RegExp.escape).join('[^]*')}$`)
const withoutNumbers = (text) => text.replaceAll(/\d[\d.,]*/g, '0')

for (const page of MANUAL.filter((each) => commandsOf(each).length > 0)) {
  const lacksPandas = read(page).includes('import pandas') && !PYTHON
  test.skipIf(NO_PTY || lacksPandas)(`${page} prints what it shows`, { timeout: 240_000 }, async () => {
    const cwd = scratchFolder()
    const ports = await setUp(page, cwd)
    const recordedLabs = new Set()
    for (const { command, output } of commandsOf(page)) {
      const [, subcommand, lab] = command.split(' ')
      if (subcommand === 'record') recordedLabs.add(lab)
      const real = [...ports].reduce((text, [shown, path]) => text.replaceAll(shown, path), command)
      const printed = subcommand === 'example' ? await exampleLab(lab, cwd) : await typed(real, cwd)
      const asShown = [...ports].reduce((text, [shown, path]) => text.replaceAll(path, shown), printed)
      // What is recorded in real time has other numbers on every run.
      const comparable = real !== command || recordedLabs.has(lab) ? withoutNumbers : String
      expect.soft(comparable(asShown.replaceAll(/ +$/gm, '')), command).toMatch(patternOf(comparable(output)))
    }
  })
}

test('the manual lists every command, and names no option that is not there', () => {
  const commands = readdirSync(join(ROOT, 'main', 'cli', 'commands')).map((file) => file.replace('.ts', ''))
  const listed = captures('docs/reference/command-line.md', /`(\w+)[ `]/g)
  expect(commands.filter((command) => !listed.includes(command))).toEqual([])

  const named = MANUAL.flatMap((page) => captures(page, /`oakling ([a-z]+)/g))
  expect(named.filter((command) => !commands.includes(command))).toEqual([])

  const declared = find(['main/cli/**/*.ts']).flatMap((source) => captures(source, /['`](--[a-z-]+)/g))
  const options = MANUAL.flatMap((page) => captures(page, /`(?:oakling [^`]*?)?(--[a-z-]+)/g))
  expect(options).toContain('--vary')
  expect(options.filter((option) => ![...declared, '--help'].includes(option))).toEqual([])
})
