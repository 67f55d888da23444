import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import type { ExportChoices } from '../../../../core/files/export-choices'
import { SESSION_DETAILS } from '../../../../core/files/left-out'
import type { Signals } from '../../../../core/signals/signals'
import { guardText } from '../../../../core/tables/cells'
import { exportHeader, exportNumber } from '../../../../core/tables/exported/csv-export'
import { DESCRIPTION_FORMAT, type ExportDescription } from '../../../../core/tables/exported/export-description'
import { labelCells } from '../../../../core/tables/exported/label-cells'
import { uniqueNames } from '../../../../core/tables/header'
import { listed } from '../../../../core/wording'
import type { Database } from '../../../../db/connection'
import { listCountedLabels } from '../../../../db/labels'
import { getSession } from '../../../../db/sessions'
import { openSignals } from '../../../../db/signals'
import { exportFromLab } from '../../../lab/export-from-lab'
import { descriptionPath } from '../../../tables/description-file'
import { checkRange, chosenRowsOf, labelsIn, rowSpan, type Progress } from '../../export-rows'
import type { ExportContext, SessionExporter } from '../../exporter'

const CELLS_PER_PIECE = 65_536
const toText = (lines: string[][]): string => stringify(lines, { quoted_match: /\r|\n/ })

export const csvExporter: SessionExporter = {
  name: 'csv',
  title: 'CSV table',
  hint: 'for pandas, R, a spreadsheet or PlotJuggler',
  filter: { name: 'CSV table', extensions: ['csv'] },
  options: ['range', 'rate', 'labels'],
  notHeld: ['console lines and gaps', 'raw bytes', ...SESSION_DETAILS],
  stdout: 'pipe or terminal',
  async write(context, choices, output) {
    const notes = checkRange(context.db, choices)
    const description = describeCsv(context.db, choices)
    await output.write(csvPieces(context, choices, description))
    notes.push(...csvNotes(context.db, choices, description, output.isFile))
    return { notes, companion: output.isFile ? `${JSON.stringify(description, null, 2)}\n` : undefined }
  },
  async saveCompanion(lab, { path }, text) {
    const beside = descriptionPath(path)
    await exportFromLab(lab, beside, (writePath) => writeFile(writePath, text))
    return `Keep ${basename(beside)} beside it: an import takes units, roles and exact labels from there.`
  },
}

/** One table. Several sessions follow each other, with a column for every channel of any and one for their names. */
function describeCsv(db: Database, choices: ExportChoices): ExportDescription {
  const { sessionIds, withLabels } = choices
  const sessions = sessionIds.map((id) => getSession(db, id))
  const names = [...new Set(sessions.flatMap(({ channels }) => channels.map(({ name }) => name)))]
  const isMany = sessions.length > 1
  const added = [...(isMany ? ['session'] : []), ...(withLabels ? ['label'] : [])]
  const headings = uniqueNames([...exportHeader(names.map((name) => ({ name }))), ...added])
  const cells = uniqueNames(sessions.map(({ name }) => name)).map(guardText)
  return {
    format: DESCRIPTION_FORMAT,
    version: 2,
    headings,
    sessionHeading: isMany ? headings[names.length + 1] : undefined,
    labelHeading: withLabels ? headings.at(-1) : undefined,
    sessions: sessions.map(({ id, name, channels }, at) => {
      const signals = openSignals(db, id)
      const lastS = signals.time.at(rowSpan(signals, choices)[1] - 1)
      const countedIds = new Set(withLabels ? listCountedLabels(db, { sessionId: id }).map((label) => label.id) : [])
      return {
        name,
        cell: cells[at],
        channels: channels.map((channel) => ({ heading: headings[names.indexOf(channel.name) + 1], ...channel })),
        labels: (withLabels && lastS >= 0 ? labelsIn(db, id, choices) : []).map(
          ({ id: labelId, name, polarity, startS, endS, note, author, classSet }) => {
            const place = { startS: Math.min(startS, lastS), endS: Math.min(endS, lastS) }
            return {
              name,
              polarity,
              ...place,
              note,
              author,
              classSet,
              ...(!countedIds.has(labelId) && { isReplaced: true }),
            }
          },
        ),
      }
    }),
  }
}

function* csvPieces(
  { db, progress }: ExportContext,
  choices: ExportChoices,
  description: ExportDescription,
): Generator<string> {
  const { sessionIds } = choices
  const { headings, sessionHeading, labelHeading, sessions } = description
  const channelHeadings = headings.slice(1).filter((heading) => heading !== sessionHeading && heading !== labelHeading)
  let lines = [headings]
  for (const [done, { cell, channels, labels }] of sessions.entries()) {
    const signals = openSignals(db, sessionIds[done])
    const advance: Progress = (fraction) => progress((done + fraction) / sessions.length)
    const writers = channelHeadings.map((wanted): ((values: Float64Array) => string) => {
      const index = channels.findIndex(({ heading }) => heading === wanted)
      if (index < 0) return () => ''
      if (channels[index].kind === 'number') return (values) => exportNumber(values[index])
      const words = signals.words(channels[index].name).map(guardText)
      return (values) => words[values[index]] ?? ''
    })
    const labelAt = labelHeading === undefined ? undefined : labelCells(labels)
    for (const { timeS, values } of chosenRowsOf(db, sessionIds[done], choices, advance)) {
      const cells = [exportNumber(timeS), ...writers.map((write) => write(values))]
      if (sessionHeading !== undefined) cells.push(cell)
      if (labelAt) cells.push(labelAt(timeS))
      if (lines.push(cells) * headings.length < CELLS_PER_PIECE) continue
      yield toText(lines)
      lines = []
    }
  }
  yield toText(lines)
}

/** Sentences about what these choices keep out of the table. `hasDescription` says that one is saved beside it. */
function csvNotes(
  db: Database,
  choices: ExportChoices,
  { sessions }: ExportDescription,
  hasDescription: boolean,
): string[] {
  const channels = sessions.flatMap((session) => session.channels)
  const notes: string[] = []
  const undescribed = [
    channels.some(({ unit }) => unit) && 'units',
    channels.some(({ role }) => role !== 'sensor') && 'channel roles',
    sessions.some(({ labels }) => labels.length > 0) && "the labels' exact ends, class sets, notes and authors",
  ].filter(Boolean)
  if (!hasDescription && undescribed.length > 0)
    notes.push(`The table alone cannot store: ${undescribed.join(', ')}. An export to a file saves them beside it.`)
  if (!choices.withLabels && choices.sessionIds.some((id) => labelsIn(db, id, choices).length > 0))
    notes.push('The labels are left out, since no label column was asked for.')
  if (choices.sessionIds.some((id) => hasInvalid(openSignals(db, id), choices)))
    notes.push('A reading such as nan or inf is an empty cell, like one that was never sent.')
  const mixed = [...Map.groupBy(channels, ({ name }) => name)].flatMap(([name, all]) =>
    new Set(all.map(({ unit }) => unit).filter(Boolean)).size > 1 ? name : [],
  )
  if (mixed.length > 0) notes.push(`The sessions have ${listed(mixed)} in different units, which are not converted.`)
  return notes
}

function hasInvalid(signals: Signals, choices: ExportChoices): boolean {
  const span = rowSpan(signals, choices)
  return signals.channels.some(({ name }) => signals.series(name).summarise(...span).invalidCount > 0)
}
