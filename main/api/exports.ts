import { basename } from 'node:path'
import type { exportCalls, ExportFormat } from '../../core/api/exports'
import type { FileChoice } from '../desktop'
import { chooseExportPath } from '../files/choose-export-path'
import { exportSession } from '../files/export-session'
import type { ApiContext, Handlers } from './context'

const EXPORT_FILTERS: Record<ExportFormat, FileChoice['filters'][number]> = {
  csv: { name: 'CSV table', extensions: ['csv'] },
  raw: { name: 'Raw bytes', extensions: ['log', 'bin', 'txt'] },
}

export function exportHandlers(context: ApiContext): Handlers<typeof exportCalls> {
  const { desktop, jobs } = context
  return {
    'files.export': async ({ sessionId, format }) => {
      const { lab } = context
      const { name } = await lab.read('sessions.get', sessionId)
      const path = await chooseExportPath(desktop, name, EXPORT_FILTERS[format])
      if (!path) return null
      await jobs.track(`Exporting ${name}`, (options) => exportSession(lab, sessionId, format, path, options))
      return basename(path)
    },
  }
}
