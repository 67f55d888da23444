import { Option, type Command } from 'commander'
import { writeFile } from 'node:fs/promises'
import { OaklingError } from '../../../core/errors'
import type { Agreement, Confusion } from '../../../core/labels/agreement/agreement'
import { agreementQuery, DEFAULT_STEP_S, DEFAULT_TOLERANCE_S } from '../../../core/labels/agreement/coded-sessions'
import {
  agreementRows,
  coefficientText,
  NO_LABEL,
  PAIR_COLUMNS,
  scopeText,
} from '../../../core/labels/agreement/report'
import { printable } from '../../../core/wording'
import { writeWhole } from '../../disk/write-whole'
import { withLab } from '../../lab/lab'
import { spreadsheetCsv } from '../../tables/spreadsheet-csv'
import { gather, nonNegativeNumber, positiveNumber } from '../options'
import { tabulate } from '../tabulate'

interface Options {
  label: string
  coder?: string[]
  session?: string[]
  tolerance: number
  step: number
  json?: boolean
  csv?: boolean
  out?: string
}

function confusionText(title: string, { names, matrix }: Confusion): string {
  const titles = names.map((name) => printable(name ?? NO_LABEL))
  const columns = titles.map((name, column) => ({
    title: name,
    alignRight: true,
    cell: (row: number): string => String(matrix[row][column]),
  }))
  return tabulate([{ title, cell: (row: number): string => titles[row] }, ...columns], [...titles.keys()])
}

function agreementText(agreement: Agreement): string {
  const { name, alpha, pairs, toleranceS } = agreement
  const columns = PAIR_COLUMNS.map(({ title, cell }) => ({
    title,
    cell: (pair: Agreement['pairs'][number]): string => printable(cell(pair)),
  }))
  return [
    `${printable(`${name}. ${scopeText(agreement)}`)}\nTwo events match if they start within ${toleranceS} s of each other.\n`,
    tabulate(columns, pairs),
    `Krippendorff's alpha: ${coefficientText(alpha)}\n`,
    ...pairs.flatMap(({ coders, events, seconds }) => [
      printable(`Confusion matrices, with ${coders[0]} in the rows, ${coders[1]} in the columns:`) +
        `\n${confusionText('Events', events)}`,
      confusionText('Seconds', seconds),
    ]),
  ].join('\n')
}

async function run(labPath: string, options: Options, command: Command): Promise<void> {
  const { label: name, tolerance: toleranceS, step: stepS, json, out } = options
  const coders = options.coder?.map((coder) => coder.trim().normalize())
  const { data: query, error } = agreementQuery.safeParse({ name, coders, toleranceS, stepS })
  if (error) command.error(`error: ${error.issues[0].message}.`)
  const agreement = await withLab(labPath, 'read', async (lab) => {
    const sessions =
      options.session && (await Promise.all(options.session.map((each) => lab.read('sessions.find', each))))
    return lab.read('agreement.get', { ...query, sessionIds: sessions?.map(({ id }) => id) })
  })
  if (agreement.pairs.length === 0) {
    const remedy = 'To include a session in which a coder saw no event, use `oakling coders --coded`.'
    throw new OaklingError('no-shared-session', scopeText(agreement), remedy)
  }
  const text =
    (json ?? (!options.csv && /\.json$/i.test(out ?? '')))
      ? `${JSON.stringify(agreement, null, 2)}\n`
      : (options.csv ?? out !== undefined)
        ? spreadsheetCsv(agreementRows(agreement))
        : agreementText(agreement)
  if (out === undefined) process.stdout.write(text)
  else await writeWhole(out, (path) => writeFile(path, text))
}

export function register(program: Command): void {
  program
    .command('agreement')
    .description('Measure agreement between coders (Cohen’s kappa, Krippendorff’s alpha)')
    .argument('<lab>', 'the lab file')
    .requiredOption('--label <name>', 'the label name or class set to compare')
    .option('--coder <name>', 'a coder to compare; repeatable (default: all who coded it)', gather)
    .option('--session <session>', 'a session to include, by name or id; repeatable (default: all)', gather)
    .option(
      '--tolerance <seconds>',
      'two events match if they start within this time of each other',
      nonNegativeNumber,
      DEFAULT_TOLERANCE_S,
    )
    .option(
      '--step <seconds>',
      'kappa and alpha compare the coders once in every step of this length',
      positiveNumber,
      DEFAULT_STEP_S,
    )
    .addOption(new Option('--json', 'print the results as JSON').conflicts('csv'))
    .option('--csv', 'print the results as CSV, one value per row')
    .option('--out <file>', 'write the results to a file, as CSV unless its name ends in .json')
    .addHelpText('after', '\nExample:\n  oakling agreement study.oakling --label Grooming --tolerance 0.5')
    .action(run)
}
