import Sqlite from 'better-sqlite3'
import { OaklingError } from '../../core/errors'
import type { RescueReport } from '../../core/lab/rescue'
import { counted, listed } from '../../core/wording'
import { explained, statement, type Database } from '../connection'
import { refuseNewerFormat } from '../file/inspect'
import { APPLICATION_ID, migrate } from '../migrations'
import { copyRows, likelyFormat, type Losses } from './copy-rows'
import { PageFile } from './page-file'
import { repairMemories } from './repair-memories'
import { repairSessions } from './repair-sessions'
import { Trees } from './trees'

/** What a table's rows are to a person. */
const NOUNS: Record<string, [one: string, many: string]> = {
  sessions: ['session', 'sessions'],
  series: ['channel', 'channels'],
  raw_chunks: ['block of raw bytes', 'blocks of raw bytes'],
  events: ['event', 'events'],
  labels: ['label', 'labels'],
  label_styles: ['colour and key of a label name', 'colours and keys of label names'],
  concepts: ['version of a concept', 'versions of concepts'],
  behaviours: ['behaviour', 'behaviours'],
  behaviour_versions: ['version of a behaviour', 'versions of behaviours'],
  sensors: ['derived sensor', 'derived sensors'],
  videos: ['video', 'videos'],
  teachings: ['lesson file or utterance', 'lesson files or utterances'],
  memories: ['memory', 'memories'],
  memory_steps: ['block of experiences', 'blocks of experiences'],
  memory_edits: ['edit of a memory', 'edits of memories'],
  memory_trials: ['trial summary', 'trial summaries'],
  memory_places: ['position in a graph', 'positions in graphs'],
}
/** These have no part in repairing a session or a memory, which would report them. */
const STANDALONE = [
  'labels',
  'label_styles',
  'concepts',
  'behaviours',
  'behaviour_versions',
  'sensors',
  'teachings',
  'videos',
]

const COUNTS = `SELECT
  (SELECT count(*) FROM sessions WHERE NOT deleted AND status <> 'importing') AS sessions,
  (SELECT count(*) FROM labels WHERE NOT deleted AND session_id IN (SELECT id FROM sessions WHERE NOT deleted)) AS labels,
  (SELECT count(DISTINCT name) FROM concepts WHERE id = version_id AND NOT deleted) AS concepts,
  (SELECT count(*) FROM behaviours WHERE NOT deleted) AS behaviours,
  (SELECT count(*) FROM memories WHERE NOT deleted) AS memories`

/** Fills an empty file with all that can be read of a damaged lab, which is left as it is. Rows keep their ids. */
export function rescueLab(
  damagedPath: string,
  path: string,
  progress: (fraction: number) => void = () => undefined,
): Pick<RescueReport, 'saved' | 'lost'> {
  const file = new PageFile(damagedPath)
  const db = new Sqlite(path)
  const notALab = new OaklingError('not-a-lab', `${damagedPath} contains no Oakling lab data.`, 'Look for a backup.')
  try {
    const header = file.header()
    if (header && header.applicationId !== APPLICATION_ID) throw notALab
    refuseNewerFormat(header?.format ?? 0, damagedPath)
    const trees = new Trees(file)
    migrate(db, header && header.format > 0 ? header.format : likelyFormat(trees))
    db.pragma('foreign_keys = OFF')
    const lost = db.transaction(() => repair(db, copyRows(trees, db, progress)))()
    migrate(db)
    db.exec('DELETE FROM behaviours WHERE id NOT IN (SELECT behaviour_id FROM behaviour_versions WHERE NOT deleted)')
    const saved = statement<RescueReport['saved']>(db, COUNTS).get()!
    if (!header && Object.values(saved).every((count) => count === 0)) throw notALab
    return { saved, lost }
  } catch (error) {
    throw explained(error, path)
  } finally {
    db.close()
    file.close()
  }
}

function repair(db: Database, losses: Losses): string[] {
  const report = [...repairSessions(db, losses), ...repairMemories(db, losses)]
  dropOwnerless(db, losses)
  for (const [table, { rows, isComplete }] of losses) {
    if (!NOUNS[table]) continue
    const [one, many] = NOUNS[table]
    const isStoodIn = (id: unknown): boolean => Boolean(statement(db, `SELECT 1 FROM ${table} WHERE id = ?`).get(id))
    const gone = ['sessions', 'memories'].includes(table) ? rows.filter(({ id }) => !isStoodIn(id)) : rows
    if (gone.length > 0 && [...STANDALONE, 'sessions', 'memories'].includes(table)) {
      const names = [...new Set(gone.map(({ name }) => name).filter((name) => typeof name === 'string'))]
      report.push(`${counted(gone.length, one, many)} could not be read${names.length ? `: ${listed(names)}` : ''}.`)
    }
    if (!isComplete) report.push(`An unknown number of ${many} could not be read.`)
  }
  if (report.length > 0 || losses.has('edits')) {
    // Its steps may name rows that are gone.
    if (statement(db, 'DELETE FROM edits').run().changes > 0 || losses.has('edits'))
      report.push('The undo history is gone.')
  }
  return report
}

/** Removes the rows whose session, channel or memory is gone altogether. */
function dropOwnerless(db: Database, losses: Losses): void {
  const sql = `SELECT t.name AS "table", k."table" AS owner, k."from" AS key
    FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`
  for (const { table, owner, key } of statement<Record<'table' | 'owner' | 'key', string>>(db, sql).all()) {
    const name = table === 'labels' ? 'name' : 'NULL AS name'
    const drop = `DELETE FROM ${table} WHERE ${key} NOT IN (SELECT id FROM ${owner}) RETURNING ${name}`
    const rows = statement<{ name: string | null }>(db, drop).all()
    const { rows: known = [], isComplete = true } = losses.get(table) ?? {}
    if (rows.length > 0) losses.set(table, { rows: [...known, ...rows], isComplete })
  }
  db.exec('DELETE FROM concepts WHERE version_id NOT IN (SELECT id FROM concepts)')
}
