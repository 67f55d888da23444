import { basename } from 'node:path'
import type { inboxCalls } from '../../core/api/inbox'
import { importFile, offerFile } from '../files/inbox'
import type { ApiContext, Handlers } from './context'
import { announceLab } from './lab'

const FILTERS = [
  { name: 'All files', extensions: ['*'] },
  { name: 'Tables and logs', extensions: ['csv', 'tsv', 'txt', 'log', 'dat', 'data', 'arff', 'jsonl', 'ndjson'] },
  { name: 'MCAP recordings', extensions: ['mcap'] },
  { name: 'Label Studio labels', extensions: ['json'] },
  { name: 'Oakling labs', extensions: ['oakling'] },
]

export function inboxHandlers(context: ApiContext): Handlers<typeof inboxCalls> {
  const { desktop, incoming, jobs } = context
  return {
    'inbox.choose': async () => incoming.admit(await desktop.chooseFilesToOpen({ title: 'Import', filters: FILTERS })),
    'inbox.offer': ({ fileId, request }) => {
      const path = incoming.pathOf(fileId)
      return jobs.track(`Reading ${basename(path)}`, (options) => offerFile(context.lab, path, request, options))
    },
    'inbox.import': ({ fileId, request }) => {
      const path = incoming.pathOf(fileId)
      return jobs.track(`Importing ${basename(path)}`, (options) => importFile(context.lab, path, request, options))
    },
    'inbox.openLab': async ({ fileId }) => {
      await context.currentLab.open(incoming.pathOf(fileId))
      announceLab(context)
    },
  }
}
