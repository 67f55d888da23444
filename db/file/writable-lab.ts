import Sqlite from 'better-sqlite3'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { OaklingError, toProblem } from '../../core/errors'
import { explained, sqliteCode, type Database } from '../connection'
import { FORMAT_VERSION, formatOf, migrate } from '../migrations'
import { backUpBeforeMigration } from './backups'
import { refuseNewerFormat, type LabPlace } from './inspect'
import { fileId, refuseOpenUnderOtherName, removeSidecars } from './sidecars'
import { emptyWal, WAL_LIMIT_BYTES } from './wal'
import { takeWriteLock, type WriteLock } from './write-lock'

export function lockForWriting(path: string): WriteLock {
  if (!existsSync(dirname(path))) {
    throw new OaklingError('no-folder', `The folder ${dirname(path)} does not exist.`, 'Create it, or choose another.')
  }
  let lock: WriteLock | null
  try {
    lock = takeWriteLock(path)
  } catch (error) {
    throw explained(error, path)
  }
  if (lock) return lock
  const remedy = 'You can still read it. To change it, close it there first.'
  throw new OaklingError('lab-in-use', `${path} is open for writing in another Oakling process.`, remedy)
}

/** The one connection that writes a lab, with the lock that makes it the only one. */
export class WritableLab {
  readonly db: Database
  readonly place: LabPlace
  readonly fileId: string
  readonly lockId: string
  private readonly lock: WriteLock

  /** Creates and migrates as needed. Call `inspectLab` first. The lock is released on closing, or if this fails. */
  constructor(place: LabPlace, lock = lockForWriting(place.path)) {
    const { path } = place
    let db: Database | undefined
    try {
      refuseOpenUnderOtherName(path)
      db = new Sqlite(path)
      // Without this, macOS leaves what is synced in the disk's own cache.
      db.pragma('fullfsync = ON')
      upgrade(db, place)
      db.pragma('journal_mode = WAL')
      db.pragma('synchronous = FULL')
      db.pragma(`journal_size_limit = ${WAL_LIMIT_BYTES}`)
      // The first read in WAL mode takes the lock by which other names of the file know that it is open.
      formatOf(db)
    } catch (error) {
      db?.close()
      lock.release()
      throw explained(error, path)
    }
    this.db = db
    this.place = place
    this.fileId = fileId(path)!
    this.lockId = fileId(`${path}-lock`)!
    this.lock = lock
  }

  /** Whether its path has stopped naming it: it was renamed, deleted or replaced. */
  get hasMoved(): boolean {
    return fileId(this.place.path) !== this.fileId
  }

  /** Shuts every other connection out until it closes. False where one is open. */
  takeAlone(): boolean {
    try {
      this.db.pragma('busy_timeout = 0')
      this.db.pragma('locking_mode = EXCLUSIVE')
      this.db.exec('BEGIN IMMEDIATE; COMMIT')
      return true
    } catch (error) {
      if (!sqliteCode(error).startsWith('SQLITE_BUSY')) throw error
      this.db.pragma('locking_mode = NORMAL')
      return false
    }
  }

  /** `as-it-is` leaves alone a file that is damaged, or that another program has written. */
  close(how: 'tidily' | 'as-it-is' = 'tidily'): void {
    const { db, hasMoved } = this
    try {
      // SQLite neither folds in nor removes the WAL of a file that has moved.
      if (hasMoved) emptyWal(db)
      else if (how === 'tidily') leaveWal(db)
      db.close()
      if (hasMoved) removeSidecars(this.place.path)
    } finally {
      this.lock.release()
    }
  }
}

function upgrade(db: Database, { path, backupFolder }: LabPlace): void {
  const format = formatOf(db)
  refuseNewerFormat(format, path)
  if (format > 0 && format < FORMAT_VERSION) {
    // A lab that cannot be written needs no backup.
    db.exec(`BEGIN; PRAGMA user_version = ${format}; ROLLBACK`)
    try {
      backUpBeforeMigration(db, backupFolder)
    } catch (error) {
      const message = `${path} is from an earlier release. It must be backed up before it is upgraded, and the backup failed.`
      const { message: cause, remedy } = toProblem(explained(error, backupFolder))
      throw new OaklingError('backup-failed', `${message} ${cause}`, remedy)
    }
  }
  migrate(db)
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
