import { sealSession } from './checksums'
import { adoptBases } from './concept-basis'
import { statement, type Database } from './connection'
import { MERGED_TABLES } from './merged-tables'
import concepts from './schema/format-1/concepts.sql?raw'
import core from './schema/format-1/core.sql?raw'
import lessons from './schema/format-1/lessons.sql?raw'
import memories from './schema/format-1/memories.sql?raw'
import sensors from './schema/format-1/sensors.sql?raw'
import behaviours from './schema/format-2/behaviours.sql?raw'
import codings from './schema/format-2/codings.sql?raw'
import devices from './schema/format-2/devices.sql?raw'
import erased from './schema/format-2/erased.sql?raw'
import marks from './schema/format-2/marks.sql?raw'
import videos from './schema/format-2/videos.sql?raw'

/** "Oakl" in ASCII. */
export const APPLICATION_ID = 0x4f616b6c

/** Each step takes a lab from the format before to its own. A released step never changes. */
const STEPS: Record<number, (db: Database) => void> = {
  1(db) {
    // Lets emptying the trash give space back. It takes effect only before the first table.
    db.pragma('auto_vacuum = INCREMENTAL')
    for (const sql of [concepts, core, lessons, memories, sensors]) db.exec(sql)
  },
  2(db) {
    for (const sql of [devices, behaviours, codings, videos, erased, marks]) db.exec(sql)
    for (const table of Object.keys(MERGED_TABLES))
      db.exec(`ALTER TABLE ${table} ADD COLUMN versions TEXT NOT NULL DEFAULT '{}'`)
    db.pragma('incremental_vacuum')
    const interrupted = statement<string>(db, "SELECT id FROM sessions WHERE status = 'interrupted'")
    for (const sessionId of interrupted.pluck().all()) sealSession(db, sessionId)
    adoptBases(db)
  },
}

export const FORMAT_VERSION = Object.keys(STEPS).length

/** 0 for an empty file. */
export function formatOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number
}

export function migrate(db: Database, toFormat = FORMAT_VERSION): void {
  const fromFormat = formatOf(db)
  if (fromFormat >= toFormat) return
  db.transaction(() => {
    for (let format = fromFormat + 1; format <= toFormat; format++) STEPS[format](db)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${toFormat}`)
  })()
}
