import { Option, type Command } from 'commander'
import { OaklingError, toProblem } from '../../../core/errors'
import { importRequest, type ImportRequest } from '../../../core/files/import-request'
import { printable } from '../../../core/wording'
import { IMPORTERS } from '../../files/formats'
import { findImporter, importFile } from '../../files/import-file'
import type { ImportOption } from '../../files/importer'
import { withLabOrNone } from '../../lab/with-lab-or-none'
import { gather } from '../options'
import { layoutOptions, tableChoices, timeOptions } from '../table-options'
import { withProgress } from '../with-progress'

type ImportOptions = Record<string, string | undefined>

/** Each option, with what an importer must take for it to apply. */
const OPTIONS: [Option, ImportOption][] = [
  [new Option('--name <name>', "the new session's, concept's or memory's name (default: the file's)"), 'name'],
  ...[...timeOptions(), ...layoutOptions()].map((option): [Option, ImportOption] => [
    option,
    option.long === '--time-unit' ? 'timeUnit' : 'columns',
  ]),
  [
    new Option('--label <column>', 'the column of classes; consecutive rows with the same value become one label'),
    'columns',
  ],
  [new Option('--omit <column>', 'leave a column out; can be repeated').argParser(gather), 'columns'],
  [
    new Option('--topic <topic>', 'an MCAP topic to import; can be repeated (default: all)').argParser(gather),
    'topics',
  ],
  [new Option('--session <session>', 'the session that a label file belongs to'), 'session'],
  [new Option('--coder <name>', "the author of a label file's labels, if the file names none"), 'session'],
  [
    new Option('--shift <seconds>', "an offset to add to a label file's times (default: 0)").argParser(Number),
    'session',
  ],
  [
    new Option(
      '--prefer <side>',
      'which version to keep where merged labs conflict (default: keep mine for now, and list the conflicts)',
    ).choices(['mine', 'theirs']),
    'conflicts',
  ],
]

function impliedKind({ session, time, rate, label }: ImportOptions): string | undefined {
  if (session !== undefined) return 'labels'
  return (time ?? rate ?? label) === undefined ? undefined : 'table'
}

function requestFrom(options: ImportOptions, command: Command): ImportRequest {
  const parsed = importRequest.safeParse({
    kind: options.as ?? impliedKind(options),
    name: options.name,
    ...tableChoices(options),
    labelColumn: options.label,
    omitColumns: options.omit,
    topics: options.topic,
    shiftS: options.shift,
    coder: options.coder,
    prefer: options.prefer,
  })
  return parsed.success ? parsed.data : command.error(`error: ${parsed.error.issues[0].message}.`)
}

function pointToOptions(error: unknown): never {
  const { code, message, remedy } = toProblem(error)
  if (code !== 'labels-need-session') throw error
  throw new OaklingError(code, message, `${remedy} See --session; or use --as table if the file is itself a session.`)
}

async function run(labPath: string, path: string, options: ImportOptions, command: Command): Promise<void> {
  const request = requestFrom(options, command)
  const { kind, options: taken } = await findImporter(path, request)
  const [misplaced] =
    OPTIONS.find(([option, needed]) => options[option.attributeName()] !== undefined && !taken.includes(needed)) ?? []
  if (misplaced) command.error(`error: ${misplaced.long} does not apply to a file read as ${kind}; see --as.`)
  const {
    summary,
    notes,
    details = [],
  } = await withProgress('Importing', (job) =>
    withLabOrNone(labPath, async (lab) => {
      const session = options.session === undefined ? undefined : await lab.read('sessions.find', options.session)
      return importFile(lab, path, { ...request, kind, sessionId: session?.id }, job).catch(pointToOptions)
    }),
  )
  for (const text of [...notes.map((note) => note.text), ...details]) process.stderr.write(`${printable(text)}\n`)
  process.stdout.write(`${printable(summary)}\n`)
}

export function register(program: Command): void {
  const command = program
    .command('import')
    .description('Import a recording, labels, a concept, a behaviour or experiences, or merge another lab')
    .argument('<lab>', 'the lab, created if it is missing')
    .argument(
      '<file>',
      'a table, terminal log, MCAP file, label file, concept or behaviour file, file of experiences or lab',
    )
    .addOption(
      new Option('--as <kind>', 'what the file holds (default: detected)').choices(IMPORTERS.map(({ kind }) => kind)),
    )
    .addHelpText('after', '\nExample:\n  oakling import study.oakling day1.csv --rate 50 --label activity')
    .action(run)
  for (const [option] of OPTIONS) command.addOption(option)
}
