import { stringify } from 'csv-stringify/sync'
import type { Command } from 'commander'
import { printable } from '../../../core/wording'
import { readConceptFile } from '../../concepts/concept-file'
import { detectInTable } from '../../concepts/predict-table'
import { readTable } from '../../tables/read-table'
import { layoutOptions, tableChoices, timeOptions, type TableFlags } from '../table-options'

async function run(conceptPath: string, tablePath: string, flags: TableFlags): Promise<void> {
  const concept = await readConceptFile(conceptPath)
  const table = await readTable(tablePath, tableChoices(flags))
  const events = await detectInTable(concept, table)
  const rows = events.map(({ startS, endS, name, confidence }) => [startS, endS, name, Number(confidence.toFixed(3))])
  process.stdout.write(stringify([['start', 'end', 'label', 'confidence'], ...rows], { escape_formulas: true }))
  for (const note of table.notes) process.stderr.write(`${printable(note)}\n`)
}

export function register(program: Command): void {
  const command = program
    .command('detect')
    .description('Find where a concept occurs in a recording, and print the intervals as CSV')
    .argument('<concept-file>', 'a file written by oakling learn --out')
    .argument('<table>', 'a recording with times, and the columns that the concept reads')
    .addHelpText('after', '\nExample:\n  oakling detect grooming.json day2.csv --rate 50 > events.csv')
    .action(run)
  for (const option of [...timeOptions(), ...layoutOptions()]) command.addOption(option)
}
