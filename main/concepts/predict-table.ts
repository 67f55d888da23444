import { type Concept, usedRecipe } from '../../core/concepts/concept'
import { type ClassRun, classifyIntervals, classRuns, eventName } from '../../core/concepts/detection/events'
import { Slider } from '../../core/concepts/detection/slider'
import type { Stream } from '../../core/concepts/instances/cells'
import { sourcesOf, unitMismatch } from '../../core/concepts/instances/inputs'
import { TIME_SLACK_S } from '../../core/concepts/measures/reading-window'
import { predict, type Prediction } from '../../core/concepts/predict'
import type { ConceptInput, Recipe } from '../../core/concepts/recipe'
import { OaklingError } from '../../core/errors'
import { unitConverter } from '../../core/signals/units'
import { matchColumn } from '../../core/tables/sessions/session-plan'
import { listed } from '../../core/wording'
import { LiveBuffer } from '../sessions/live-buffer'
import type { Table, TableColumn, TimedRows } from '../tables/read-table'
import { cellsOf, missingColumn } from './tables'

/** A name of one letter keeps its case, since `T` and `t` are different things. */
function columnFor({ columns }: Table, name: string): TableColumn | undefined {
  const column = columns[matchColumn(columns, name) ?? -1] as TableColumn | undefined
  return name.length > 1 || column?.name === name ? column : undefined
}

/** The cells of the column `name` as an input reads them, in the unit that the concept was learned in. */
function inputCells(table: Table, name: string, { word, unit }: Pick<ConceptInput, 'word' | 'unit'>): Float64Array {
  const column = columnFor(table, name)
  if (!column) throw missingColumn(table, name, 'which the concept needs')
  const cells = cellsOf(column, word)
  if (word !== undefined || !unit || !column.unit || column.unit === unit) return cells
  const convert = unitConverter(column.unit, unit)
  if (!convert) throw unitMismatch('The table', name, column.unit, unit)
  const note = `Converted "${name}" from ${column.unit} to ${unit}, in which the concept was learned.`
  if (!table.notes.includes(note)) table.notes.push(note)
  return cells.map(convert)
}

/** One session of a table, with the channels that a recipe reads, in the units that it was learned in. */
function streamOf(table: Table, recipe: Recipe, { rows, timesS, breakRows }: TimedRows): Stream {
  const byChannel = [...Map.groupBy(sourcesOf(recipe), ({ channel }) => channel)]
  const wordLists = byChannel.map(([, sources]) => [...new Set(sources.flatMap(({ word }) => word ?? []))])
  const columns = byChannel.map(([name, [source]], place) => {
    const truths = wordLists[place].map((word) => inputCells(table, name, { ...source, word }))
    const cells = truths[0] ?? inputCells(table, name, source)
    // A word that the recipe does not ask about gets the code after the last.
    const codeAt = (row: number): number => [...truths.map((truth) => truth[row]), 1].indexOf(1)
    return Float64Array.from(rows, (row) =>
      truths.length === 0 || Number.isNaN(cells[row]) ? cells[row] : codeAt(row),
    )
  })
  const buffer = new LiveBuffer(Infinity)
  buffer.append({
    channels: byChannel.map(([name, [{ unit, role, word }]]) => ({
      name,
      kind: word === undefined ? 'number' : 'text',
      unit,
      role,
    })),
    columns,
    timesS,
    words: wordLists.flatMap((words, channelIndex) => words.map((text, code) => ({ channelIndex, code, text }))),
    events: [],
  })
  return { signals: buffer.signals(), breakRows }
}

/** Each row's window, which ends at that row. */
function slideOver(table: Table, recipe: Recipe, sessions: TimedRows[]): Float64Array[] {
  const windows = recipe.inputs.map(() => new Float64Array(table.rowCount))
  for (const session of sessions) {
    const slid = new Slider(recipe).advance(streamOf(table, recipe, session), 0, session.rows.length)
    slid.columns.forEach((column, index) => column.forEach((value, at) => (windows[index][session.rows[at]] = value)))
  }
  return windows
}

async function timedStreams(concept: Concept, table: Table): Promise<(TimedRows & { stream: Stream })[]> {
  const sessions = await table.readTimes()
  if (!sessions) throw new OaklingError('missing-channel', 'The table has no column "time".', 'Give --time or --rate.')
  const recipe = usedRecipe(concept)
  recipe.inputs.push(...(concept.commandInputs ?? []).filter(({ channel }) => columnFor(table, channel)))
  return sessions.map((session) => ({ ...session, stream: streamOf(table, recipe, session) }))
}

/** The events in a recording, in order. */
export async function detectInTable(concept: Concept, table: Table): Promise<(ClassRun & { name: string })[]> {
  return (await timedStreams(concept, table))
    .flatMap(({ stream }) => classRuns(concept, stream))
    .flatMap((run) => {
      const name = eventName(concept, run.classIndex)
      return name === null ? [] : [{ ...run, name }]
    })
}

/** One class for each interval. `intervals` is a table with the columns `start` and `end`, in seconds of `table`. */
export async function predictIntervals(
  concept: Concept,
  table: Table,
  intervals: Table,
): Promise<Pick<Prediction, 'classes' | 'guessedRows'>> {
  const [startsS, endsS] = ['start', 'end'].map((name) => inputCells(intervals, name, { unit: 's' }))
  const sessions = await timedStreams(concept, table)
  if (sessions.length > 1) {
    throw new OaklingError(
      'several-sessions',
      'The table holds several sessions, each with its own times.',
      'Export one session.',
    )
  }
  const [{ stream, timesS }] = sessions
  const spans = Array.from(startsS, (startS, row) => ({
    startS: startS - TIME_SLACK_S,
    endS: endsS[row] + TIME_SLACK_S,
  }))
  const bad = spans.findIndex(({ startS, endS }) => !(startS <= endS && endS >= timesS[0] && startS <= timesS.at(-1)!))
  if (bad >= 0) {
    const message = `The interval on line ${intervals.lines[bad]} is outside the table, which runs from ${timesS[0]} to ${timesS.at(-1)} s.`
    throw new OaklingError('bad-interval', message, 'Give its start and end in seconds, the start first.')
  }
  const answers = classifyIntervals(concept, stream, spans)
  return {
    classes: answers.map(({ classIndex }) => concept.classes[classIndex].name),
    guessedRows: [...answers.keys()].filter((row) => answers[row].isGuess),
  }
}

/** Each row gets the class of the event that it lies in. Where there is none, the class of the whole run is a guess. */
async function predictByEvents(concept: Concept, table: Table): Promise<Pick<Prediction, 'classes' | 'guessedRows'>> {
  const classes = new Array<string>(table.rowCount).fill(concept.otherwise ?? concept.classes[0].name)
  const guessedRows: number[] = []
  for (const { stream, rows, timesS } of await timedStreams(concept, table)) {
    const runs = classRuns(concept, stream)
    const classless = runs.filter(({ classIndex }) => classIndex < 0)
    const guesses = classifyIntervals(concept, stream, classless)
    const guessOf = new Map(
      classless.map((run, at) => [run, concept.otherwise ?? concept.classes[guesses[at].classIndex].name]),
    )
    let at = 0
    timesS.forEach((timeS, row) => {
      while (runs[at + 1]?.startS <= timeS) at++
      classes[rows[row]] = guessOf.get(runs[at]) ?? concept.classes[runs[at].classIndex].name
      if (guessOf.has(runs[at])) guessedRows.push(rows[row])
    })
  }
  return { classes, guessedRows: guessedRows.sort((one, other) => one - other) }
}

async function inputColumns(table: Table, recipe: Recipe): Promise<Float64Array[]> {
  const { inputs, from, windowS } = recipe
  if (from !== 'intervals') return inputs.map((input) => inputCells(table, input.channel, input))
  const has = (name: string): boolean => columnFor(table, name) !== undefined
  const hasChannels = inputs.every(({ channel }) => has(channel))
  const sessions = hasChannels && (await table.readTimes())
  if (sessions) return slideOver(table, recipe, sessions)
  if (inputs.every(({ name }) => has(name)))
    return inputs.map((input) => inputCells(table, input.name, { ...input, word: undefined }))
  const lacking = inputs.find(({ channel }) => !has(channel))
  if (lacking) {
    const isOfIntervals = inputs.some(({ name }) => has(name))
    throw missingColumn(
      table,
      isOfIntervals ? inputs.find(({ name }) => !has(name))!.name : lacking.channel,
      'which the concept needs',
    )
  }
  const message = `The concept reads a window of ${windowS} s, but the table has no column "time".`
  const remedy = `Give --time or --rate, or one interval a row in ${listed(inputs.map(({ name }) => name))}.`
  throw new OaklingError('missing-channel', message, remedy)
}

/** One class for each row, in the file's order. Columns are matched by name, and the others are ignored. */
export async function predictTable(
  concept: Concept,
  table: Table,
): Promise<Pick<Prediction, 'classes' | 'guessedRows'>> {
  const recipe = usedRecipe(concept)
  if (recipe.from === 'windows') return predictByEvents(concept, table)
  const columns = await inputColumns(table, recipe)
  return predict(concept, (name) => columns[recipe.inputs.findIndex((input) => input.name === name)])
}
