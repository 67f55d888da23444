import { listed } from '../../core/wording'
import { type Dataset } from '../../core/acorn/dataset'
import { type Example, labelDataset } from '../../core/acorn/label-instances'
import type { Label } from '../../core/api/labels'
import { OaklingError } from '../../core/errors'
import { BLOCK_ROWS } from '../../core/signals/pages'
import { rowsBetween, type Signals } from '../../core/signals/signals'
import type { Database } from '../../db/connection'
import { listExamples, listLabelNames } from '../../db/labels'
import { getSession } from '../../db/sessions'
import { openSignals } from '../../db/signals'

function* valuesDuring(signals: Signals, example: Example, channel: string): Generator<Float64Array> {
  const series = signals.series(channel)
  const [fromRow, toRow] = rowsBetween(signals, example.startS, example.endS)
  let hasReading = false
  for (let row = fromRow; row < toRow; row += BLOCK_ROWS) {
    const values = series.slice(row, Math.min(toRow, row + BLOCK_ROWS))
    hasReading ||= values.some((value) => !Number.isNaN(value))
    yield values
  }
  // A command holds until the next one, and an instant usually falls between two rows.
  const holds =
    example.startS === example.endS ||
    signals.channels.some(({ name, role }) => name === channel && role === 'actuator')
  if (!hasReading && holds) yield Float64Array.of(series.summarise(signals.firstRow, fromRow).last)
}

function unknownName(db: Database, name: string): OaklingError {
  const names = listLabelNames(db).map((each) => each.name)
  const remedy = names.length > 0 ? `Its label names are ${listed(names)}.` : 'Mark some intervals of a session first.'
  return new OaklingError('too-few-examples', `This lab has no label "${name}".`, remedy)
}

/** The instances of a label name, from all of a lab's sessions. */
export function labDataset(db: Database, name: string): { dataset: Dataset; examples: Label[] } {
  const labels = listExamples(db, { name })
  if (labels.length === 0) throw unknownName(db, name)
  const sessionIds = [...new Set(labels.map((label) => label.sessionId))]
  const sessions = new Map(sessionIds.map((id) => [id, { session: getSession(db, id), signals: openSignals(db, id) }]))
  const examples = labels.map(({ sessionId, startS, endS, polarity }): Example => {
    const { name: sessionName, channels } = sessions.get(sessionId)!.session
    return { sessionId, sessionName, channels, startS, endS, positive: polarity === 'positive' }
  })
  const dataset = labelDataset(name, examples, (example, channel) =>
    valuesDuring(sessions.get(example.sessionId)!.signals, example, channel),
  )
  return { dataset, examples: labels }
}
