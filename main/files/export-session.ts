import type { ExportFormat } from '../../core/api/exports'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { Lab } from '../lab/lab'
import { exportFromLab } from './export-from-lab'

/** Writes a session to `path`, whole or not at all. */
export async function exportSession(
  lab: Lab,
  sessionId: string,
  format: ExportFormat,
  path: string,
  options?: JobOptions,
): Promise<void> {
  await exportFromLab(lab, path, (writePath) =>
    runJob(lab, 'exportSession', { sessionId, format, path, writePath }, options),
  )
}
