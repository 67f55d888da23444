import { existsSync, statSync } from 'node:fs'
import { inProject, SetupError } from './project.js'

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** @type {() => void} */
export function requireDisplay() {
  if (hasDisplay) return
  throw new SetupError('There is no display to open a window on. "oakling --help" lists what runs without one.')
}

/**
 * Whether `oakling ARGS` asks for the window: no argument, or a lab's path alone. A bare word is a command, so that
 * a mistyped one is reported and makes no lab, unless it names a file and no command.
 * @type {(args: string[]) => boolean}
 */
export function asksForWindow(args) {
  if (args.length === 0) return true
  const [first] = args
  if (args.length > 1 || first.startsWith('-')) return false
  if (/[./\\]/.test(first)) return true
  const isCommand = first === 'help' || existsSync(inProject('main', 'cli', 'commands', `${first}.ts`))
  return !isCommand && statSync(first, { throwIfNoEntry: false })?.isFile() === true
}
