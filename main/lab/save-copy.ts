import { existsSync } from 'node:fs'
import { OaklingError } from '../../core/errors'
import { removeSidecars, SIDECARS } from '../../db/file/sidecars'
import { videoFilesOfNewLab } from '../../db/videos'
import { copyVideos } from '../disk/video-folder'
import { writeWhole } from '../disk/write-whole'
import type { JobOptions } from '../jobs/job'
import type { Lab } from './lab'
import { runJob } from './run-job'

export function refuseTaken(path: string): void {
  const taken = ['', ...SIDECARS].map((suffix) => path + suffix).find(existsSync)
  if (taken)
    throw new OaklingError(
      'lab-exists',
      `${taken} exists, and a new lab never overwrites a file.`,
      'Choose another name.',
    )
}

/** Writes the lab as it is now to a new file, which appears whole or not at all. */
export function saveCopy(lab: Lab, path: string, options?: JobOptions): Promise<void> {
  return writeNewLab(lab.path, path, (writePath) => runJob(lab, 'copyLab', { path, writePath }, options), options)
}

/** Has `fill` make a lab from another. It appears at `path` with its videos, whole or not at all, and replaces nothing. */
export async function writeNewLab<Value>(
  sourcePath: string,
  path: string,
  fill: (writePath: string) => Promise<Value>,
  options?: JobOptions,
): Promise<Value> {
  refuseTaken(path)
  let value!: Value
  await writeWhole(path, async (writePath) => {
    let videos
    try {
      value = await fill(writePath)
      videos = videoFilesOfNewLab(writePath)
    } finally {
      removeSidecars(writePath)
    }
    await copyVideos(sourcePath, path, videos, options)
    refuseTaken(path)
  })
  return value
}
