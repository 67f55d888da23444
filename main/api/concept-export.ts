import { basename } from 'node:path'
import type { conceptExportCalls } from '../../core/api/concept-export'
import { CONCEPT_WRITERS } from '../../core/concepts/export/formats'
import { OaklingError } from '../../core/errors'
import { exportConcept } from '../concepts/export-concept'
import { chooseExportPath, pythonModuleName } from '../files/choose-export-path'
import { exportInstances } from '../files/formats/instances'
import type { ApiContext, Handlers } from './context'

export function conceptExportHandlers(context: ApiContext): Handlers<typeof conceptExportCalls> {
  return {
    'concepts.export': async ({ name, id, format }) => {
      const stored = (await context.lab.read('concepts.versions', { name })).find((version) => version.id === id)
      if (!stored)
        throw new OaklingError('no-concept', `This version of "${name}" has been deleted.`, 'Undo to get it back.')
      const { title, extension } = CONCEPT_WRITERS[format]
      const stem = format === 'python' ? pythonModuleName(name) : name
      const path = await chooseExportPath(context.desktop, stem, { name: title, extensions: [extension] })
      if (path) await exportConcept(stored.concept, format, path)
      return path && basename(path)
    },
    'concepts.exportInstances': async ({ name, id, format }) => {
      const filter = { name: format.toUpperCase(), extensions: [format] }
      const path = await chooseExportPath(context.desktop, `${name} examples`, filter)
      if (!path) return null
      await context.jobs.track(`Exporting ${name}`, (options) =>
        exportInstances(context.lab, { name, format, conceptId: id }, path, options),
      )
      return basename(path)
    },
  }
}
