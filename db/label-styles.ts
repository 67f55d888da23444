import { randomUUID } from 'node:crypto'
import { PALETTE_LENGTH } from '../core/figures/palette'
import { DEFAULT_HOTKEYS, type LabelStyle } from '../core/labels/label'
import { statement, type Database } from './connection'
import { edit, type Changes } from './edits'
import { VISIBLE } from './labels'

type StoredStyle = LabelStyle & { id?: string }

/** Every name that is set up, has labels or is in `newNames`. One that is not stored yet gets a free digit. */
function allStyles(db: Database, newNames: string[] = []): StoredStyle[] {
  const stored = 'SELECT id, name, color, hotkey FROM label_styles WHERE NOT deleted ORDER BY rowid'
  const styles = new Map(
    statement<StoredStyle>(db, stored)
      .all()
      .map((style) => [style.name, style]),
  )
  const used = statement<string>(db, `SELECT DISTINCT name FROM (${VISIBLE}) ORDER BY name`).pluck().all()
  const taken = new Set([...styles.values()].map(({ hotkey }) => hotkey))
  const free = DEFAULT_HOTKEYS.filter((key) => !taken.has(key))
  for (const name of [...used, ...newNames]) {
    if (!styles.has(name)) styles.set(name, { name, color: styles.size % PALETTE_LENGTH, hotkey: free.shift() ?? '' })
  }
  return [...styles.values()]
}

export function listStyles(db: Database): LabelStyle[] {
  return allStyles(db).map(({ name, color, hotkey }) => ({ name, color, hotkey }))
}

/** Stores the default styles, so that no key changes its meaning as other names come and go. */
export function keepStyles(db: Database, changes: Changes, newNames: string[] = []): Required<StoredStyle>[] {
  return allStyles(db, newNames).map((style) => {
    const row = { ...style, id: style.id ?? randomUUID() }
    if (!style.id) changes.insert('label_styles', row)
    return row
  })
}

export function setStyle(db: Database, { name, color, hotkey }: Partial<LabelStyle> & { name: string }): void {
  edit(db, 'Set a label’s colour or hotkey', (changes) => {
    for (const style of keepStyles(db, changes, [name])) {
      if (style.name === name) changes.update('label_styles', style.id, { color, hotkey })
      else if (style.hotkey === hotkey) changes.update('label_styles', style.id, { hotkey: '' })
    }
  })
}

export function forgetName(db: Database, { name }: { name: string }): void {
  const id = allStyles(db).find((style) => style.name === name)?.id
  if (id) edit(db, 'Remove label name', (changes) => changes.remove('label_styles', id))
}
