import { Command, CommanderError } from 'commander'
import { statSync } from 'node:fs'
import { CANCELLED, OaklingError, toProblem } from '../../core/errors'
import { fileId } from '../../db/file/sidecars'

const EXIT_FAILURE = 1
const EXIT_USAGE = 2

const HELP_FOOTER = `
A lab is one .oakling file that holds your sessions (recordings), their labels
and what was learned from them. With no command, oakling opens the window on
LAB, or on the lab that you used last.

For a command’s options and an example, run: oakling <command> --help`

/** Commands added with `program.command()` inherit these settings. They report wrong usage with `command.error()`. */
export function createProgram(): Command {
  return new Command('oakling')
    .usage('[LAB] | <command> [options]')
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText('after', HELP_FOOTER)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
    .hook('preAction', (_program, command) => refuseOutputOverInput(command))
}

/** Whether an argument or an option's value is a file goes by its name in the usage. */
const NAMES_A_FILE = /file|lab\b|table|lessons|scenes/i

function refuseOutputOverInput(command: Command): void {
  const { out } = command.opts<{ out?: string }>()
  const outId = out !== undefined && fileId(out)
  if (!outId || !statSync(out).isFile()) return
  const inputs = [
    ...command.registeredArguments.map((argument, at) => [argument.name(), command.processedArgs[at]]),
    ...command.options
      .filter(({ long }) => long !== '--out')
      .map((option) => [option.flags.split(' ').at(-1), command.getOptionValue(option.attributeName())]),
  ] as [string, unknown][]
  for (const [name, value] of inputs) {
    if (!NAMES_A_FILE.test(name) || ![value].flat().some((path) => fileId(String(path)) === outId)) continue
    throw new OaklingError(
      'file-write',
      `Writing to ${out} would overwrite this command's input.`,
      'Give --out another file.',
    )
  }
}

/** Runs one command and returns its exit status. A failure is reported on stderr, in one line. */
export async function runProgram(program: Command, args: string[]): Promise<number> {
  try {
    await program.parseAsync(args, { from: 'user' })
    return 0
  } catch (error) {
    // Commander has already printed its help or its complaint.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'EPIPE') return 0
    const { code, message, remedy } = toProblem(error)
    const cause = code === CANCELLED ? 'Cancelled.' : `${message} ${remedy}`
    // Causes quote file names and cells, whose control characters must not reach the terminal.
    process.stderr.write(`oakling: ${cause.replace(/\p{Cc}+/gu, ' ').trim()}\n`)
    return EXIT_FAILURE
  }
}
