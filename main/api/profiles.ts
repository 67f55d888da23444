import { writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import type { profileCalls } from '../../core/api/profiles'
import { writeWhole } from '../disk/write-whole'
import { chooseExportPath } from '../files/choose-export-path'
import { readDeviceText } from '../robot/find-device'
import { deleteProfile, listProfiles, saveProfile } from '../robot/profiles'
import type { ApiContext, Handlers } from './context'

const DESCRIPTIONS = { name: 'Device description', extensions: ['yaml', 'yml'] }

export function profileHandlers({ dataDir, stations, desktop }: ApiContext): Handlers<typeof profileCalls> {
  return {
    'profiles.list': () => listProfiles(dataDir),
    'profiles.save': async (profile) => {
      await saveProfile(dataDir, profile)
      await stations.profileSaved(profile)
    },
    'profiles.delete': async ({ id }) => {
      await deleteProfile(dataDir, id)
      await stations.profileDeleted(id)
    },
    'profiles.openDescription': async () => {
      const path = await desktop.chooseFileToOpen({ title: 'Open a device description', filters: [DESCRIPTIONS] })
      return path && readDeviceText(path)
    },
    'profiles.saveDescription': async ({ name, text }) => {
      const path = await chooseExportPath(desktop, name, DESCRIPTIONS)
      if (path) await writeWhole(path, (partial) => writeFile(partial, text))
      return path && basename(path)
    },
  }
}
