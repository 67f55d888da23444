import Sqlite from 'better-sqlite3'
import type { Database } from './connection'
import { endUnfinishedWork } from './lab-file'

const PAGES_PER_STEP = 1024

/** Fills an empty file with the lab as it is at this moment, as if it had been closed. */
export async function copyLab(db: Database, path: string, progress: (fraction: number) => void): Promise<void> {
  // Without a snapshot held throughout, each commit of a recording would make the backup start again.
  db.exec('BEGIN; SELECT count(*) FROM sessions')
  try {
    await db.backup(path, {
      progress: ({ totalPages, remainingPages }) => {
        progress(1 - remainingPages / totalPages)
        return PAGES_PER_STEP
      },
    })
  } finally {
    db.exec('COMMIT')
  }
  const copy = new Sqlite(path)
  try {
    copy.pragma('journal_mode = DELETE')
    endUnfinishedWork(copy)
  } finally {
    copy.close()
  }
}
