import { DateTime } from 'luxon'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import type { labCalls } from '../../core/api/lab'
import type { RescueReport } from '../../core/lab/rescue'
import { freeLabPath } from '../../db/file/relocation'
import { addExampleDrives } from '../demo/example-drives'
import { writeExampleLab } from '../demo/example-lab'
import { recordDemonstrations } from '../demo/record-demonstrations'
import { LAB_EXTENSION, withLabExtension } from '../lab/current-lab'
import { rescue } from '../lab/rescue'
import { saveCopy } from '../lab/save-copy'
import { erasingVideos } from '../video/videos'
import type { ApiContext, Handlers } from './context'

const filters = [{ name: 'Oakling lab', extensions: [LAB_EXTENSION] }]

/** Other edits, and a cancel, get their turn between writes. */
const ITEMS_PER_ERASE = 20

export function labHandlers(context: ApiContext): Handlers<typeof labCalls> {
  const { currentLab, desktop, jobs } = context
  let openingExample: Promise<void> | null = null

  async function openExample(): Promise<void> {
    const path = currentLab.practicePath('Example lab')
    const shown = context.lab
    if (!existsSync(path)) {
      currentLab.refuseBusy()
      await jobs.track('Generating the example lab', (job) => writeExampleLab(path, job))
    }
    // A lab that the person has opened meanwhile is the one that they want.
    if (context.lab === shown) await currentLab.open(path)
  }

  async function rescueAndOpen(isAskedWhich: boolean): Promise<RescueReport | null> {
    const known = isAskedWhich ? null : currentLab.info().damagedPath
    const damagedPath = known ?? (await desktop.chooseFileToOpen({ title: 'Rescue a lab', filters }))
    if (!damagedPath) return null
    const defaultPath = freeLabPath(dirname(damagedPath), damagedPath, 'rescued')
    const chosenPath = await desktop.chooseFileToSave({ title: 'Save the rescued lab', filters, defaultPath })
    if (!chosenPath) return null
    const report = await jobs.track('Rescuing', (job) => rescue(damagedPath, withLabExtension(chosenPath), job))
    currentLab.setDamagedPath(null)
    if (context.lab.activities.size === 0) await currentLab.open(report.path)
    return report
  }

  return {
    'lab.info': () => currentLab.info(),
    'lab.new': async () => {
      currentLab.refuseBusy()
      const path = await desktop.chooseFileToSave({
        title: 'New lab',
        filters,
        defaultPath: `New lab.${LAB_EXTENSION}`,
      })
      if (path) await currentLab.create(path)
    },
    'lab.open': async () => {
      const path = await desktop.chooseFileToOpen({ title: 'Open lab', filters })
      if (path) await currentLab.open(path)
    },
    'lab.openRecent': ({ path }) => currentLab.openRecent(path),
    'lab.openExample': () => (openingExample ??= openExample().finally(() => (openingExample = null))),
    'lab.openPractice': () => currentLab.openOrCreate(currentLab.practicePath('Tour')),
    'lab.addDemonstrations': async () => {
      await jobs.track('Generating drives', (job) => recordDemonstrations(context.lab, { count: 2, firstSeed: 2 }, job))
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
    'lab.rescue': ({ isAskedWhich }) => rescueAndOpen(isAskedWhich),
    'lab.declineRescue': () => currentLab.setDamagedPath(null),
    'lab.saveProblem': () => context.lab.saveProblem,
    'history.get': () => context.lab.read('history.get'),
    'history.undo': () => context.lab.write('history.step', 'undo'),
    'history.redo': () => context.lab.write('history.step', 'redo'),
    'trash.list': () => context.lab.read('trash.list'),
    'trash.restore': (item) => context.lab.write('history.restore', item),
    'trash.empty': ({ ids }) =>
      jobs.track('Emptying the trash', async ({ signal, onProgress }) => {
        const { lab } = context
        for (let done = 0; done < ids.length && !signal?.aborted; done += ITEMS_PER_ERASE) {
          onProgress?.(done / ids.length)
          await erasingVideos(lab, () => lab.write('history.erase', { ids: ids.slice(done, done + ITEMS_PER_ERASE) }))
        }
      }),
    'jobs.list': () => jobs.list(),
    'jobs.cancel': ({ id }) => jobs.cancel(id),
  }
}
