import { exportsSignals, type ExportChoices } from '../../core/api/exports'
import type { JobOptions } from '../jobs/job'
import { runJob } from '../jobs/run-job'
import type { Lab } from '../lab/lab'
import { exportLab } from './exchange/export-lab'
import { exportLabels } from './exchange/export-labels'
import { exportFromLab } from './export-from-lab'

/** Writes sessions to `path`, whole or not at all. */
export async function exportSessions(
  lab: Lab,
  choices: ExportChoices,
  path: string,
  options?: JobOptions,
): Promise<void> {
  const { sessionIds, format } = choices
  if (format === 'lab') await exportLab(lab, sessionIds, path, options)
  if (format === 'labels-csv' || format === 'label-studio') await exportLabels(lab, sessionIds, format, path, options)
  if (!exportsSignals(choices)) return
  await exportFromLab(lab, path, (writePath) => runJob(lab, 'exportSession', { choices, path, writePath }, options))
}
