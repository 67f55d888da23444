// Every npm script is a task here, and each installs and builds what it needs. They run on Node 20.19 or later.
import { runBenchmarks } from './lib/bench.js'
import { ALL_PARTS, ensureBuilt } from './lib/build.js'
import { ensureDependencies } from './lib/dependencies.js'
import {
  checkSandbox,
  openWindow,
  prepare,
  prepareForWindowTests,
  runWithDisplay,
  runCommandLine,
  runOnElectronNode,
} from './lib/launch.js'
import { packageApp } from './lib/packaging.js'
import { pythonWithPandas } from './lib/pandas.js'
import { isRoot, run, windowEnvironment } from './lib/processes.js'
import { exitWith, inProject, say } from './lib/project.js'
import { hasDisplay } from './lib/route.js'
import { EXPORT_TEST_PACKAGES, FIRMWARE_TEST_PACKAGES, PSEUDO_TERMINAL_PACKAGES } from './lib/system-packages.js'

const [name, ...args] = process.argv.slice(2)
/** In the title of a test that `npm test` leaves to `npm test -- --all`. */
const SLOW = '@slow'

/** @typedef {(args: string[]) => Promise<number>} Task */

/** @type {(script: string, args: string[], options?: Parameters<typeof run>[2]) => Promise<number>} */
async function tool(script, args, options = { yields: name === 'test' }) {
  await ensureDependencies()
  return run(process.execPath, [inProject('node_modules', script), ...args], options)
}

/** @type {(steps: Array<() => Promise<number>>) => Promise<number>} */
async function untilFailure(steps) {
  for (const step of steps) {
    const status = await step()
    if (status !== 0) return status
  }
  return 0
}

/** @type {(steps: Record<string, () => Promise<number>>) => Promise<string[]>} */
async function namesOfFailed(steps) {
  const failed = []
  for (const [name, step] of Object.entries(steps)) if ((await step()) !== 0) failed.push(name)
  return failed
}

/** @type {(args: string[]) => string[]} */
const orEverything = (args) => (args.some((arg) => !arg.startsWith('-')) ? args : [...args, '.'])

/** @type {(action: string, paths: string[]) => Promise<number>} */
const prettier = (action, paths) =>
  tool('prettier/bin/prettier.cjs', [action, '--log-level=warn', '--ignore-unknown', ...orEverything(paths)])

/** @type {Record<string, Task>} */
const tasks = {
  start(args) {
    if (hasDisplay) return openWindow(args)
    say('There is no display to open a window on, so here is the tour in the terminal: oakling demo')
    return runCommandLine(['demo'])
  },

  async dev(args) {
    const runtime = await prepare([])
    checkSandbox(runtime)
    const env = { ...windowEnvironment(), ELECTRON_EXEC_PATH: runtime.executable }
    const switches = isRoot ? ['--noSandbox'] : []
    return tool('electron-vite/bin/electron-vite.js', ['dev', '--watch', ...switches, ...args], { env })
  },

  async build() {
    await ensureDependencies()
    await ensureBuilt(ALL_PARTS)
    return 0
  },

  format: (paths) => prettier('--write', paths),

  lint: (args) => tool('eslint/bin/eslint.js', ['--max-warnings=0', ...orEverything(args)]),

  types: (projects) =>
    untilFailure(
      (projects.length > 0 ? projects : ['core', 'node', 'web']).map(
        (name) => () =>
          tool(name === 'web' ? 'vue-tsc/bin/vue-tsc.js' : 'typescript/bin/tsc', ['-p', `tsconfig.${name}.json`]),
      ),
    ),

  async unit(args) {
    const runtime = await prepare(
      ['main'],
      [...PSEUDO_TERMINAL_PACKAGES, ...EXPORT_TEST_PACKAGES, ...FIRMWARE_TEST_PACKAGES],
    )
    const env = { OAKLING_PANDAS_PYTHON: process.env.OAKLING_PANDAS_PYTHON ?? (await pythonWithPandas()) }
    return runOnElectronNode(runtime, [inProject('node_modules', 'vitest', 'vitest.mjs'), 'run', ...args], { env })
  },

  async e2e(args) {
    const runtime = await prepareForWindowTests()
    const playwright = [inProject('node_modules', '@playwright', 'test', 'cli.js'), 'test', ...args]
    return runWithDisplay(runtime, process.execPath, playwright)
  },

  bench: runBenchmarks,

  screenshots: () => tasks.e2e(['--config', inProject('test', 'screenshots')]),

  pack: (args) => packageApp('folder', args),

  dist: (args) => packageApp('installers', args),

  async test(flags) {
    const isAll = flags.includes('--all')
    await ensureDependencies()
    // The tests often wait on ports and windows, which leaves time for the checks. These print only what they find.
    const lint = { lint: () => tasks.lint([]) }
    const checks = { format: () => prettier('--check', []), types: () => tasks.types([]) }
    const tests = {
      unit: () => tasks.unit(isAll ? [] : ['--testNamePattern', `^(?!.*${SLOW})`]),
      e2e: () => tasks.e2e(isAll ? [] : ['--grep-invert', SLOW]),
    }
    const failed = (await Promise.all([lint, checks, tests].map(namesOfFailed))).flat()
    say(
      failed.length > 0
        ? `\nFailed: ${failed.join(', ')}`
        : `\nPassed.${isAll ? '' : ' To run the slow tests too: npm test -- --all'}`,
    )
    return Number(failed.length > 0)
  },
}

await exitWith(() => tasks[name](args))
