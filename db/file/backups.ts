import { createHash } from 'node:crypto'
import { globSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { dirname, join, parse } from 'node:path'
import { DateTime } from 'luxon'
import type { Database } from '../connection'
import { formatOf } from '../migrations'
import { listVideoFiles } from '../videos'
import { backUpVideos, pruneVideos, videoBytesOf } from './backup-videos'
import { snapshotLab } from './copy'
import { refuseDamaged, SMALL_LAB_BYTES } from './damage'
import { freeBytesAt, labBytes } from './disk-space'
import { videoFolder } from './video-paths'

const KEPT_DAYS = 3
const MAX_LAB_BYTES = 1e9
const MAX_TOTAL_BYTES = 3e9
/** A backup never takes the room that a recording may need. */
const SPARED_BYTES = 2e9
const LARGE_LAB_INTERVAL_MS = 3600e3
const DAILY = '[0-9]*.oakling'
const NAME_LENGTH = 40

export interface Backup {
  path: string
  madeAtMs: number
  bytes: number
}

/** A lab's own folder among the backups. It is away from the lab, so that it outlasts the lab's folder. */
export function backupFolderOf(labPath: string, dataDir: string): string {
  const hash = createHash('sha256').update(labPath).digest('hex').slice(0, 8)
  return join(dataDir, 'backups', `${[...parse(labPath).name].slice(0, NAME_LENGTH).join('')} ${hash}`)
}

/** Newest first. */
export function listBackups(folder: string, pattern = '*.oakling'): Backup[] {
  return globSync(pattern, { cwd: folder })
    .flatMap((name) => {
      const path = join(folder, name)
      const stats = statSync(path, { throwIfNoEntry: false })
      return stats ? [{ path, madeAtMs: stats.mtimeMs, bytes: stats.size }] : []
    })
    .sort((one, other) => other.madeAtMs - one.madeAtMs)
}

/** Replaces today's backup, and removes the oldest past the limits. A damaged lab never replaces a good backup. */
export function backUp(db: Database, folder: string): void {
  const bytes = labBytes(db)
  const ageMs = Date.now() - (listBackups(folder, DAILY)[0]?.madeAtMs ?? 0)
  if (bytes > MAX_LAB_BYTES || (bytes > SMALL_LAB_BYTES && ageMs < LARGE_LAB_INTERVAL_MS)) return
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  if (freeBytesAt(folder) < bytes + SPARED_BYTES) return
  refuseDamaged(db)
  const path = join(folder, `${DateTime.now().toISODate()}.oakling`)
  // What a backup that was killed has left.
  for (const name of globSync(`${DAILY}.partial*`, { cwd: folder })) rmSync(join(folder, name), { force: true })
  snapshotLab(db, path)
  const ownPaths = listBackups(folder, DAILY).map((backup) => backup.path)
  const all = listBackups(dirname(folder), `*/${DAILY}`)
  const kept: string[] = []
  let [totalBytes, keptBytes] = [0, 0]
  for (const backup of all) {
    if (ownPaths.indexOf(backup.path) >= KEPT_DAYS || (totalBytes += backup.bytes) > MAX_TOTAL_BYTES) continue
    kept.push(backup.path)
    keptBytes = totalBytes
  }
  try {
    // Videos get only the room that the labs leave.
    const roomBytes = Math.min(
      MAX_TOTAL_BYTES - keptBytes - videoBytesOf(all.map((backup) => backup.path)),
      freeBytesAt(folder) - SPARED_BYTES,
    )
    backUpVideos(db.name, listVideoFiles(db), path, ownPaths, roomBytes)
  } finally {
    for (const old of all.filter((backup) => !kept.includes(backup.path))) {
      rmSync(videoFolder(old.path), { recursive: true, force: true })
      rmSync(old.path, { force: true })
    }
  }
  pruneVideos(kept, MAX_TOTAL_BYTES - keptBytes)
}

/** Whatever its size. It stays until a person removes it, since it is the only copy that the older release opens. */
export function backUpBeforeMigration(db: Database, folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  snapshotLab(db, join(folder, `format ${formatOf(db)}, ${DateTime.now().toFormat('yyyy-MM-dd HHmmss')}.oakling`))
}
