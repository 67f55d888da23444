import { type Command, Option } from 'commander'
import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { type Concept, conceptToJson } from '../../../core/concepts/concept'
import { conceptText } from '../../../core/concepts/rule'
import { LEARN_MODES } from '../../../core/concepts/settings'
import type { LearnPlan } from '../../../core/concepts/stored-concept'
import { OaklingError, toProblem } from '../../../core/errors'
import { printable } from '../../../core/wording'
import { learnLabel } from '../../concepts/learn-label'
import { CHOICE_NAMES, describeSettings, planFromTexts } from '../../concepts/learn-options'
import { isSqliteFile } from '../../concepts/sqlite-file'
import { writeWhole } from '../../disk/write-whole'
import type { JobOptions } from '../../jobs/job'
import { LAB_EXTENSION } from '../../lab/current-lab'
import { canonicalPath, withLab } from '../../lab/lab'
import { runJob } from '../../lab/run-job'
import { assignments, wholeNumber } from '../options'
import { settingsHelp } from '../settings-help'
import { layoutOptions, tableChoices, type TableFlags } from '../table-options'
import { withProgress } from '../with-progress'

interface LearnOptions extends TableFlags {
  label: string
  coder?: string
  mode?: string
  seed?: number
  out?: string
  set?: Map<string, string>
}

function chosenPlan({ label, mode, seed, set }: LearnOptions, command: Command): LearnPlan {
  const texts = new Map(set)
  if (mode !== undefined) texts.set('mode', mode)
  if (seed !== undefined) texts.set('seed', String(seed))
  try {
    return { name: label, ...planFromTexts(texts) }
  } catch (error) {
    const { message, remedy } = toProblem(error)
    return command.error(`error: ${message} ${remedy}`.trim())
  }
}

async function isLab(path: string): Promise<boolean> {
  return extname(path) === `.${LAB_EXTENSION}` || (await isSqliteFile(path))
}

async function learnFrom(source: string, plan: LearnPlan, flags: LearnOptions, job: JobOptions): Promise<Concept> {
  const { name, settings, choices } = plan
  if (!(await isLab(source))) {
    const table = { path: source, classColumn: name, channels: choices.channels, layout: tableChoices(flags) }
    return runJob(null, 'learnTable', { ...table, settings }, job)
  }
  if (!existsSync(source)) throw new OaklingError('no-lab', `There is no lab at ${source}.`, 'Check the path.')
  return withLab(source, 'write-if-possible', async (lab) => {
    const coder = flags.coder?.trim().normalize()
    const concept = await learnLabel(lab, { ...plan, name: name.trim().normalize(), coder }, job)
    if (coder !== undefined)
      process.stderr.write('The concept was not stored. For that, see `oakling coders --prefer`.\n')
    else if (lab.refusal) process.stderr.write(`The concept was not stored: ${lab.refusal.message}\n`)
    return concept
  })
}

async function learn(source: string, options: LearnOptions, command: Command): Promise<void> {
  const plan = chosenPlan(options, command)
  const { out, set } = options
  const forLabels = CHOICE_NAMES.find((name) => name !== 'channels' && set?.has(name))
  if (forLabels && !(await isLab(source))) {
    command.error(`error: The setting ${forLabels} is for labels in a lab. In a table, each row is an example.`)
  }
  if ((options.separator ?? options.decimal ?? options.headerLine) !== undefined && (await isLab(source)))
    command.error('error: --separator, --decimal and --header-line are for a table, not a lab.')
  if (options.coder !== undefined && !(await isLab(source))) command.error('error: --coder is for a lab, not a table.')
  if (out !== undefined && (canonicalPath(out) === canonicalPath(source) || (await isLab(out)))) {
    throw new OaklingError('file-write', `The concept would overwrite the data in ${out}.`, 'Give --out another file.')
  }
  const concept = await withProgress('Learning', (job) => learnFrom(source, plan, options, job))
  for (const note of concept.notes) process.stderr.write(`${printable(note)}\n`)
  process.stdout.write(`${conceptText(concept)}\n`)
  if (out !== undefined) await writeWhole(out, (path) => writeFile(path, conceptToJson(concept)))
}

export function register(program: Command): void {
  const command = program
    .command('learn')
    .description('Learn a concept (a classifier) from labelled examples, and print its rule and accuracy')
    .argument('<table|lab>', 'a table with one example per row, or a lab with labels')
    .requiredOption('--label <name>', "the table's class column, or the lab's label name or class set")
    .option('--coder <name>', "use only this coder's labels, or the consensus, and do not store the concept in the lab")
    .addOption(
      new Option('--mode <mode>', '"paper" runs the ACORN-II method exactly as published').choices(LEARN_MODES),
    )
    .option('--seed <n>', 'the random seed, for repeatable results (default: 1)', wholeNumber)
    .option('--out <file>', 'also write the concept to a file, for oakling predict')
    .option('--set <name=value>', 'change one of the settings below; can be repeated', assignments)
    .addHelpText(
      'after',
      ({ command }) =>
        `\n${settingsHelp(command, describeSettings())}\n\nExample:\n  oakling learn study.oakling --label Grooming --out grooming.json`,
    )
    .action(learn)
  for (const option of layoutOptions()) command.addOption(option)
}
