import { DateTime } from 'luxon'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { labCalls } from '../../core/api/lab'
import { addExampleDrives } from '../demo/example-drives'
import { writeExampleLab } from '../demo/example-lab'
import { LAB_EXTENSION, withLabExtension } from '../lab/current-lab'
import { saveCopy } from '../lab/save-copy'
import type { ApiContext, Handlers } from './context'

const filters = [{ name: 'Oakling lab', extensions: [LAB_EXTENSION] }]

/** Follows the opening of another lab. */
export function announceLab(context: ApiContext): void {
  context.replay.load(null)
  context.emit('lab.opened', context.currentLab.info())
}

export function labHandlers(context: ApiContext): Handlers<typeof labCalls> {
  const { currentLab, desktop, jobs } = context

  async function change(opening: Promise<void>): Promise<void> {
    await opening
    announceLab(context)
  }

  const inDataDir = (name: string): string => join(context.dataDir, `${name}.${LAB_EXTENSION}`)
  let openingExample: Promise<void> | null = null

  async function openExample(): Promise<void> {
    const path = inDataDir('Example lab')
    if (!existsSync(path)) await jobs.track('Generating the example lab', (job) => writeExampleLab(path, job))
    await change(currentLab.open(path))
  }

  return {
    'lab.info': () => currentLab.info(),
    'lab.new': async () => {
      const path = await desktop.chooseFileToSave({
        title: 'New lab',
        filters,
        defaultPath: `New lab.${LAB_EXTENSION}`,
      })
      if (path) await change(currentLab.create(path))
    },
    'lab.open': async () => {
      const path = await desktop.chooseFileToOpen({ title: 'Open lab', filters })
      if (path) await change(currentLab.open(path))
    },
    'lab.openRecent': ({ path }) => change(currentLab.openRecent(path)),
    'lab.openExample': () => (openingExample ??= openExample().finally(() => (openingExample = null))),
    'lab.openPractice': () => {
      let path = inDataDir('Tour')
      for (let number = 2; existsSync(path); number++) path = inDataDir(`Tour ${number}`)
      return change(currentLab.create(path))
    },
    'lab.addExampleDrives': () => jobs.track('Generating drives', (job) => addExampleDrives(context.lab, job)),
    'lab.saveCopy': async () => {
      const defaultPath = `${currentLab.info().name} ${DateTime.now().toFormat('yyyy-MM-dd HHmm')}.${LAB_EXTENSION}`
      const chosenPath = await desktop.chooseFileToSave({ title: 'Save a copy', filters, defaultPath })
      if (!chosenPath) return null
      const path = withLabExtension(chosenPath)
      await jobs.track('Saving a copy', (options) => saveCopy(context.lab, path, options))
      return path
    },
    'lab.saveProblem': () => context.lab.saveProblem,
    'history.get': () => context.lab.read('history.get'),
    'history.undo': () => context.lab.write('history.step', 'undo'),
    'history.redo': () => context.lab.write('history.step', 'redo'),
    'jobs.list': () => jobs.list(),
    'jobs.cancel': ({ id }) => jobs.cancel(id),
  }
}
