import { extname } from 'node:path'
import type { ExportFormat } from '../../core/api/files'
import { OaklingError } from '../../core/errors'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import { LAB_EXTENSION } from '../lab/current-lab'
import { canonicalPath, type Lab } from '../lab/lab'
import { writeWhole } from './write-whole'

/** Writes a session to `path`, whole or not at all. */
export async function exportSession(
  lab: Lab,
  sessionId: string,
  format: ExportFormat,
  path: string,
  options?: JobOptions,
): Promise<void> {
  const target = canonicalPath(path).replace(/-(?:wal|shm|lock)$/, '')
  if (target === lab.path || extname(target).toLowerCase() === `.${LAB_EXTENSION}`) {
    throw new OaklingError(
      'export-over-lab',
      `${path} is a lab's file, which an export never replaces.`,
      'Choose another name.',
    )
  }
  await writeWhole(path, (writePath) => runJob(lab, 'exportSession', { sessionId, format, path, writePath }, options))
}
