import { BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import { confine } from './page'
import { lastPlacement, rememberPlacement } from './placement'

/** The window, still hidden and empty. It shows once a page has loaded. */
export function createWindow(): BrowserWindow {
  const { bounds, isMaximized } = lastPlacement()
  const window = new BrowserWindow({
    title: 'Oakling',
    ...bounds,
    minWidth: 960,
    minHeight: 600,
    show: false,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16191c' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  confine(window.webContents)
  rememberPlacement(window)
  window.once('ready-to-show', () => {
    if (isMaximized) window.maximize()
    window.show()
  })
  return window
}
