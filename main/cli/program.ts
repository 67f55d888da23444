import { Command, CommanderError } from 'commander'
import { CANCELLED, toProblem } from '../../core/errors'

const EXIT_FAILURE = 1
const EXIT_USAGE = 2

/** Commands added with `program.command()` inherit these settings. They report wrong usage with `command.error()`. */
export function createProgram(): Command {
  return new Command('oakling')
    .usage('[LAB] | <command> [options]')
    .addHelpText('after', '\nWith no command, opens the window on LAB, or on the lab used last.')
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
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
