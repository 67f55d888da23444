import { BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import { confine } from './page'

/** The window, still hidden and empty. It shows once a page has loaded. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Oakling',
    width: 1440,
    height: 900,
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
  window.once('ready-to-show', () => window.show())
  // The page holds no state of its own, so after a crash it is enough to load it again. A recording goes on meanwhile.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (['crashed', 'oom', 'killed'].includes(reason) && !window.isDestroyed()) window.reload()
  })
  return window
}
