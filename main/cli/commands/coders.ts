import { Option, type Command } from 'commander'
import { coderOf, CONSENSUS, spelledAsKnown } from '../../../core/labels/coders'
import { printable } from '../../../core/wording'
import { currentAuthor } from '../../lab/author'
import { withLab, type Lab } from '../../lab/lab'
import { coderOption, gather } from '../options'
import { tabulate } from '../tabulate'

interface Options {
  coder?: string
  coded?: string[]
  prefer?: string
  preferNone?: boolean
}

async function listing(lab: Lab): Promise<string> {
  const { names, chosen, coded } = await lab.read('coders.list')
  const byCoder = Map.groupBy(await lab.read('labels.all', {}), coderOf)
  const sessions = await lab.read('sessions.list')
  const rows = names.map((name) => {
    const labels = byCoder.get(name) ?? []
    const labelled = new Set(labels.map(({ sessionId }) => sessionId))
    return {
      CODER: printable(name) + (name === chosen ? ' (preferred)' : ''),
      SESSIONS: sessions.filter(({ id }) => labelled.has(id) || coded.get(id)?.has(name)).length,
      LABELS: labels.length,
      COUNTED: labels.filter(({ isCounted }) => isCounted).length,
    }
  })
  const columns = (['CODER', 'SESSIONS', 'LABELS', 'COUNTED'] as const).map((title) => ({
    title,
    alignRight: title !== 'CODER',
    cell: (row: (typeof rows)[number]): string => String(row[title]),
  }))
  return tabulate(columns, rows)
}

async function run(
  labPath: string,
  { coder, coded = [], prefer, preferNone }: Options,
  command: Command,
): Promise<void> {
  if (coder !== undefined && coded.length === 0) command.error('error: --coder can only be used with --coded.')
  // Only reading refuses a missing lab, which writing would make.
  const { names } = await withLab(labPath, 'read', (lab) => lab.read('coders.list'))
  const isChoosing = prefer !== undefined || preferNone
  const text = await withLab(labPath, coded.length > 0 || isChoosing ? 'write' : 'read', async (lab) => {
    for (const { id } of await Promise.all(coded.map((each) => lab.read('sessions.find', each)))) {
      const name = spelledAsKnown(coder ?? currentAuthor(), names)
      await lab.write('labels.markCoded', { sessionId: id, coder: name, isCoded: true })
    }
    if (isChoosing) await lab.write('labels.chooseCoder', { coder: prefer?.trim().normalize() ?? null })
    return listing(lab)
  })
  process.stdout.write(text)
}

export function register(program: Command): void {
  program
    .command('coders')
    .description("List a lab's coders, mark a session as coded, or choose whose labels count")
    .argument('<lab>', 'the lab file')
    .option('--coded <session>', 'mark this session as fully coded, even if it has no labels; repeatable', gather)
    .option('--coder <name>', 'the coder for --coded (default: $OAKLING_CODER, or your user name)', coderOption)
    .option('--prefer <name>', `count this coder's labels wherever there is no ${CONSENSUS}`)
    .addOption(new Option('--prefer-none', "count everyone's labels again, each event once").conflicts('prefer'))
    .addHelpText('after', '\nExample:\n  oakling coders study.oakling --coded "Run 3" --coder B')
    .action(run)
}
