import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { OaklingError } from '../../core/errors'
import { exportFromLab } from '../files/export-from-lab'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { Lab } from './lab'

/** SQLite would take any of these as part of the lab that they are named after. */
const SIDECARS = ['-wal', '-shm', '-journal']

export function refuseTaken(path: string): void {
  const taken = ['', ...SIDECARS].map((suffix) => path + suffix).find(existsSync)
  if (taken)
    throw new OaklingError('lab-exists', `${taken} exists, and a new lab replaces nothing.`, 'Choose another name.')
}

/** Writes the lab as it is now to a new file, which appears whole or not at all. */
export async function saveCopy(lab: Lab, path: string, options?: JobOptions): Promise<void> {
  await writeNewLab(lab, path, (writePath) => runJob(lab, 'copyLab', { path, writePath }, options))
}

/** Has `fill` make a lab, which appears at `path` whole or not at all, and replaces nothing. */
export async function writeNewLab(lab: Lab, path: string, fill: (writePath: string) => Promise<void>): Promise<void> {
  refuseTaken(path)
  await exportFromLab(lab, path, async (writePath) => {
    try {
      await fill(writePath)
    } finally {
      await Promise.all(SIDECARS.map((suffix) => rm(writePath + suffix, { force: true })))
    }
    refuseTaken(path)
  })
}
