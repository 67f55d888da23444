import { statement, type Database } from './connection'
import { edit, insertRow } from './edits'
import { deleteGivingWay } from './give-way'
import { keepStyles } from './label-styles'
import { toRow, type NewLabel } from './label-writes'
import { AWAITED } from './lab-rows'
import { getSession } from './sessions'
import { openSignals } from './signals'

/** Adds labels that stay hidden until `finishLabelImport`. */
export function stageLabels(db: Database, input: { sessionId: string; labels: (NewLabel & { id: string })[] }): void {
  const signals = openSignals(db, getSession(db, input.sessionId).id)
  for (const label of input.labels) {
    insertRow(db, 'labels', { ...toRow(signals, input.sessionId, label), id: label.id, deleted: AWAITED })
  }
}

/** The ids of one import share a prefix, so that it can be finished or cleared without a list of them. */
const STAGED = `id GLOB ? AND deleted = ${AWAITED}`

export function finishLabelImport(db: Database, { idPrefix }: { idPrefix: string }): void {
  const ids = statement<string>(db, `SELECT id FROM labels WHERE ${STAGED}`).pluck().all(`${idPrefix}*`)
  if (ids.length === 0) return
  edit(db, 'Import labels', (changes) => {
    for (const id of ids) changes.update('labels', id, { deleted: 0 })
    keepStyles(db, changes)
  })
}

export function abandonLabelImport(db: Database, { idPrefix }: { idPrefix: string }): void {
  deleteGivingWay(db, 'labels', STAGED, `${idPrefix}*`)
}
