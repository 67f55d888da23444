import Sqlite from 'better-sqlite3'
import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { OaklingError } from '../core/errors'
import { explained, sqliteCode, transact, type Database } from './connection'
import { dropUnfinishedMemories } from './memories'
import { APPLICATION_ID, FORMAT_VERSION, migrate } from './migrations'
import { hasUnfinishedSessions, recoverSessions } from './session-writes'
import { WAL_LIMIT_BYTES } from './wal'
import { takeWriteLock } from './write-lock'

/** `empty` is no file, or one with nothing in it. `untidy` needs migrating, or has sessions that never ended. */
export type LabCondition = 'empty' | 'untidy' | 'ready'

/** Looks without writing, and refuses a file that is foreign, damaged or from a newer release. */
export function inspectLab(path: string): LabCondition {
  if (!existsSync(path)) return 'empty'
  if (!statSync(path).isFile()) throw new OaklingError('not-a-lab', `${path} is not a file.`, 'Choose a .oakling file.')
  if (statSync(path).size === 0) return 'empty'
  try {
    return inspectWith(path, true)
  } catch (error) {
    // A kill during a commit leaves a journal, which only a connection that may write can roll back.
    if (sqliteCode(error) === 'SQLITE_READONLY_ROLLBACK') return inspectWith(path, false)
    throw explained(error, path)
  }
}

function inspectWith(path: string, readonly: boolean): LabCondition {
  const db = new Sqlite(path, { readonly })
  try {
    const applicationId = db.pragma('application_id', { simple: true })
    if (statSync(path).size === 0) return 'empty'
    if (applicationId !== APPLICATION_ID) throw new Sqlite.SqliteError('foreign file', 'SQLITE_NOTADB')
    const version = db.pragma('user_version', { simple: true }) as number
    if (version > FORMAT_VERSION) {
      throw new OaklingError('lab-too-new', `${path} was written by a newer Oakling.`, 'Update Oakling to open it.')
    }
    return version < FORMAT_VERSION || hasUnfinishedSessions(db) ? 'untidy' : 'ready'
  } finally {
    db.close()
  }
}

export interface WritableLab {
  db: Database
  close(): void
}

/** Takes the write lock, then creates, migrates and recovers as needed. Call `inspectLab` first. */
export function openForWriting(path: string): WritableLab {
  if (!existsSync(dirname(path))) {
    throw new OaklingError('no-folder', `The folder ${dirname(path)} does not exist.`, 'Create it, or choose another.')
  }
  const undo: (() => void)[] = []
  try {
    const lock = takeWriteLock(path)
    if (!lock) {
      const remedy = 'It can be read meanwhile. To change it, close it there first.'
      throw new OaklingError('lab-in-use', `${path} is open for writing in another Oakling process.`, remedy)
    }
    undo.unshift(() => lock.release())
    const db = new Sqlite(path)
    undo.unshift(() => db.close())
    migrate(db)
    db.pragma('journal_mode = WAL')
    db.pragma('synchronous = FULL')
    db.pragma(`journal_size_limit = ${WAL_LIMIT_BYTES}`)
    endUnfinishedWork(db)
    undo.unshift(() => leaveWal(db))
    return { db, close: (): void => undo.forEach((step) => step()) }
  } catch (error) {
    undo.forEach((step) => step())
    throw explained(error, path)
  }
}

/** Marks recordings as interrupted and clears imports away. Only for a lab that nobody else writes. */
export function endUnfinishedWork(db: Database): void {
  db.pragma('foreign_keys = ON')
  transact(db, () => recoverSessions(db))
  transact(db, () => dropUnfinishedMemories(db))
}

/** Out of WAL mode, a closed lab can be read from a read-only disk or a network drive. */
function leaveWal(db: Database): void {
  try {
    db.pragma('busy_timeout = 0')
    db.pragma('journal_mode = DELETE')
  } catch {
    // Another process is reading, or the disk is full. The lab is whole in WAL mode too.
  }
}
