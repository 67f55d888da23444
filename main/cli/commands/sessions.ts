import type { Command } from 'commander'
import type { Session } from '../../../core/api/sessions'
import { printable } from '../../../core/tables/notes'
import { withLab } from '../../lab/lab'

const COLUMNS: { title: string; alignRight?: boolean; cell(session: Session): string }[] = [
  { title: 'NAME', cell: ({ name }) => printable(name) },
  { title: 'ROWS', alignRight: true, cell: ({ rowCount }) => String(rowCount) },
  { title: 'SECONDS', alignRight: true, cell: ({ durationS }) => durationS.toFixed(1) },
  { title: 'CHANNELS', alignRight: true, cell: ({ channels }) => String(channels.length) },
  { title: 'LABELS', alignRight: true, cell: ({ labelCount }) => String(labelCount) },
  { title: 'STATUS', cell: ({ status }) => status },
  { title: 'ID', cell: ({ id }) => id },
]

export function register(program: Command): void {
  program
    .command('sessions')
    .description("List a lab's sessions, newest first")
    .argument('<lab>', 'the lab file')
    .option('--json', 'print them as a JSON list')
    .action(async (labPath: string, { json }: { json?: boolean }) => {
      const sessions = await withLab(labPath, 'read', (lab) => lab.read('sessions.list'))
      if (json) process.stdout.write(`${JSON.stringify(sessions, null, 2)}\n`)
      else if (sessions.length > 0) process.stdout.write(tabulate(sessions))
      else process.stderr.write('This lab has no sessions yet. `oakling record` and `oakling import` make them.\n')
    })
}

function tabulate(sessions: Session[]): string {
  const columns = COLUMNS.map(({ title, alignRight, cell }) => {
    const cells = [title, ...sessions.map(cell)]
    const width = Math.max(...cells.map((text) => text.length))
    return cells.map((text) => (alignRight ? text.padStart(width) : text.padEnd(width)))
  })
  return columns[0]
    .map(
      (_, line) =>
        `${columns
          .map((cells) => cells[line])
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('')
}
