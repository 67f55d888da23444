import { app, Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron'
import type { MenuCommand } from '../../core/api/lab'
import { sendEvent } from './ipc'

export function installMenu(window: BrowserWindow): void {
  const isMac = process.platform === 'darwin'
  const send = (command: MenuCommand): void => sendEvent(window, 'menu.command', { command })

  const separator: MenuItemConstructorOptions = { type: 'separator' }
  const file: MenuItemConstructorOptions[] = [
    { label: 'New lab…', accelerator: 'CmdOrCtrl+N', click: () => send('new-lab') },
    { label: 'Open lab…', accelerator: 'CmdOrCtrl+O', click: () => send('open-lab') },
    { label: 'Save a copy…', accelerator: 'CmdOrCtrl+Shift+S', click: () => send('save-copy') },
    separator,
    { label: 'Import…', accelerator: 'CmdOrCtrl+I', click: () => send('import') },
    separator,
    // Closing the window quits, and asks first during a recording.
    { role: 'close', ...(isMac ? {} : { label: 'Quit', accelerator: 'Ctrl+Q' }) },
  ]
  const edit: MenuItemConstructorOptions[] = [
    { label: 'Undo', accelerator: 'CmdOrCtrl+Z', click: () => send('undo') },
    { label: 'Redo', accelerator: 'CmdOrCtrl+Shift+Z', click: () => send('redo') },
    separator,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ]
  const view: MenuItemConstructorOptions[] = [
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    separator,
    { role: 'togglefullscreen' },
    { role: 'reload' },
    { role: 'toggleDevTools', visible: !app.isPackaged },
  ]
  const menus: MenuItemConstructorOptions[] = [
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
  ]
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      isMac
        ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }]
        : [
            ...menus,
            {
              label: '&Help',
              submenu: [
                { label: 'Welcome', click: () => send('welcome') },
                { label: 'Take the tour', click: () => send('tour') },
                { role: 'about' },
              ],
            },
          ],
    ),
  )
}
