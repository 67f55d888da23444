import { dialog, powerSaveBlocker, type BrowserWindow } from 'electron'
import type { Desktop } from '../desktop'

export function desktopOf(window: BrowserWindow): Desktop {
  return {
    async chooseFileToOpen(choice) {
      const { filePaths } = await dialog.showOpenDialog(window, { ...choice, properties: ['openFile'] })
      return filePaths[0] ?? null
    },
    async chooseFilesToOpen(choice) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        ...choice,
        properties: ['openFile', 'multiSelections'],
      })
      return filePaths
    },
    async chooseFileToSave(choice) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        ...choice,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      return canceled ? null : filePath
    },
    keepAwake() {
      const blocker = powerSaveBlocker.start('prevent-app-suspension')
      return () => void powerSaveBlocker.stop(blocker)
    },
  }
}
