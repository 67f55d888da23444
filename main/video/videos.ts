import { randomUUID } from 'node:crypto'
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { OaklingError } from '../../core/errors'
import { MAX_NAME_LENGTH } from '../../core/fields'
import { faultOfMarks, type Mark } from '../../core/video/alignment'
import type { ListedVideo, Video } from '../../core/video/video'
import { writeWhole } from '../disk/write-whole'
import { partOf, type JobOptions } from '../jobs/job'
import type { Lab } from '../lab/lab'
import { runJob } from '../lab/run-job'
import { videoPath } from '../../db/file/video-paths'
import { copyVideo, fingerprintOf, presentPath, removeVideos } from '../disk/video-folder'

function refuseReadOnly({ refusal }: Lab): void {
  if (refusal) throw new OaklingError(refusal.code, refusal.message, refusal.remedy)
}

export async function listVideos(lab: Lab): Promise<ListedVideo[]> {
  const videos = await lab.read('videos.list')
  const paths = await Promise.all(videos.map((video) => presentPath(lab.path, video)))
  return videos.map((video, at) => ({ ...video, state: paths[at] ? 'present' : 'missing' }))
}

/** Copies the file beside the lab, and leaves the original as it is. */
export async function attachVideo(
  lab: Lab,
  { sessionId, path, marks = [] }: { sessionId: string; path: string; marks?: Mark[] },
  options: JobOptions = {},
): Promise<Video> {
  refuseReadOnly(lab)
  const fault = faultOfMarks(marks)
  if (fault) throw fault
  const facts = await runJob(null, 'probeVideo', { path }, options)
  const name = basename(path).slice(0, MAX_NAME_LENGTH)
  const video: Video = { ...facts, id: randomUUID(), sessionId, name, startS: 0, marks }
  const activity = { description: 'copying a video' }
  lab.activities.add(activity)
  try {
    await copyVideo(path, videoPath(lab.path, video)!, options)
    await lab.write('videos.attach', video)
    return video
  } catch (error) {
    await removeVideos(lab.path, [video])
    throw error
  } finally {
    lab.activities.delete(activity)
  }
}

/** By its contents, or by the name that it had beside a lab, since a recording changes when it is indexed. */
async function isFileOf(video: Video, path: string): Promise<boolean> {
  const found = await stat(path).catch(() => null)
  if (!found?.isFile()) return false
  if (basename(path) === `${video.id}.${video.extension}`) return true
  return Boolean(video.fingerprint?.startsWith(`${found.size}:`)) && video.fingerprint === (await fingerprintOf(path))
}

/** Copies back a missing video from `path`, and any other that lies in the same folder. Answers with how many. */
export async function findVideos(lab: Lab, id: string, path: string, options: JobOptions = {}): Promise<number> {
  const wanted = await lab.read('videos.get', id)
  if (!(await isFileOf(wanted, path))) {
    const message = `${basename(path)} is not the same file as ${wanted.name}.`
    throw new OaklingError('other-video', message, 'Choose the original, or attach this one as another video.')
  }
  const neighbours = (await readdir(dirname(path))).map((name) => join(dirname(path), name))
  const missing = (await listVideos(lab)).filter(({ state }) => state === 'missing')
  let foundCount = 0
  for (const [index, video] of missing.entries()) {
    const target = videoPath(lab.path, video)
    for (const candidate of neighbours) {
      if (!target || !(await isFileOf(video, candidate))) continue
      await copyVideo(candidate, target, partOf(options, index / missing.length, (index + 1) / missing.length))
      foundCount++
      break
    }
  }
  return foundCount
}

/** A recording's header alone is smaller than this. A larger file is kept, whatever is wrong with it. */
const MAX_EMPTY_BYTES = 4096

/** Gives a camera's recording its index, also one that a kill cut short. Until then it plays as it is. */
export async function indexVideo(lab: Lab, video: Video, options?: JobOptions): Promise<void> {
  const path = await presentPath(lab.path, video)
  if (!path) return
  if ((await stat(path)).size < MAX_EMPTY_BYTES) {
    await lab.write('videos.finish', { id: video.id, facts: null })
    return removeVideos(lab.path, [video])
  }
  let facts: Awaited<ReturnType<typeof runJob<'indexVideo'>>> = null
  await writeWhole(path, async (writePath) => {
    facts = await runJob(lab, 'indexVideo', { path, writePath }, options)
    if (!facts) throw new OaklingError('not-a-video', `The recording ${video.name} holds no whole frame.`)
  })
  await lab.write('videos.finish', { id: video.id, facts })
}

/** Runs `erase`, and then removes the files of the videos that it took out of the lab. */
export async function erasingVideos(lab: Lab, erase: () => Promise<unknown>): Promise<void> {
  const before = await lab.read('videos.files')
  await erase()
  const keptIds = new Set((await lab.read('videos.files')).map(({ id }) => id))
  const erased = before.filter(({ id }) => !keptIds.has(id))
  if (erased.length > 0) await removeVideos(lab.path, erased)
}
