import type { Command } from 'commander'
import { printable } from '../../../core/wording'
import type { WordEntry } from '../../../core/words/vocabulary'
import { withLab } from '../../lab/lab'
import { WordsService } from '../../words/words-service'
import { tabulate, type Column } from '../tabulate'

const COLUMNS: Column<WordEntry>[] = [
  { title: 'WORD', cell: ({ word }) => printable(word) },
  { title: 'KIND', cell: ({ kind }) => kind },
  { title: 'TIMES HEARD', alignRight: true, cell: ({ heard }) => String(heard) },
  { title: 'STRENGTH (0-1)', alignRight: true, cell: ({ strength }) => strength.toFixed(2) },
  { title: 'MEANING', cell: ({ meaning }) => printable(meaning) },
]

export function register(program: Command): void {
  program
    .command('words')
    .description('List the words that a lab has learned, with their meanings')
    .argument('<lab>', 'the lab file')
    .option('--json', 'print it as a JSON list')
    .action(async (labPath: string, { json }: { json?: boolean }) => {
      const { words } = await withLab(labPath, 'read', (lab) => WordsService.of(lab).ask((call) => call('vocabulary')))
      if (json) process.stdout.write(`${JSON.stringify(words, null, 2)}\n`)
      else if (words.length > 0) process.stdout.write(tabulate(COLUMNS, words))
      else process.stderr.write('This lab has no words yet. `oakling teach` teaches them.\n')
    })
}
