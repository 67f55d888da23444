import { copyFileSync, globSync, linkSync, lstatSync, mkdirSync, renameSync, rmSync, type Stats } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { VideoFile } from '../videos'
import { videoFolder, videoPath } from './video-paths'

/** A video whose lab was lost starts to take room. It is spared this long, so that it can still be restored. */
const SPARED_MS = 30 * 24 * 3600e3

interface StoredVideo {
  paths: string[]
  stats: Stats
}

function fileAt(path: string): Stats | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  return stats?.isFile() ? stats : undefined
}

function videoPathsOf(backupPath: string): string[] {
  const folder = videoFolder(backupPath)
  return globSync('*', { cwd: folder }).map((name) => join(folder, name))
}

/** In the order of the backups, each file once. One that a lab still has a link to takes no room. */
function videosTakingRoom(backupPaths: string[]): StoredVideo[] {
  const byInode = new Map<bigint, StoredVideo>()
  for (const path of backupPaths.flatMap(videoPathsOf)) {
    const stats = fileAt(path)
    if (!stats) continue
    const { ino } = lstatSync(path, { bigint: true })
    byInode.set(ino, { stats, paths: [...(byInode.get(ino)?.paths ?? []), path] })
  }
  return [...byInode.values()].filter(({ paths, stats }) => stats.nlink <= paths.length)
}

export function videoBytesOf(backupPaths: string[]): number {
  return videosTakingRoom(backupPaths).reduce((sum, { stats }) => sum + stats.size, 0)
}

/** Removes videos past `roomBytes`. The backups are given newest first. */
export function pruneVideos(backupPaths: string[], roomBytes: number): void {
  for (const { paths, stats } of videosTakingRoom(backupPaths)) {
    // Losing a link changes a file's ctime.
    if ((roomBytes -= stats.size) >= 0 || Date.now() - stats.ctimeMs < SPARED_MS) continue
    for (const path of paths) rmSync(path, { force: true })
  }
}

function succeeds(work: () => void): boolean {
  try {
    work()
    return true
  } catch {
    return false
  }
}

/**
 * Gives a backup the videos of its lab, and no others. Each is a hard link to the lab's file or to that of an earlier
 * backup, or else a copy while `roomBytes` lasts. One that fails is left out.
 */
export function backUpVideos(
  labPath: string,
  videos: VideoFile[],
  backupPath: string,
  earlierPaths: string[],
  roomBytes: number,
): void {
  const targets = new Set(videos.map((video) => videoPath(backupPath, video)))
  if (videos.length === 0) rmSync(videoFolder(backupPath), { recursive: true, force: true })
  for (const path of videoPathsOf(backupPath)) if (!targets.has(path)) rmSync(path, { force: true })
  for (const target of targets) {
    if (!target) continue
    const fileOf = (path: string): string => join(videoFolder(path), basename(target))
    const [source, partial] = [fileOf(labPath), `${target}.partial`]
    const size = fileAt(source)?.size
    // A video that was still being filmed has grown since.
    const isCurrent = (path: string): boolean =>
      fileAt(path) !== undefined && (size ?? fileAt(path)!.size) === fileAt(path)!.size
    if (isCurrent(target)) continue
    succeeds(() => {
      mkdirSync(dirname(target), { recursive: true })
      const isLinked = [labPath, ...earlierPaths]
        .map(fileOf)
        .some((path) => isCurrent(path) && succeeds(() => linkSync(path, partial)))
      if (!isLinked) {
        if (size === undefined || size > roomBytes) return
        copyFileSync(source, partial)
        roomBytes -= size
      }
      renameSync(partial, target)
    })
    rmSync(partial, { force: true })
  }
}
