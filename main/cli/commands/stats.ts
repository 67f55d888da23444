import { type Command, Option } from 'commander'
import { writeFile } from 'node:fs/promises'
import { OaklingError } from '../../../core/errors'
import { COLUMN } from '../../../core/figures/figure-svg'
import { ethogram, timeBudget } from '../../../core/labels/statistics/drawings'
import type { StatisticsQuery } from '../../../core/labels/statistics/label-statistics'
import { leftOutNote, nameTable, type StatisticsTable, transitionTable } from '../../../core/labels/statistics/tables'
import { printable } from '../../../core/wording'
import { exportFromLab } from '../../lab/export-from-lab'
import { canonicalPath, withLab } from '../../lab/lab'
import { spreadsheetCsv } from '../../tables/spreadsheet-csv'
import { tabulate } from '../tabulate'

interface Flags {
  bySession?: boolean
  byAttribute?: string
  classSet?: string
  coder?: string
  transitions?: boolean
  json?: boolean
  out?: string
  timeBudget?: string
  ethogram?: string
}

function printed({ titles, nameColumnCount, shown }: StatisticsTable): string {
  const columns = titles.map((title, at) => ({
    title: printable(title),
    alignRight: at >= nameColumnCount,
    cell: (row: string[]) => printable(row[at]),
  }))
  return tabulate(columns, shown)
}

async function stats(labPath: string, names: string[], flags: Flags, command: Command): Promise<void> {
  const figures = [flags.timeBudget, flags.ethogram].filter((path) => path !== undefined)
  if (figures.some((path) => !/\.svg$/i.test(path))) command.error('error: a figure’s name must end in .svg')
  const paths = [...figures, flags.out ?? []].flat().map(canonicalPath)
  if (new Set(paths).size < paths.length) command.error('error: two of the files to write have one name')
  await withLab(labPath, 'read', async (lab) => {
    const sessions = await Promise.all(names.map((name) => lab.read('sessions.find', name)))
    const attribute = flags.byAttribute?.normalize()
    const query: StatisticsQuery = {
      sessionIds: names.length > 0 ? sessions.map(({ id }) => id) : undefined,
      by: attribute === undefined ? (flags.bySession ? 'session' : 'all') : { attribute },
      classSet: flags.classSet?.normalize(),
      coder: flags.coder?.normalize(),
    }
    await lab.read('labels.checkStatistics', query)
    const statistics = await lab.read('labels.statistics', query)
    if (statistics.rows.length === 0)
      throw new OaklingError('no-labels', 'There are no labels to count.', 'Label a session, or import a label file.')
    const table = (flags.transitions ? transitionTable : nameTable)(statistics)
    const save = async (path: string | undefined, text: () => string): Promise<unknown> =>
      path !== undefined && exportFromLab(lab, path, (writePath) => writeFile(writePath, text()))
    await save(flags.out, () => spreadsheetCsv(table.exported))
    await save(flags.timeBudget, () => timeBudget(statistics).toSvg(COLUMN))
    await save(flags.ethogram, () => ethogram(statistics).toSvg(COLUMN))
    const { rows, transitions, leftOut } = statistics
    process.stdout.write(
      flags.json ? `${JSON.stringify({ names: rows, transitions, leftOut }, null, 2)}\n` : printed(table),
    )
    if (leftOut.length > 0) process.stderr.write(`${printable(leftOutNote(statistics))}\n`)
  })
}

export function register(program: Command): void {
  program
    .command('stats')
    .description('Print label statistics: counts, rates, durations, latencies and transitions')
    .argument('<lab>', 'the lab file')
    .argument('[sessions...]', 'the sessions to include, by name or id (default: all)')
    .addOption(new Option('--by-session', 'print a row for each session and label name').conflicts('byAttribute'))
    .option('--by-attribute <name>', 'group the sessions by this attribute, such as room')
    .option('--class-set <name>', 'count only the label names in this class set')
    .option('--coder <name>', 'count only this coder’s labels')
    .option('--transitions', 'report how often each label follows each other label, instead of the summary')
    .option('--json', 'print the summary and the transitions as JSON')
    .option('--out <file>', 'also write the table as CSV')
    .option('--time-budget <file.svg>', 'save a figure of each label’s share of the time')
    .option('--ethogram <file.svg>', 'save a figure of when each label occurs in each session')
    .addHelpText('after', '\nExample:\n  oakling stats study.oakling --by-attribute room --out statistics.csv')
    .action(stats)
}
