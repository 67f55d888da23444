import { type Command, InvalidArgumentError, Option } from 'commander'
import { stringify } from 'csv-stringify/sync'
import { writeFile } from 'node:fs/promises'
import { OaklingError, type Result, settle, toProblem, unwrap } from '../../../core/errors'
import { COLUMN, figureToSvg } from '../../../core/figures/figure-svg'
import { AGENT_MODES, agentSettings, SETTING_DESCRIPTIONS } from '../../../core/memory/settings'
import {
  type Condition,
  conditionName,
  conditionsOf,
  DEFAULT_STUDY_SEEDS,
  type Variation,
} from '../../../core/memory/study/conditions'
import { parseDemonstrations } from '../../../core/memory/study/demonstrations'
import { DEFAULT_TEST_TRIALS } from '../../../core/memory/study/measures'
import { comparisonFigure, emptyRun, type StudyRun, trialTable } from '../../../core/memory/study/results'
import { agentSettingsFromTexts } from '../../../core/memory/study/setting-texts'
import { printable } from '../../../core/wording'
import { MAX_TRIAL_STEPS } from '../../../core/worlds/world'
import { labFileError, writeWhole } from '../../disk/write-whole'
import type { JobOptions } from '../../jobs/job'
import { canonicalPath, withLab } from '../../lab/lab'
import { MainThreadConnection } from '../../lab/main-thread-connection'
import { StoredMemory } from '../../memory/stored-memory'
import { runStudy } from '../../memory/study'
import { studyText } from '../../memory/study-report'
import { runSeries, type Series, trialsIn } from '../../memory/study-series'
import { openWorld, type WorldSource } from '../../worlds/open-world'
import { perceiving } from '../../worlds/perceiving'
import { DEFAULT_WORLD_TIMEOUT_S } from '../../worlds/program-world'
import { assignments, positiveInteger, positiveNumber, wholeNumber } from '../options'
import { withProgress } from '../with-progress'
import * as setup from '../../memory/study-setup'
import { settingsHelp } from '../settings-help'

interface TrainOptions {
  world?: string
  worldCommand?: string
  worldTimeout: number
  trials: number
  testTrials: number
  testBefore?: boolean
  maxSteps: number
  mode?: string
  seed?: number
  seeds?: number
  memory?: string
  new?: boolean
  demonstrations?: string
  out?: string
  figure?: string
  vary?: Variation
  set?: Map<string, string>
}

interface Study {
  source: WorldSource
  series: Omit<Series, 'newMemory'>
  request: setup.MemoryRequest
  /** Whether each run gets a new memory. Otherwise there is one run, which may go on with an earlier memory. */
  isSeries: boolean
  runs: StudyRun[]
}

function oneVariation(text: string, earlier?: Variation): Variation {
  if (earlier) throw new InvalidArgumentError('A study varies one thing. Fix the others with --set.')
  if (text.indexOf('=') < 1) throw new InvalidArgumentError('Expected NAME=A,B,C, such as curiosity=0,2,8.')
  const [[name, values]] = assignments(text)
  return { name, values }
}

function chosenConditions({ mode, set, trials, vary }: TrainOptions, command: Command): Condition[] {
  const texts = mode === undefined ? new Map(set) : new Map(set).set('mode', mode)
  if (vary && (texts.has(vary.name) || (vary.name === 'trials' && command.getOptionValueSource('trials') === 'cli')))
    command.error(`error: ${vary.name} is both varied and given one value`)
  try {
    const base = { varied: null, settings: agentSettingsFromTexts(texts), trials }
    return vary ? conditionsOf(base, vary) : [base]
  } catch (error) {
    const { message, remedy } = toProblem(error)
    return command.error(`error: ${message} ${remedy}`)
  }
}

/** Checks all that can be checked before the lab is made or a program started. */
async function prepare(options: TrainOptions, command: Command): Promise<Study> {
  const { world, worldCommand = '', testTrials, maxSteps, seed, seeds, vary, figure } = options
  if (world === undefined && !worldCommand.trim()) command.error('error: give --world or --world-command')
  if (options.memory?.trim() === '') command.error('error: --memory needs a name')
  if (vary && testTrials === 0) command.error('error: --vary compares test trials, so --test-trials cannot be 0')
  if (figure !== undefined && !vary) command.error('error: --figure draws a comparison, so it needs --vary')
  if (figure !== undefined && !/\.svg$/i.test(figure)) command.error('error: the name after --figure must end in .svg')
  const conditions = chosenConditions(options, command)
  const studyWorld = world === undefined ? setup.programWorld(worldCommand) : await setup.fileWorld(world)
  const { worldText } = studyWorld
  const shown = options.demonstrations === undefined ? '' : await setup.readStudyFile(options.demonstrations)
  const hasSettings = options.mode !== undefined || options.set !== undefined
  const onStderr = (text: string): void => void process.stderr.write(text)
  const testBefore = !vary && (options.testBefore ?? worldText !== null)
  const { settings } = conditions[0]
  return {
    source: worldText ? { text: worldText } : { command: worldCommand, timeoutS: options.worldTimeout, onStderr },
    series: {
      conditions,
      firstSeed: seed ?? setup.DEFAULT_SEED,
      seedCount: seeds ?? (vary ? DEFAULT_STUDY_SEEDS : 1),
      plan: { demonstrations: parseDemonstrations(shown), testTrials, maxSteps, testBefore },
    },
    request: { ...studyWorld, settings, seed, hasSettings, name: options.memory?.trim(), isNew: options.new ?? false },
    isSeries: seeds !== undefined || vary !== undefined,
    runs: [],
  }
}

async function play(connection: MainThreadConnection, study: Study, job: JobOptions): Promise<void> {
  const { source, series, request, isSeries, runs } = study
  const signal = job.signal!
  let endedCount = 0
  const onTrial = (): void => job.onProgress?.(++endedCount / trialsIn(series))
  const watcher = { signal, onTrial, onPause: () => connection.followMove() }
  const announced = async (wanted: setup.MemoryRequest): Promise<string> => {
    const { id, name, trialCount } = await setup.memoryFor(connection, wanted)
    const history = trialCount > 0 ? `, continuing after its ${trialCount} trials (use --new to start a new one)` : ''
    const moreCount = series.conditions.length * series.seedCount - 1
    const more = moreCount > 0 ? `, and ${moreCount} more after it` : ''
    if (runs.length === 0) process.stderr.write(`Memory "${printable(name)}"${history}${more}\n`)
    return id
  }
  const newMemory: Series['newMemory'] = (condition, seed) =>
    announced({ ...request, settings: condition.settings, condition: conditionName(condition), seed, isNew: true })
  const opened = openWorld(setup.ownRobotWorld(connection, request) ?? source, connection.db)
  const world = isSeries ? opened : perceiving(opened, connection)
  signal.addEventListener('abort', () => void Promise.allSettled([world.close?.()]))
  try {
    if (isSeries) return await runSeries(connection, world, { ...series, newMemory }, runs, watcher)
    signal.throwIfAborted()
    const stored = new StoredMemory(connection, await announced(request))
    runs.push(emptyRun(stored.info.seed))
    await runStudy(stored, world, { ...series.plan, trials: series.conditions[0].trials }, watcher, runs[0])
  } catch (error) {
    const isStop = error === signal.reason || (signal.aborted && toProblem(error).code === 'world-closed')
    throw isStop ? new OaklingError('interrupted', 'Stopped. What was learned so far is kept.') : error
  } finally {
    await world.close?.()
  }
}

/** Each file is written around the run, so that a path which cannot be written fails before the first trial. */
async function train(labPath: string, options: TrainOptions, command: Command): Promise<void> {
  const study = await prepare(options, command)
  const { runs } = study
  const { out, figure } = options
  const paths = [out, figure].filter((path) => path !== undefined)
  for (const path of paths) if (canonicalPath(labPath) === canonicalPath(path)) throw labFileError(path)
  if (new Set(paths.map(canonicalPath)).size < paths.length) command.error('error: --out and --figure name one file')

  const run = async (): Promise<void> => {
    await withProgress('Training', (job) =>
      withLab(labPath, 'write', (lab) => {
        const connection = new MainThreadConnection(lab)
        return play(connection, study, job).finally(() => connection.close())
      }),
    )
    process.stdout.write(studyText(runs))
  }
  const runAndDraw = async (): Promise<void> => {
    if (figure === undefined) return run()
    await writeWhole(figure, (path) => run().then(() => writeFile(path, figureToSvg(comparisonFigure(runs), COLUMN))))
  }
  if (out === undefined) return runAndDraw()

  let outcome!: Result<void>
  await writeWhole(out, async (path) => {
    outcome = await settle(runAndDraw)
    if (runs.every(({ rows }) => rows.length === 0)) unwrap(outcome)
    await writeFile(path, stringify(trialTable(runs)))
  })
  unwrap(outcome)
}

function describeSettings(): [term: string, help: string][] {
  const defaults = agentSettings.parse({})
  return agentSettings.keyof().options.map((name) => {
    const { help, modes } = SETTING_DESCRIPTIONS[name]
    const only = modes.length === 1 ? ` Only in ${modes[0]} mode.` : ''
    return [`${name}=${defaults[name] ?? 'none'}`, help.replace('If empty', 'With "none"') + only]
  })
}

export function register(program: Command): void {
  program
    .command('train')
    .description("Train an agent's memory in a world, then test it")
    .argument('<lab>', 'the lab file that keeps the memory, created if it is missing')
    .addOption(
      new Option(
        '--world <name|file>',
        'the world to act in: "kitchen", "kitchen-scenes", "workshop", "robot" (simulated), a world file, or a memory’s JSON file',
      ).conflicts('worldCommand'),
    )
    .option(
      '--world-command <command>',
      'a command that starts your own world, which exchanges JSON lines on stdin and stdout',
    )
    .option(
      '--world-timeout <seconds>',
      'how long to wait for each answer from that program',
      positiveNumber,
      DEFAULT_WORLD_TIMEOUT_S,
    )
    .option('--trials <n>', 'the number of training trials', wholeNumber, 100)
    .option(
      '--test-trials <n>',
      'the number of test trials, with learning and exploration turned off',
      wholeNumber,
      DEFAULT_TEST_TRIALS,
    )
    .option('--test-before', 'with --world-command, also test before training (other worlds always are)')
    .option('--max-steps <n>', 'the most steps in one trial', positiveInteger, MAX_TRIAL_STEPS)
    .addOption(
      new Option('--mode <mode>', '"default" plans ahead; "paper" is the 1992 algorithm as published').choices(
        AGENT_MODES,
      ),
    )
    .option(
      '--seed <n>',
      `the random seed, which makes a run repeatable (default: ${setup.DEFAULT_SEED} for a new memory)`,
      wholeNumber,
    )
    .option(
      '--seeds <n>',
      'repeat with this many seeds, each with a new memory, and give 95% confidence intervals',
      positiveInteger,
    )
    .addOption(
      new Option(
        '--vary <name=a,b,c>',
        `compare values of a setting or of "trials", over ${DEFAULT_STUDY_SEEDS} seeds unless --seeds is given`,
      )
        .argParser(oneVariation)
        .conflicts('testBefore'),
    )
    .addOption(
      new Option('--memory <name>', 'the name of the memory to create, or to continue training').conflicts([
        'seeds',
        'vary',
      ]),
    )
    .option('--new', 'create a new memory, even if the lab has a memory with this world, settings and seed')
    .option('--demonstrations <file>', 'a text file of actions to demonstrate before training, one trial per line')
    .option('--out <file>', 'write a CSV with one row per trial')
    .option('--figure <file.svg>', 'save a figure of the comparison that --vary makes')
    .option('--set <name=value>', 'change one of the settings below; repeatable', assignments)
    .addHelpText(
      'after',
      (context) =>
        `\n${settingsHelp(context.command, describeSettings())}\n\nExample:\n  oakling train study.oakling --world kitchen --trials 100 --seeds 5`,
    )
    .action(train)
}
