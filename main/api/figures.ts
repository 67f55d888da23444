import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import type { figureCalls } from '../../core/api/figures'
import { chooseExportPath } from '../files/choose-export-path'
import { writeWhole } from '../files/write-whole'
import type { ApiContext, Handlers } from './context'

export function figureHandlers({ desktop }: ApiContext): Handlers<typeof figureCalls> {
  return {
    'figures.save': async ({ name, format, content }) => {
      const path = await chooseExportPath(desktop, name, { name: format.toUpperCase(), extensions: [format] })
      if (path) await writeWhole(path, (writePath) => writeFile(writePath, content))
      return path && basename(path)
    },
  }
}
