import { OaklingError } from '../core/errors'
import type { ClassSet } from '../core/labels/label'
import { listConcepts, versionIds } from './concepts'
import { statement, type Database } from './connection'
import { type Changes, edit } from './edits'
import { listStyles } from './label-styles'
import { COUNTS, listLabelNames, uncountedJson, VISIBLE } from './labels'
import { listSessions } from './sessions'

/** The sets that can be learned as one: those with several names, and whose own name is not that of a label. */
export function listClassSets(db: Database, { coder }: { coder?: string } = {}): ClassSet[] {
  const sql = `SELECT classSet, name, sum(polarity = 'positive' AND ${COUNTS}) AS positives FROM (${VISIBLE})
    WHERE classSet IS NOT NULL GROUP BY classSet, name ORDER BY classSet COLLATE NOCASE, name COLLATE NOCASE`
  const rows = statement<{ classSet: string; name: string; positives: number }>(db, sql).all(uncountedJson(db, coder))
  if (rows.length === 0) return []
  const colors = new Map(listStyles(db).map(({ name, color }) => [name, color]))
  const labelNames = new Set(listLabelNames(db).map(({ name }) => name))
  return [...Map.groupBy(rows, ({ classSet }) => classSet)]
    .filter(([name, members]) => members.length > 1 && !labelNames.has(name))
    .map(([name, members]) => ({
      name,
      classes: members.map((each) => ({ name: each.name, positives: each.positives, color: colors.get(each.name)! })),
    }))
}

/** Also of the sets that cannot be learned as one. */
export function listSetNames(db: Database): string[] {
  return statement<string>(db, `SELECT DISTINCT classSet FROM (${VISIBLE} AND class_set IS NOT NULL)`).pluck().all()
}

function isInputChannel(db: Database, name: string): boolean {
  return listSessions(db).some(({ channels }) =>
    channels.some((channel) => channel.name === name && ['sensor', 'actuator'].includes(channel.role)),
  )
}

/** Learning leaves out the channel that a set is named after, as the column that its labels came from. */
function refuseTakenName(db: Database, name: string): void {
  const isLabel = listLabelNames(db).some((each) => each.name === name)
  if (!isLabel && !isInputChannel(db, name)) return
  const message = `"${name}" is the name of a ${isLabel ? 'label' : 'channel'} already.`
  throw new OaklingError('name-taken', message, 'Give the class set a name of its own.')
}

/** Labels in the trash take the name too, so that they come back into the set. */
function renameSet(db: Database, changes: Changes, from: string, to: string): void {
  if (versionIds(db, to).length > 0 || statement(db, `${VISIBLE} AND class_set = ? LIMIT 1`).get(to)) {
    throw new OaklingError('name-taken', `There is a class set or concept "${to}" already.`, 'Choose another name.')
  }
  refuseTakenName(db, to)
  const isTicked = listConcepts(db).some(({ choices }) => choices.channels?.includes(from))
  if (isTicked || isInputChannel(db, from)) {
    const message = `The channel "${from}" holds these classes, and only the set's name keeps it out of learning.`
    throw new OaklingError('class-channel', message, 'First make that channel auxiliary, and learn with it unticked.')
  }
  const ids = statement<string>(db, 'SELECT id FROM labels WHERE class_set = ?').pluck().all(from)
  for (const id of ids) changes.update('labels', id, { class_set: to })
  for (const id of versionIds(db, from)) changes.update('concepts', id, { name: to })
}

/**
 * Makes `names` the classes of a set, which may have had a `formerName`. With none, the set and its concept go, and its
 * labels stay.
 */
export function setClasses(db: Database, set: { name: string; names: string[]; formerName?: string }): void {
  const { name, formerName = name } = set
  const members = new Set(set.names)
  if (members.size === 1) {
    throw new OaklingError('too-few-classes', 'A class set needs at least two names.', 'Tick another name.')
  }
  const labels = statement<{ id: string; name: string; classSet: string | null }>(db, VISIBLE).all()
  const isNew = labels.every(({ classSet }) => classSet !== formerName)
  if (isNew && members.size > 0) refuseTakenName(db, name)
  const action = members.size === 0 ? 'Ungroup' : isNew ? 'Make' : name === formerName ? 'Change' : 'Rename'
  edit(db, `${action} the class set ${formerName}`, (changes) => {
    if (name !== formerName) renameSet(db, changes, formerName, name)
    for (const label of labels) {
      if (members.has(label.name)) changes.update('labels', label.id, { class_set: name })
      else if (label.classSet === formerName) changes.update('labels', label.id, { class_set: null })
    }
    if (members.size === 0 && !isNew) for (const id of versionIds(db, name)) changes.remove('concepts', id)
  })
}
