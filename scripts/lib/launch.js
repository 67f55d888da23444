import { ALL_PARTS, ensureBuilt } from './build.js'
import { ensureDependencies } from './dependencies.js'
import { isRoot, run } from './processes.js'
import { inProject, root, SetupError } from './project.js'
import { ensureRuntime } from './runtime.js'
import { ensureSystemPackages, RUNTIME_PACKAGES } from './system-packages.js'

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/**
 * Installs and builds whatever is missing or stale.
 * @type {(parts: import('./build.js').Part[], systemPackages?: string[]) => Promise<import('./runtime.js').Runtime>}
 */
export async function prepare(parts, systemPackages = []) {
  ensureSystemPackages([...RUNTIME_PACKAGES, ...systemPackages])
  await ensureDependencies()
  const runtime = await ensureRuntime()
  await ensureBuilt(parts)
  return runtime
}

/**
 * Runs a script on Electron's own Node, the runtime that ships. better-sqlite3 crashes Node 20.
 * @type {(runtime: import('./runtime.js').Runtime, args: string[], cwd?: string) => Promise<number>}
 */
export const runOnElectronNode = (runtime, args, cwd = root) =>
  run(runtime.executable, args, { cwd, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } })

/** @type {() => NodeJS.ProcessEnv} */
export const windowEnvironment = () => ({ ...process.env, ELECTRON_RUN_AS_NODE: undefined })

/** @type {(args: string[]) => Promise<number>} */
export async function runCommandLine(args) {
  return runOnElectronNode(await prepare(['main']), [inProject('out', 'main', 'cli.js'), ...args], process.cwd())
}

/** @type {(args: string[]) => Promise<number>} */
export async function openWindow(args) {
  if (!hasDisplay)
    throw new SetupError('There is no display to open a window on. "oakling --help" lists what runs without one.')
  const runtime = await prepare(ALL_PARTS)
  // Chromium refuses to start its sandbox as root.
  const switches = isRoot ? ['--no-sandbox'] : []
  return run(runtime.executable, [root, ...switches, ...args], { cwd: process.cwd(), env: windowEnvironment() })
}
