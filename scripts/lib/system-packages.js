import { spawnSync } from 'node:child_process'
import { isOnPath, isRoot, runQuietly } from './processes.js'
import { say, SetupError } from './project.js'

/** Electron links to these even when it runs with no window. */
export const RUNTIME_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1']
/** What a window needs on a machine with no desktop. */
export const XVFB_PACKAGES = ['xvfb', 'xauth', 'libxss1', 'libxtst6', 'fonts-dejavu-core']
export const PSEUDO_TERMINAL_PACKAGES = ['socat']
/** What runs exported concepts. Only CI must have them: elsewhere their tests are skipped. */
export const EXPORT_TEST_PACKAGES = process.env.CI ? ['gcc', 'g++', 'libc6-dev', 'python3'] : []
/** What compiles the sketch. Someone who is not root need not have them, except in CI: their tests are skipped. */
export const FIRMWARE_TEST_PACKAGES = isRoot || process.env.CI ? ['gcc-avr', 'avr-libc', 'arduino-core-avr'] : []

/**
 * The `wanted` packages that a dpkg-query listing lacks. Newer releases add "t64" to the names of some libraries.
 * @type {(wanted: string[], listing: string) => string[]}
 */
export function missingPackages(wanted, listing) {
  const installed = new Set(Array.from(listing.matchAll(/^installed (\S+?)(?:t64)?$/gm), (match) => match[1]))
  return wanted.filter((name) => !installed.has(name))
}

/** @type {(name: string) => string} */
function nameInThisRelease(name) {
  const renamed = `${name}t64`
  return spawnSync('apt-cache', ['show', renamed]).status === 0 ? renamed : name
}

/**
 * On Debian and its relatives, installs what is missing when run as root, and otherwise names it in a line to paste.
 * @type {(wanted: string[]) => void}
 */
export function ensureSystemPackages(wanted) {
  if (process.platform !== 'linux' || !isOnPath('apt-get')) return
  const names = wanted.flatMap((name) => [name, `${name}t64`])
  const query = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package}\n', ...names], {
    encoding: 'utf8',
  })
  const missing = missingPackages(wanted, query.stdout ?? '')
  if (missing.length === 0) return
  if (!isRoot) {
    const line = `sudo apt-get install -y ${missing.map(nameInThisRelease).join(' ')}`
    throw new SetupError(`Some system packages are missing. Install them with:\n${line}`)
  }
  say(`Installing ${missing.join(', ')}…`)
  // One unreachable source fails the update, though the others may hold all that we need.
  spawnSync('apt-get', ['update'], { stdio: 'ignore' })
  runQuietly(
    'The system packages could not be installed.',
    'apt-get',
    ['install', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120', ...missing.map(nameInThisRelease)],
    { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } },
  )
}
