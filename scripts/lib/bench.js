import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import { prepareForWindowTests, runWithDisplay } from './launch.js'
import { inProject, root, say, SetupError } from './project.js'

const SUFFIX = '.bench.ts'
/** The status after Ctrl-C. */
const INTERRUPTED = 130

/**
 * Bundles a benchmark as the product is bundled, since a test runner's module wrappers would slow the code measured.
 * @type {(name: string) => Promise<string>}
 */
async function bundle(name) {
  const { build } = await import('vite')
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['better-sqlite3', 'serialport', '@playwright/test', 'vitest'] },
    build: {
      ssr: `test/bench/${name}${SUFFIX}`,
      outDir: 'out/bench',
      target: 'node24',
      rolldownOptions: { output: { entryFileNames: `${name}.js`, chunkFileNames: '[name]-[hash].js' } },
    },
  })
  return inProject('out', 'bench', `${name}.js`)
}

/**
 * Runs the benchmarks named, or all of them, each in a process of its own. Fails if any crashes or misses a target.
 * @type {(wanted: string[]) => Promise<number>}
 */
export async function runBenchmarks(wanted) {
  /** @type {(path: string) => string} */
  const nameOf = (path) => basename(path, SUFFIX)
  const known = readdirSync(inProject('test', 'bench'))
    .filter((file) => file.endsWith(SUFFIX))
    .map(nameOf)
  const names = wanted.length > 0 ? wanted.map(nameOf) : known
  const unknown = names.find((name) => !known.includes(name))
  if (unknown) throw new SetupError(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`)

  const runtime = await prepareForWindowTests()
  const env = { OAKLING_WORKERS_DIR: inProject('out', 'main'), ELECTRON_RUN_AS_NODE: '1' }
  const failed = []
  for (const name of names) {
    say(`\n── ${name}`)
    const status = await runWithDisplay(runtime, runtime.executable, ['--expose-gc', await bundle(name)], env)
    if (status === INTERRUPTED) return status
    if (status !== 0) failed.push(name)
  }
  if (failed.length > 0) say(`\nMissed a target or failed: ${failed.join(', ')}`)
  return failed.length > 0 ? 1 : 0
}
