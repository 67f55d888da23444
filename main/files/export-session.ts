import type { ExportFormat } from '../../core/api/files'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import { canonicalPath, type Lab } from '../lab/lab'
import { labFileError, writeWhole } from './write-whole'

/** Writes a session to `path`, whole or not at all. */
export async function exportSession(
  lab: Lab,
  sessionId: string,
  format: ExportFormat,
  path: string,
  options?: JobOptions,
): Promise<void> {
  // The open lab may have any name.
  if (canonicalPath(path).replace(/-(?:wal|shm|lock)$/, '') === lab.path) throw labFileError(path)
  await writeWhole(path, (writePath) => runJob(lab, 'exportSession', { sessionId, format, path, writePath }, options))
}
