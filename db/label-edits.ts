import { randomUUID } from 'node:crypto'
import { OaklingError } from '../core/errors'
import { AUTHOR_JOINT, coderOf, isFileName } from '../core/labels/coders'
import type { HeldLabel, Label, Nudge } from '../core/labels/label'
import { rowsBetween } from '../core/signals/signals'
import { counted } from '../core/wording'
import { followRenaming } from './concept-writes'
import { statement, type Database } from './connection'
import { edit, type Changes } from './edits'
import { keepStyles } from './label-styles'
import { placeOf, toRow } from './label-writes'
import { followInBehaviours } from './behaviour-writes'
import { classSetToJoin, getLabel, listLabelNames, listLabels } from './labels'
import { followInWorlds } from './memories'
import { getSession } from './sessions'
import { openSignals } from './signals'

/** Starts a label in a recording, and returns its id. Its first sample may still be on its way to the disk. */
export function openLabel(db: Database, label: HeldLabel & { author: string; note?: string }): string {
  const { sessionId, name, polarity, author, note = '' } = label
  const { status, durationS } = getSession(db, sessionId)
  const isOpen = status === 'recording'
  const timeS = isOpen ? label.startS : Math.min(label.startS, durationS)
  const class_set = classSetToJoin(db, name) ?? null
  const row = { id: randomUUID(), session_id: sessionId, name, polarity, author, note, class_set }
  edit(db, 'Add label', (changes) => {
    changes.insert('labels', { ...row, start_s: timeS, end_s: timeS, is_open: Number(isOpen) })
    keepStyles(db, changes, [name])
  })
  return row.id
}

/** Completes the edit that opened the label, unless the recording's end has done so. */
export function closeLabel(db: Database, { id, endS }: { id: string; endS: number }): void {
  statement(db, 'UPDATE labels SET end_s = max(start_s, ?), is_open = 0 WHERE id = ? AND is_open').run(endS, id)
}

/** Moves each end by a number of samples. Nothing moves where an end would leave the session or pass the other. */
export function nudgeLabel(db: Database, { id, startRows, endRows }: Nudge): void {
  const label = getLabel(db, id)
  const signals = openSignals(db, label.sessionId)
  const { time } = signals
  const moved = (timeS: number, rows: number): number => {
    if (rows === 0) return timeS
    const row = rows > 0 ? time.rowAfter(timeS) + rows - 1 : time.rowAt(timeS) + rows
    return row >= 0 && row < time.rowCount ? time.at(row) : NaN
  }
  const [startS, endS] = [moved(label.startS, startRows), moved(label.endS, endRows)]
  if (startS <= endS) edit(db, 'Nudge label', (changes) => changes.update('labels', id, placeOf(signals, startS, endS)))
}

/** Each sample goes to one half: the second starts with the first sample from `timeS` on. */
export function splitLabel(db: Database, { id, timeS }: { id: string; timeS: number }): void {
  const label = getLabel(db, id)
  const signals = openSignals(db, label.sessionId)
  const [fromRow, toRowExcluded] = rowsBetween(signals, label.startS, label.endS)
  const row = signals.time.rowAt(timeS)
  if (row <= fromRow || row >= toRowExcluded) {
    throw new OaklingError(
      'bad-split',
      'The cursor is not inside the label.',
      'Click the traces where it should split.',
    )
  }
  edit(db, 'Split label', (changes) => {
    changes.update('labels', id, placeOf(signals, label.startS, signals.time.at(row - 1)))
    changes.insert('labels', toRow(signals, label.sessionId, { ...label, startS: signals.time.at(row) }))
  })
}

/** Never across two people's labels. With a `coder`, only with a label of theirs. */
export function mergeLabel(db: Database, { id, coder }: { id: string; coder?: string }): void {
  const label = getLabel(db, id)
  const mayJoin = (other: Label): boolean => {
    if (coder !== undefined) return coderOf(other) === coder
    const [own, theirs] = [label, other].map(coderOf)
    return own === theirs || own === null || theirs === null || isFileName(own) !== isFileName(theirs)
  }
  const alike = listLabels(db, label).filter(
    (each) => each.name === label.name && each.polarity === label.polarity && mayJoin(each),
  )
  const next = alike.at(alike.findIndex((each) => each.id === id) + 1)
  if (!next) {
    const message = `No ${label.polarity} example of ${label.name} follows this one.`
    throw new OaklingError('bad-merge', message, 'Choose the earlier of the two labels.')
  }
  const both = (field: 'note' | 'author', joint: string): string =>
    [...new Set([label, next].flatMap((each) => each[field].split(joint)))].filter(Boolean).join(joint)
  const place = placeOf(openSignals(db, label.sessionId), label.startS, Math.max(label.endS, next.endS))
  edit(db, 'Merge labels', (changes) => {
    changes.update('labels', id, { ...place, note: both('note', '\n'), author: both('author', AUTHOR_JOINT) })
    changes.remove('labels', next.id)
  })
}

/**
 * The labels join the class set of the name, or stay in their own where the name is new. A name that loses all its
 * labels hands its colour, key and concept to a new name, and goes.
 */
export function renameLabels(db: Database, { ids, name }: { ids: string[]; name: string }): void {
  edit(db, `Rename ${counted(ids.length, 'label')}`, (changes) => {
    const formerNames = new Set(ids.map((id) => getLabel(db, id).name))
    const class_set = classSetToJoin(db, name)
    const styles = keepStyles(db, changes)
    for (const id of ids) changes.update('labels', id, { name, class_set })
    followNames(db, changes, styles, formerNames, name)
  })
}

/** Call it once labels of `formerNames` have taken `name`. `styles` are those from before. */
export function followNames(
  db: Database,
  changes: Changes,
  styles: { id: string; name: string }[],
  formerNames: Iterable<string>,
  name: string,
): void {
  const emptied = new Set(formerNames)
  for (const kept of listLabelNames(db)) emptied.delete(kept.name)
  for (const old of emptied) {
    followRenaming(db, changes, old, name)
    followInBehaviours(db, changes, old, name)
    followInWorlds(db, changes, old, name)
  }
  const isNew = styles.every((style) => style.name !== name)
  for (const [index, { id }] of styles.filter((style) => emptied.has(style.name)).entries()) {
    changes.update('label_styles', id, isNew && index === 0 ? { name } : { deleted: 1 })
  }
}
