import { Option, type Command } from 'commander'
import { OaklingError } from '../../../core/errors'
import { type ExportOption, MAX_RESAMPLE_HZ } from '../../../core/files/export-choices'
import { printable } from '../../../core/wording'
import { printSessions, exportSessions } from '../../files/export-sessions'
import { SESSION_EXPORTERS, sessionExporterFor } from '../../files/formats'
import { withLab, type Lab } from '../../lab/lab'
import { findMemory } from '../find-memory'
import { nonNegativeNumber, positiveNumber } from '../options'
import { withProgress } from '../with-progress'

interface Flags {
  format: string
  out?: string
  all?: boolean
  from?: number
  to?: number
  rate?: number
  labels?: boolean
  memory?: string[]
  of?: string
}

function formatsWith(option: ExportOption, joint = ', '): string {
  return SESSION_EXPORTERS.flatMap(({ name, options }) => (options.includes(option) ? name : [])).join(joint)
}

export function register(program: Command): void {
  program
    .command('export')
    .description('Export sessions or their labels, or copy some sessions to a new lab file')
    .argument('<lab>', 'the lab file')
    .argument('[sessions...]', 'the names or ids of the sessions to export')
    .addOption(
      new Option('--format <format>', 'the output format')
        .choices(SESSION_EXPORTERS.map(({ name }) => name))
        .default('csv'),
    )
    .option('--out <file>', 'the file to write (default: stdout)')
    .option('--all', 'export every session of the lab')
    .option(
      '--from <seconds>',
      `start at this time (for ${formatsWith('range')}; default: the start)`,
      nonNegativeNumber,
    )
    .option('--to <seconds>', `end at this time (for ${formatsWith('range')}; default: the end)`, nonNegativeNumber)
    .option(
      '--rate <hz>',
      `resample at this rate, repeating the last value (for ${formatsWith('rate')})`,
      positiveNumber,
    )
    .option('--labels', `add a label column (for ${formatsWith('labels')})`)
    .option('--memory <names...>', `the memories to include (for ${formatsWith('memories')})`)
    .option('--of <device>', `the device to export, if the session has several (for ${formatsWith('device')})`)
    .addHelpText('after', '\nExample:\n  oakling export study.oakling "Run 3" --labels --out run3.csv')
    .action((labPath: string, names: string[], flags: Flags, command: Command) => {
      const misuse = findMisuse(names, flags)
      if (misuse) command.error(`error: ${misuse}`, { exitCode: 2 })
      const { format, out, from: fromS, to: toS, rate: rateHz, labels: withLabels } = flags
      return withLab(labPath, 'read', async (lab) => {
        const memoryIds = await Promise.all((flags.memory ?? []).map((name) => findMemory(lab, name)))
        const choices = {
          memoryIds,
          sessionIds: names.length > 0 || flags.all ? await findSessions(lab, names) : [],
          format,
          fromS,
          toS,
          rateHz,
          withLabels,
          of: flags.of,
        }
        const notes =
          out === undefined
            ? await printSessions(lab, choices)
            : await withProgress('Exporting', (job) => exportSessions(lab, choices, out, job))
        for (const note of notes) process.stderr.write(`${printable(note)}\n`)
      })
    })
}

function findMisuse(
  names: string[],
  { format, out, all = false, from, to, rate, labels, memory, of }: Flags,
): string | undefined {
  if (all ? names.length > 0 : names.length === 0 && !memory) return 'name the sessions to export, or give --all'
  const { options, stdout } = sessionExporterFor(format)
  const uses: [given: unknown, ExportOption, complaint: string][] = [
    [rate, 'rate', '--rate and --labels go with --format'],
    [labels, 'labels', '--rate and --labels go with --format'],
    [memory, 'memories', '--memory goes with --format'],
    [of, 'device', '--of goes with --format'],
    [from ?? to, 'range', '--from and --to go with'],
  ]
  for (const [given, option, complaint] of uses)
    if (given !== undefined && !options.includes(option)) return `${complaint} ${formatsWith(option, ' or ')}`
  if ((from ?? 0) > (to ?? Infinity)) return '--from must not be later than --to'
  if ((rate ?? 0) > MAX_RESAMPLE_HZ) return `--rate can be at most ${MAX_RESAMPLE_HZ}`
  if (out === undefined && !stdout) return `--format ${format} needs --out`
  if (out === undefined && stdout === 'pipe' && process.stdout.isTTY) return `--format ${format} needs --out or a pipe`
  return undefined
}

/** Without names, every session, oldest first. */
async function findSessions(lab: Lab, names: string[]): Promise<string[]> {
  const sessions =
    names.length > 0
      ? await Promise.all(names.map((name) => lab.read('sessions.find', name)))
      : (await lab.read('sessions.list')).reverse()
  if (sessions.length === 0) throw new OaklingError('no-session', 'This lab has no sessions.', 'Record or import one.')
  return [...new Set(sessions.map(({ id }) => id))]
}
