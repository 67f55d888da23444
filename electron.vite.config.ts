import vue from '@vitejs/plugin-vue'
import { defineConfig, type UserConfig } from 'electron-vite'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'

/** Each `main/…/NAME.worker.ts` becomes `out/main/NAME.worker.js`. */
function workerEntries(): Record<string, string> {
  const entries: Record<string, string> = {}
  for (const path of readdirSync('main', { recursive: true, encoding: 'utf8' })) {
    if (!path.endsWith('.worker.ts')) continue
    const name = basename(path, '.ts')
    if (name in entries) throw new Error(`Two workers are called ${name}: ${entries[name]} and ${path}`)
    entries[name] = join('main', path)
  }
  return entries
}

const parts: UserConfig = {
  main: {
    build: {
      target: 'node24',
      rolldownOptions: {
        input: { index: 'main/shell/index.ts', cli: 'main/cli/index.ts', ...workerEntries() },
        // Flat output gives every module the same import.meta.dirname, from which it finds the workers.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload is one CommonJS file.
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue()],
    build: { target: 'chrome146', minify: true, rolldownOptions: { input: 'renderer/index.html' } },
  },
}

// The scripts name the parts that are stale; `npm run dev` builds them all.
const wanted = process.env.OAKLING_BUILD_PARTS?.split(',') ?? Object.keys(parts)

export default defineConfig(Object.fromEntries(Object.entries(parts).filter(([name]) => wanted.includes(name))))
