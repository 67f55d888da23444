import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { doOnce } from './lock.js'
import { runQuietly } from './processes.js'
import { inProject, root, say } from './project.js'

/** @type {(path: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => JSON.parse(readFileSync(path, 'utf8')).packages

/**
 * Whether npm's record of what it installed in `folder` matches the lock file. Optional packages may be for another system.
 * @type {(folder: string) => boolean}
 */
export function isInstallCurrent(folder) {
  const record = join(folder, 'node_modules', '.package-lock.json')
  if (!existsSync(record)) return false
  const installed = packagesIn(record)
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, wanted]) => path === '' || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  )
}

/** @type {() => Promise<void>} */
export const ensureDependencies = () =>
  doOnce(
    inProject('out', 'install.lock'),
    () => isInstallCurrent(root),
    () => {
      say('Installing npm packages…')
      // Both native modules ship prebuilt; their install scripts would only ask for Python and a compiler.
      // The shell finds npm.cmd on Windows.
      const install = 'npm ci --global=false --ignore-scripts --include=dev --no-audit --no-fund'
      runQuietly('The npm packages could not be installed.', install, [], { shell: true })
    },
  )
