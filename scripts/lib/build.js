import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { doOnce } from './lock.js'
import { runQuietly } from './processes.js'
import { inProject, root, say } from './project.js'

/** @typedef {'main' | 'preload' | 'renderer'} Part */

const SHARED_SOURCES = ['core', 'package.json', 'package-lock.json', 'electron.vite.config.ts']
const SOURCES = { main: ['main', 'db'], preload: ['preload'], renderer: ['renderer'] }

/** @type {Part[]} */
export const ALL_PARTS = ['main', 'preload', 'renderer']

/**
 * Changes when a file at or under one of the `paths` in `folder` is edited, added, renamed or removed.
 * @type {(folder: string, paths: string[]) => string}
 */
export function fingerprint(folder, paths) {
  const hash = createHash('sha256')
  /** @type {(path: string) => void} */
  const visit = (path) => {
    const stats = statSync(join(folder, path), { throwIfNoEntry: false })
    if (stats?.isDirectory()) for (const name of readdirSync(join(folder, path)).sort()) visit(join(path, name))
    else if (stats) hash.update(`${path}\0${stats.size}\0${stats.mtimeMs}\0`)
  }
  paths.forEach(visit)
  return hash.digest('hex')
}

/** @type {(part: Part) => string} */
const sourcesOf = (part) => fingerprint(root, [...SHARED_SOURCES, ...SOURCES[part]])

/**
 * The stamp lies among the part's output, so any other build, which empties that folder, removes it too.
 * @type {(part: Part) => string}
 */
const stampOf = (part) => inProject('out', part, '.sources')

/** @type {(part: Part) => boolean} */
const isStale = (part) => !existsSync(stampOf(part)) || readFileSync(stampOf(part), 'utf8') !== sourcesOf(part)

/** @type {(parts: Part[]) => void} */
function build(parts) {
  say(`Building ${parts.join(', ')}…`)
  const sources = parts.map(sourcesOf)
  const electronVite = inProject('node_modules', 'electron-vite', 'bin', 'electron-vite.js')
  runQuietly('The build failed.', process.execPath, [electronVite, 'build', '--ignoreConfigWarning'], {
    env: { ...process.env, NODE_ENV: 'production', OAKLING_BUILD_PARTS: parts.join() },
  })
  parts.forEach((part, index) => writeFileSync(stampOf(part), sources[index]))
}

/** @type {(parts: Part[]) => Promise<void>} */
export function ensureBuilt(parts) {
  return doOnce(
    inProject('out', 'build.lock'),
    () => !parts.some(isStale),
    () => build(parts.filter(isStale)),
  )
}
