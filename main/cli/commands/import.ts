import { Option, type Command } from 'commander'
import { counted } from '../../../core/wording'
import { importChoices } from '../../../core/api/files'
import { printable } from '../../../core/tables/notes'
import { planSession } from '../../../core/tables/session-plan'
import { TIME_UNITS, type TimeUnit } from '../../../core/tables/time-plan'
import { importSession } from '../../files/import-session'
import { inspectTable } from '../../files/table-file'
import { withLab } from '../../lab/lab'
import { positiveNumber } from '../options'
import { withProgress } from '../with-progress'

interface ImportOptions {
  name?: string
  time?: string
  timeUnit?: TimeUnit
  rate?: number
  label?: string
}

export function register(program: Command): void {
  program
    .command('import')
    .description('Import a table as a session')
    .argument('<lab>', 'the lab, created if it is missing')
    .argument('<file>', 'a CSV, TSV or other delimited table')
    .option('--name <name>', "the session's name (default: the file's)")
    .option('--time <column>', 'the column of times (default: found by its name or its dates)')
    .addOption(new Option('--time-unit <unit>', 'the unit of a time column of numbers').choices(TIME_UNITS))
    .addOption(
      new Option('--rate <hz>', 'rows per second, in place of a time column')
        .argParser(positiveNumber)
        .conflicts(['time', 'timeUnit']),
    )
    .option('--label <column>', 'make a label of each run of one value in this column')
    .action(async (labPath: string, path: string, options: ImportOptions, command: Command) => {
      const { name, time: timeColumn, timeUnit, rate: rateHz, label: labelColumn } = options
      const parsed = importChoices.safeParse({ name, timeColumn, timeUnit, rateHz, labelColumn })
      if (!parsed.success) return command.error(`error: ${parsed.error.issues[0].message}.`)
      // A mistyped file or column fails here, before a new lab is made for it.
      const { plan, sample } = await inspectTable(path)
      planSession(plan, sample, parsed.data)
      const { session, notes } = await withProgress('Importing', (job) =>
        withLab(labPath, 'write', (lab) => importSession(lab, path, parsed.data, job)),
      )
      for (const { text } of notes) process.stderr.write(`${printable(text)}\n`)
      const counts = [
        counted(session.rowCount, 'row'),
        counted(session.channels.length, 'channel'),
        counted(session.labelCount, 'label'),
      ].join(', ')
      process.stdout.write(`Imported "${printable(session.name)}": ${counts}.\n`)
    })
}
