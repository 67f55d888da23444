import Sqlite from 'better-sqlite3'
import { OaklingError } from '../core/errors'
import { formulaInputs, type Formula } from '../core/signals/formula'
import { listed } from '../core/wording'
import { listBehaviours } from './behaviours'
import { getConceptLabels, listConcepts } from './concepts'
import type { Database } from './connection'
import { insertRow } from './edits'
import { erasedRow } from './erased'
import { addCarriedRows, RowSource, type CarriedRow } from './lab-rows'
import { listExamples } from './labels'
import { listTeachings } from './lessons'
import { listMemories } from './memories'
import { itemsOf, type Item } from './merge-pairs'
import { SESSION_TABLES } from './merged-tables'
import { migrate } from './migrations'
import { getSession } from './sessions'

export interface Extract {
  sessionIds: string[]
  memoryIds: string[]
}

/** Fills an empty file with a lab of the chosen parts. Answers with notes on what stayed behind. */
export function extractLab(
  db: Database,
  extract: Extract,
  path: string,
  progress: (fraction: number) => void,
): string[] {
  const sessions = [...new Set(extract.sessionIds)].map((id) => getSession(db, id))
  const live = sessions.find((session) => session.status === 'recording')
  if (live) throw new OaklingError('recording', `"${live.name}" is still being recorded.`, 'Stop the recording first.')
  const labelIds = new Set<string>()
  const memories = listMemories(db).filter(({ id }) => extract.memoryIds.includes(id))
  const leftOut: string[] = []
  const unfit: string[] = []
  const copy = new Sqlite(path)
  try {
    migrate(copy)
    const source = new RowSource(db, copy)
    const add = (rows: Iterable<CarriedRow>): void => {
      for (const row of rows) addCarriedRows(copy, [row])
    }
    // A deletion travels without what was deleted.
    const addItem = ({ table, id, row, isDeleted, isErased }: Item): void => {
      if (isDeleted) return insertRow(copy, 'erased', isErased ? row : erasedRow(table, row))
      add(source.row(table, id))
      if (table === 'labels') labelIds.add(id)
    }
    copy.exec('BEGIN')
    for (const [index, { id }] of sessions.entries()) {
      add(source.session(id))
      for (const table of SESSION_TABLES.filter((each) => each !== 'series'))
        for (const item of itemsOf(db, table, { id })) addItem(item)
      progress((index + 1) / (sessions.length + 1))
    }
    for (const item of itemsOf(db, 'sensors')) {
      const inputs = item.isDeleted ? [] : formulaInputs(JSON.parse(item.row.formula as string) as Formula)
      const fits = sessions.some(({ channels }) => inputs.every((input) => channels.some(({ name }) => name === input)))
      if (fits) addItem(item)
      else if (!item.isDeleted) unfit.push(item.row.name as string)
    }
    for (const { id, concept } of listConcepts(db)) {
      // A concept holds its examples' readings, so one that learned from other sessions would give those away.
      const isShared = getConceptLabels(db, { id }).map((label) => labelIds.has(label.id))
      if (isShared.length > 0 && isShared.every(Boolean)) add(source.concept(id))
      else if (isShared.includes(true)) leftOut.push(concept.name)
    }
    for (const { id, plan } of listBehaviours(db)) {
      const shownIn =
        plan?.sessionIds ?? (plan?.label ? listExamples(db, { name: plan.label }).map((each) => each.sessionId) : [])
      if (shownIn.length > 0 && shownIn.every((each) => extract.sessionIds.includes(each))) add(source.behaviour(id))
    }
    for (const { id } of memories) add(source.memory(id))
    // A memory reads its scenes, and has its classes, by the lab's words.
    if (memories.length > 0) for (const { id } of listTeachings(db)) add(source.row('teachings', id))
    copy.exec('COMMIT')
  } finally {
    copy.close()
  }
  return [
    leftOut.length > 0 && `Left out, since they also learned from other labels: the concepts ${listed(leftOut)}.`,
    unfit.length > 0 && `Left out, since these sessions lack their channels: the derived sensors ${listed(unfit)}.`,
  ].filter((note) => note !== false)
}
