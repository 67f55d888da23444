import type { Command } from 'commander'
import { counted, printable } from '../../../core/wording'
import { readConceptFile } from '../../concepts/concept-file'
import { predictIntervals, predictTable } from '../../concepts/predict-table'
import { readTable } from '../../tables/read-table'
import { layoutOptions, tableChoices, timeOptions, type TableFlags } from '../table-options'

async function run(conceptPath: string, tablePath: string, flags: TableFlags & { intervals?: string }): Promise<void> {
  const concept = await readConceptFile(conceptPath)
  const table = await readTable(tablePath, tableChoices(flags))
  const { classes, guessedRows } = await (flags.intervals === undefined
    ? predictTable(concept, table)
    : predictIntervals(concept, table, await readTable(flags.intervals)))
  process.stdout.write(classes.map((name) => `${printable(name)}\n`).join(''))
  for (const note of table.notes) process.stderr.write(`${printable(note)}\n`)
  if (guessedRows.length > 0) {
    process.stderr.write(
      `Guessed the class of ${counted(guessedRows.length, 'row')} with a missing value, a division by zero, too few earlier samples or readings unlike any example, ` +
        `first at row ${guessedRows[0] + 1}.\n`,
    )
  }
}

export function register(program: Command): void {
  const command = program
    .command('predict')
    .description('Predict the class of each row of a table with a learned concept')
    .argument('<concept-file>', 'a file written by oakling learn --out')
    .argument('<table>', 'a table with the columns that the concept reads, matched by name')
    .option(
      '--intervals <file>',
      'predict one class per interval instead; the file has the columns start and end, in seconds',
    )
    .addHelpText('after', '\nExample:\n  oakling predict grooming.json day2.csv > classes.txt')
    .action(run)
  for (const option of [...timeOptions(), ...layoutOptions()]) command.addOption(option)
}
