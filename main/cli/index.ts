import type { Command } from 'commander'
import { constants } from 'node:os'
import { toProblem } from '../../core/errors'
import { description, version } from '../../package.json'
import { explainFileError } from '../disk/file-errors'
import { COMMAND_GROUPS } from './command-groups'
import { createProgram, runProgram } from './program'

const commands = import.meta.glob<{ register(program: Command): void }>('./commands/*.ts', { eager: true })

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure, and no reason to stop a recording.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return
    const { message, remedy } = toProblem(explainFileError(error, 'write', 'the output'))
    if (stream === process.stdout) process.stderr.write(`oakling: ${message} ${remedy}\n`)
    process.exitCode = 1
  })
}

// The launcher's channel closes only when it was killed outright. Go with it, or the port and the lab would stay locked.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
// On Windows the launcher passes signals this way. One that nothing listens for ends the command, as it would elsewhere.
process.on('message', ({ signal }: { signal: NodeJS.Signals }) => {
  if (!process.emit(signal, signal)) process.exit(128 + constants.signals[signal])
})
process.channel?.unref()

const program = createProgram().description(description).version(version)
for (const [heading, names] of Object.entries(COMMAND_GROUPS)) {
  program.commandsGroup(heading)
  for (const name of names) commands[`./commands/${name}.ts`].register(program)
}
program.commandsGroup('Get started:').helpCommand('help [command]', 'Show the help for a command')

const status = await runProgram(program, process.argv.slice(2))
if (status !== 0) process.exitCode = status
