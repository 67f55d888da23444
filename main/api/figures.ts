import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import type { figureCalls } from '../../core/api/figures'
import { guardText } from '../../core/tables/cells'
import { chooseExportPath } from '../files/choose-export-path'
import { writeWhole } from '../files/write-whole'
import type { ApiContext, Handlers } from './context'

export function figureHandlers({ desktop }: ApiContext): Handlers<typeof figureCalls> {
  async function save(name: string, extension: string, content: string | Uint8Array): Promise<string | null> {
    const path = await chooseExportPath(desktop, name, { name: extension.toUpperCase(), extensions: [extension] })
    if (path) await writeWhole(path, (writePath) => writeFile(writePath, content))
    return path && basename(path)
  }

  return {
    'figures.savePicture': ({ name, format, content }) => save(name, format, content),
    'figures.saveTable': ({ name, rows }) => save(name, 'csv', stringify(rows, { cast: { string: guardText } })),
  }
}
