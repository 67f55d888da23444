import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))

/** @type {(...parts: string[]) => string} */
export const inProject = (...parts) => join(root, ...parts)

/** An installed copy comes built, and has nothing to build from. */
export const isCheckout = existsSync(inProject('electron.vite.config.ts'))

/** A step that cannot go on. It is shown as its message alone, with no stack trace. */
export class SetupError extends Error {}

/**
 * Reports on stderr, since stdout belongs to the command's results.
 * @type {(message: string) => void}
 */
export const say = (message) => void process.stderr.write(`${message}\n`)

/**
 * Runs a script's body, and exits with the status that it returns.
 * @type {(body: () => Promise<number>) => Promise<void>}
 */
export async function exitWith(body) {
  try {
    process.exitCode = await body()
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    say(`oakling: ${error.message}`)
    process.exitCode = 1
  }
}
