import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, existsSync } from 'node:fs'
import { lstat, mkdir, open, rename, rm, rmdir, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { CANCELLED, OaklingError } from '../../core/errors'
import { videoFolder, videoPath } from '../../db/file/video-paths'
import type { VideoFile } from '../../db/videos'
import { writeWhole } from './write-whole'
import { partOf, type JobOptions } from '../jobs/job'

const CHUNK_BYTES = 1024 * 1024

/** Null where the file is missing. A link counts as missing, since it could lead anywhere. */
export async function presentPath(labPath: string, video: VideoFile): Promise<string | null> {
  const path = videoPath(labPath, video)
  return path && (await lstat(path).catch(() => null))?.isFile() ? path : null
}

/** The size and a hash of the start, the middle and the end, which is quick for a file of any size. */
export async function fingerprintOf(path: string): Promise<string> {
  await using file = await open(path)
  const { size } = await file.stat()
  const hash = createHash('sha256')
  const buffer = Buffer.alloc(Math.min(size, CHUNK_BYTES))
  for (const share of [0, 0.5, 1]) {
    await file.read(buffer, 0, buffer.length, Math.floor(share * (size - buffer.length)))
    hash.update(buffer)
  }
  return `${size}:${hash.digest('hex')}`
}

/** The copy appears whole or not at all. */
export async function copyVideo(source: string, target: string, { signal, onProgress }: JobOptions): Promise<void> {
  const { size } = await stat(source)
  await mkdir(dirname(target), { recursive: true })
  // A link in its place would be written through.
  if ((await lstat(target).catch(() => null))?.isSymbolicLink()) await rm(target)
  await writeWhole(target, async (writePath) => {
    const reader = createReadStream(source, { end: Math.max(size - 1, 0), highWaterMark: CHUNK_BYTES })
    const copying = pipeline(reader, createWriteStream(writePath, { flush: true }), { signal })
    reader.on('data', () => onProgress?.(reader.bytesRead / size))
    await copying.catch((error: unknown) => {
      throw signal?.aborted ? new OaklingError(CANCELLED, 'Cancelled.') : error
    })
  })
}

/** Copies those of `videos` that one lab has the file of and the other lacks, all or none. Answers with them. */
export async function copyVideos(
  fromLabPath: string,
  toLabPath: string,
  videos: VideoFile[],
  options: JobOptions = {},
): Promise<VideoFile[]> {
  const copied: VideoFile[] = []
  try {
    for (const [index, video] of videos.entries()) {
      const source = await presentPath(fromLabPath, video)
      if (!source || (await presentPath(toLabPath, video))) continue
      const part = partOf(options, index / videos.length, (index + 1) / videos.length)
      await copyVideo(source, videoPath(toLabPath, video)!, part)
      copied.push(video)
    }
    return copied
  } catch (error) {
    await removeVideos(toLabPath, copied)
    throw error
  }
}

/** The folder goes with its last file. */
export async function removeVideos(labPath: string, videos: VideoFile[]): Promise<void> {
  for (const path of videos.map((video) => videoPath(labPath, video))) if (path) await rm(path, { force: true })
  await rmdir(videoFolder(labPath)).catch(() => undefined)
}

/** For a lab that goes on in another file. Where the folder cannot follow, its videos show as missing. */
export async function moveVideoFolder(fromLabPath: string, toLabPath: string): Promise<void> {
  if (existsSync(videoFolder(toLabPath))) return
  await rename(videoFolder(fromLabPath), videoFolder(toLabPath)).catch(() => undefined)
}
