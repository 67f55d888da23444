import { type Command, Option } from 'commander'
import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { type Concept, conceptToJson } from '../../../core/acorn/concept'
import { conceptText } from '../../../core/acorn/rule'
import { DEFAULT_SETTINGS, LEARN_MODES, type LearnSettings, settingsFromTexts } from '../../../core/acorn/settings'
import { OaklingError, toProblem } from '../../../core/errors'
import { printable } from '../../../core/tables/notes'
import { learnLabel } from '../../concepts/learn-label'
import { isSqliteFile } from '../../concepts/sqlite-file'
import { writeWhole } from '../../files/write-whole'
import type { JobOptions } from '../../jobs/job'
import { runJob } from '../../jobs/run-job'
import { LAB_EXTENSION } from '../../lab/current-lab'
import { canonicalPath, withLab } from '../../lab/lab'
import { assignments, wholeNumber } from '../options'
import { withProgress } from '../with-progress'

interface LearnOptions {
  label: string
  mode?: string
  seed?: number
  out?: string
  set?: Map<string, string>
}

function chosenSettings({ mode, seed, set }: LearnOptions, command: Command): LearnSettings {
  const texts = new Map(set)
  if (mode !== undefined) texts.set('mode', mode)
  if (seed !== undefined) texts.set('seed', String(seed))
  try {
    return settingsFromTexts(texts)
  } catch (error) {
    const { message, remedy } = toProblem(error)
    return command.error(`error: ${message} ${remedy}`.trim())
  }
}

async function isLab(path: string): Promise<boolean> {
  return extname(path) === `.${LAB_EXTENSION}` || (await isSqliteFile(path))
}

async function learnFrom(source: string, label: string, settings: LearnSettings, job: JobOptions): Promise<Concept> {
  if (!(await isLab(source))) return runJob(null, 'learnTable', { path: source, classColumn: label, settings }, job)
  if (!existsSync(source)) throw new OaklingError('no-lab', `There is no lab at ${source}.`, 'Check the path.')
  return withLab(source, 'write-if-possible', async (lab) => {
    const concept = await learnLabel(lab, label.trim().normalize(), settings, job)
    if (lab.refusal) process.stderr.write(`The concept was not stored: ${lab.refusal.message}\n`)
    return concept
  })
}

async function learn(source: string, options: LearnOptions, command: Command): Promise<void> {
  const settings = chosenSettings(options, command)
  const { label, out } = options
  if (out !== undefined && (canonicalPath(out) === canonicalPath(source) || (await isLab(out)))) {
    throw new OaklingError('file-write', `The concept would overwrite the data in ${out}.`, 'Give --out another file.')
  }
  const concept = await withProgress('Learning', (job) => learnFrom(source, label, settings, job))
  for (const note of concept.notes) process.stderr.write(`${printable(note)}\n`)
  process.stdout.write(`${conceptText(concept)}\n`)
  if (out !== undefined) await writeWhole(out, (path) => writeFile(path, conceptToJson(concept)))
}

export function register(program: Command): void {
  const defaults = Object.entries(DEFAULT_SETTINGS).map(([name, value]) => `${name}=${value}`)
  program
    .command('learn')
    .description('Learn a concept with ACORN-II, and print it')
    .argument('<table|lab>', 'a table with one instance a row, or a lab with labels')
    .requiredOption('--label <name>', "the table's class column, or the lab's label name")
    .addOption(new Option('--mode <mode>', 'how to learn').choices(LEARN_MODES))
    .option('--seed <n>', 'fixes the order in which instances are met', wholeNumber)
    .option('--out <file>', 'also write the concept to a file, for oakling predict')
    .option('--set <name=value>', `change a setting; the defaults are ${defaults.join(' ')}`, assignments)
    .action(learn)
}
