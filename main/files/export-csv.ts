import { stringify } from 'csv-stringify/sync'
import type { ExportChoices } from '../../core/api/exports'
import { guardText } from '../../core/tables/cells'
import { exportHeader, exportNumber, labelCells } from '../../core/tables/csv-export'
import { uniqueNames } from '../../core/tables/header'
import type { Database } from '../../db/connection'
import { listBreaks } from '../../db/labels'
import { getSession } from '../../db/sessions'
import { openSignals } from '../../db/signals'
import { labelsIn, resampledRowsOf, rowsOf, type Progress } from './export-rows'

const CELLS_PER_PIECE = 65_536
const toText = (lines: string[][]): string => stringify(lines, { quoted_match: /\r|\n/ })

/** One table. Several sessions follow each other, with a column for every channel of any and one for their names. */
export function* csvPieces(db: Database, choices: ExportChoices, progress: Progress): Generator<string> {
  const { sessionIds, rateHz, withLabels } = choices
  const sessions = sessionIds.map((id) => ({ ...getSession(db, id), signals: openSignals(db, id) }))
  const names = [...new Set(sessions.flatMap(({ signals }) => signals.channels.map(({ name }) => name)))]
  const isMany = sessions.length > 1
  const added = [...(isMany ? ['session'] : []), ...(withLabels ? ['label'] : [])]
  const header = uniqueNames([...exportHeader(names.map((name) => ({ name }))), ...added])
  let lines = [header]
  for (const [done, { id, name, signals }] of sessions.entries()) {
    const advance: Progress = (fraction) => progress((done + fraction) / sessions.length)
    const writers = names.map((wanted): ((values: Float64Array) => string) => {
      const index = signals.channels.findIndex((channel) => channel.name === wanted)
      if (index < 0) return () => ''
      if (signals.channels[index].kind === 'number') return (values) => exportNumber(values[index])
      const words = signals.words(wanted).map(guardText)
      return (values) => words[values[index]] ?? ''
    })
    const labelAt = withLabels ? labelCells(labelsIn(db, id, choices)) : undefined
    const rows = rateHz
      ? resampledRowsOf(signals, choices, rateHz, listBreaks(db, id), advance)
      : rowsOf(signals, choices, advance)
    for (const { timeS, values } of rows) {
      const cells = [exportNumber(timeS), ...writers.map((write) => write(values))]
      if (isMany) cells.push(guardText(name))
      if (labelAt) cells.push(labelAt(timeS))
      if (lines.push(cells) * header.length < CELLS_PER_PIECE) continue
      yield toText(lines)
      lines = []
    }
  }
  yield toText(lines)
}
