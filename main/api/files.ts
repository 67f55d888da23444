import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import type { fileCalls } from '../../core/api/files'
import { OaklingError } from '../../core/errors'
import { importSession, sessionNameFor } from '../files/import-session'
import { runJob } from '../jobs/run-job'
import type { ApiContext, Handlers } from './context'

const IMPORT_FILTERS = [
  { name: 'Tables', extensions: ['csv', 'tsv', 'txt', 'log', 'dat', 'data'] },
  { name: 'All files', extensions: ['*'] },
]

export function fileHandlers(context: ApiContext): Handlers<typeof fileCalls> {
  const { desktop, jobs } = context
  let chosen: { fileId: string; path: string } | undefined

  return {
    'files.choose': async () => {
      const path = await desktop.chooseFileToOpen({ title: 'Import a table', filters: IMPORT_FILTERS })
      if (!path) return null
      const fileName = basename(path)
      const offer = await jobs.track(`Reading ${fileName}`, (options) => runJob(null, 'offerTable', { path }, options))
      chosen = { fileId: randomUUID(), path }
      return { ...offer, fileId: chosen.fileId, fileName, name: sessionNameFor(path) }
    },
    'files.import': ({ fileId, ...choices }) => {
      if (chosen?.fileId !== fileId)
        throw new OaklingError('no-file', 'No such file has been chosen.', 'Choose it again.')
      const { path } = chosen
      return jobs.track(`Importing ${basename(path)}`, (options) => importSession(context.lab, path, choices, options))
    },
  }
}
